/** A fault in a cell. The reader adds the row and column. */
export class CellFault extends Error {}

export function fault(reason: string): never {
  throw new CellFault(reason);
}

/** The result of `parse`, or nothing if the text is not of that kind. */
export function attempt<Result>(parse: () => Result): Result | undefined {
  try {
    return parse();
  } catch (error) {
    if (error instanceof CellFault) return undefined;
    throw error;
  }
}
