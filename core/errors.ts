/** A failure that the user can fix. Commands print its message without a stack and exit with 2. */
export class FramestickError extends Error {
  override name = "FramestickError";
}

export function refuse(reason: string): never {
  throw new FramestickError(reason);
}

export interface SourceLocation {
  file: string;
  /** From 1. */
  line?: number;
  /** From 1. */
  column?: number;
}

/** A fault in a file. The message reads `file:line:column: reason`. */
export class InputError extends FramestickError {
  override name = "InputError";

  constructor(
    readonly location: SourceLocation,
    readonly reason: string,
  ) {
    const place = [location.file, location.line, location.column].filter((part) => part !== undefined);
    super(`${place.join(":")}: ${reason}`);
  }
}

/** The board is missing, silent, or refused a request. */
export class BoardError extends FramestickError {
  override name = "BoardError";
}

/** Calibration ended without a result, and nothing was stored. */
export class CalibrationError extends FramestickError {
  override name = "CalibrationError";

  constructor(readonly reason: string) {
    super(`${reason} Nothing was stored.`);
  }
}

export const calibrationStopped = (): CalibrationError => new CalibrationError("calibration was stopped.");

/** Blames the file for a fault that names none. */
export function inFile<Result>(file: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    const isUnplaced = error instanceof FramestickError && !(error instanceof InputError);
    throw isUnplaced ? new InputError({ file }, error.message) : error;
  }
}
