import type { Evidence } from "../../../core/verify/trace.ts";

/** A way to carry bytes to and from a board: 8 data bits, no parity, 1 stop bit and no flow control. */
export interface Transport {
  /** Rejects with the cause, in words for the user. */
  open(options: TransportOptions): Promise<TransportPort>;
}

export interface TransportOptions {
  baudRate: number;
  /** Takes what the board sends, in order, in chunks of any size. */
  onData(bytes: Uint8Array): void;
  /** Call it when the port is lost, as when its cable is pulled. */
  onDisconnect(): void;
}

export interface TransportPort {
  /** May be called before earlier writes have finished, and must keep their order. A rejection ends the link. */
  write(bytes: Uint8Array): Promise<void>;
  /** May close and reopen the port. After a rejection it is called again, with the base rate. */
  setBaudRate(baudRate: number): Promise<void>;
  close(): Promise<void>;
}

/** Time as the host sees it: the wall clock for a real port, simulated time for a virtual one. */
export interface HostClock {
  nowMs(): number;
  /** Returns a function that cancels the timer. */
  setTimer(ms: number, callback: () => void): () => void;
}

/** Where a board is. Real and virtual boards differ in nothing else. */
export interface Connection {
  /** Names the port in messages. */
  path: string;
  transport: Transport;
  clock: HostClock;
  evidence: Evidence;
  /** Called once the console reads the board as another pad, which is a new connection to it. */
  onPadChange?(): void;
}

export const wallClock: HostClock = {
  nowMs: () => performance.timeOrigin + performance.now(),
  setTimer(ms: number, callback: () => void): () => void {
    const timer = setTimeout(callback, ms);
    return () => clearTimeout(timer);
  },
};

/** An abort ends it early. */
export function sleep(clock: HostClock, ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const wake = (): void => {
      cancel();
      signal?.removeEventListener("abort", wake);
      resolve();
    };
    const cancel = clock.setTimer(signal?.aborted ? 0 : ms, wake);
    signal?.addEventListener("abort", wake);
  });
}
