import { BoardError } from "../../../../core/errors.ts";
import type { TraceFault, TraceFaultKind } from "../../../../core/verify/trace.ts";
import type { Playback, PlayOptions } from "../board.ts";
import { sleep } from "../connection.ts";
import type { SwiccLink } from "./link.ts";
import { FRAME_MS, SwiccQueue } from "./queue.ts";
import type { SwiccRecording } from "./recording.ts";

/** Neutral frames after the plan: SwiCC holds its last state for ever, and a line can be lost. */
const LEAD_OUT_FRAMES = 3;

export interface FeedOptions extends PlayOptions {
  leadInFrames: number;
  /** Whether VSYNC paces the board. */
  vsync: boolean;
}

export interface Fed {
  /** How many of the plan's frames were sent, and how many of those have certainly been played. */
  sent: number;
  played: number;
  /** Its frame is the earliest that can be affected: the queue is looked at only now and then. */
  fault?: TraceFault;
  upload?: Playback["upload"];
}

/** Keeps the queue filled until the plan has played or something goes wrong. The caller then releases the pad. */
export async function feed(
  link: SwiccLink,
  recording: SwiccRecording,
  states: Uint8Array,
  options: FeedOptions,
): Promise<Fed> {
  const { clock, model } = link;
  const frames = states.length / model.pad.stateBytes;
  const queue = new SwiccQueue(link);
  let next = -options.leadInFrames;
  let played = next;
  let upload: Fed["upload"];

  const inPlan = (frame: number): number => Math.max(0, Math.min(frames, frame));
  const outcome = (kind?: TraceFaultKind): Fed => ({
    sent: inPlan(next),
    played: inPlan(played),
    fault: kind && { kind, frame: inPlan(played), timeUs: NaN },
    upload,
  });
  const topUp = (): number => {
    const count = Math.max(0, Math.min(queue.room, frames + LEAD_OUT_FRAMES - next));
    queue.add(states, next, count);
    next += count;
    return count;
  };

  if (options.signal?.aborted) return outcome("stopped");
  try {
    const startMs = clock.nowMs();
    link.write(model.beginLines);
    const firstCount = topUp();
    for (;;) {
      const fill = await queue.read();
      upload ??= { frames: firstCount, framesPerSecond: (1000 * firstCount) / (fill.answeredMs - startMs) };
      if (fill.pace === "slow" && options.vsync) return outcome("vsync-lost");
      const playedBefore = played;
      played = next - fill.waiting;
      if (fill.waiting === 0 && next <= frames) return outcome("underrun");
      if (options.signal?.aborted && played <= frames) return outcome("stopped");
      // After a stall of the host's the queue may have run dry since, and more states would hide the gap.
      if (next <= frames && clock.nowMs() - fill.askedMs >= fill.waiting * FRAME_MS) continue;
      const added = fill.waiting > 0 ? topUp() : 0;
      // A second surprise is the only evidence: one damaged digit must not end a run.
      if (!(await link.isOnConsole()) && !(await link.isOnConsole())) {
        played = playedBefore;
        return outcome("suspended");
      }
      options.onProgress?.({ phase: "play", done: inPlan(played), total: frames });
      if (played > frames) return outcome();
      await recording.keepFromWrapping(next + options.leadInFrames);
      await sleep(clock, Math.min(model.checkIntervalMs, (fill.waiting + added) * FRAME_MS), options.signal);
    }
  } catch (error) {
    if (error instanceof BoardError) return outcome("board-lost");
    throw error;
  }
}
