import type { StartOfFrames } from "./start-of-frame.ts";

/** `timeout`: no device answered at that address and endpoint. */
export type Handshake = "ack" | "nak" | "stall" | "timeout";

export interface UsbPacket {
  data: Uint8Array;
  /** DATA0 or DATA1. */
  toggle: number;
}

/** A full-speed device as its host sees it, one transaction at a time, at the clock's present moment. */
export interface UsbDevice {
  /** Whether its pull-up is on. */
  readonly attached: boolean;
  /** Set by the host, and called at each change of `attached`. */
  onAttachChange?: () => void;
  busReset(): void;
  /** The bus has gone idle, as when the console sleeps or the cable's data lines are cut. */
  suspend(): void;
  resume(): void;
  /** These packets reach it from now until the next reset or suspend. */
  hear?(sofs: StartOfFrames): void;
  setup(address: number, packet: Uint8Array): "ack" | "timeout";
  in(address: number, endpoint: number): UsbPacket | Exclude<Handshake, "ack">;
  out(address: number, endpoint: number, packet: UsbPacket): Handshake;
}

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
