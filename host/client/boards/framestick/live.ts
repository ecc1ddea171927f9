import { latin1toString } from "@exodus/bytes/single-byte.js";
import { BoardError } from "../../../../core/errors.ts";
import { LIVE_SILENCE_FRAMES, livePacket } from "../../../../core/link/live.ts";
import { FRAME_US } from "../../../../core/verify/time.ts";
import type { LiveStates } from "../board.ts";
import type { Link } from "./link.ts";

/** A state that has not changed is sent again this often, in case one was damaged. */
const REPEAT_MS = 30;
/** After a pause this long the board may have stopped looking for packets, which would then bury our requests. */
const LAPSE_MS = ((LIVE_SILENCE_FRAMES - 2) * FRAME_US) / 1000;

/**
 * Sends a person's pad to the board until the function that it gives is called. Nothing here repeats a state on a timer:
 * if the pad is no longer read, for whatever reason, the board must let go.
 */
export async function streamLive(link: Link, run: number, states: LiveStates): Promise<() => void> {
  await link.request("live", { run });
  let last: { packet: string; atMs: number } | undefined;
  return states((state) => {
    const [packet, atMs] = [latin1toString(livePacket(state)), link.clock.nowMs()];
    const sinceMs = atMs - (last?.atMs ?? atMs);
    if (sinceMs > LAPSE_MS || (packet === last?.packet && sinceMs < REPEAT_MS)) return;
    last = { packet, atMs };
    try {
      link.serial.write(packet);
    } catch (error) {
      // The next request finds the port gone too, and ends the run.
      if (!(error instanceof BoardError)) throw error;
    }
  });
}
