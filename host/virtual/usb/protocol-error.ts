export type ProtocolErrorKind =
  /** No answer, or none in time. */
  | "timeout"
  | "stall"
  | "toggle"
  | "descriptor"
  /** An answer of the wrong length or content. */
  | "answer"
  | "output-not-drained";

/** Something that the device did wrong, as the console's record keeps it. */
export interface ProtocolError {
  kind: ProtocolErrorKind;
  message: string;
  timeUs: number;
}

export type ReportError = (kind: ProtocolErrorKind, message: string) => void;

/** A protocol error after which the host gives up what it was doing. */
export class UsbFailure extends Error {
  constructor(
    readonly kind: ProtocolErrorKind,
    message: string,
  ) {
    super(message);
  }
}

/** A host gives up on a transaction that gets no handshake this many times running. */
export const MAX_SILENCES = 3;
