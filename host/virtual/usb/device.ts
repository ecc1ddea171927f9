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
  /** Set by the host, to hear of each change of `attached`. */
  onAttachChange?: () => void;
  busReset(): void;
  /** The bus has gone idle, as when the console sleeps or the cable's data lines are cut. */
  suspend(): void;
  resume(): void;
  setup(address: number, packet: Uint8Array): "ack" | "timeout";
  in(address: number, endpoint: number): UsbPacket | Exclude<Handshake, "ack">;
  out(address: number, endpoint: number, packet: UsbPacket): Handshake;
}
