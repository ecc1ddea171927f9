import { BoardError } from "../../../../core/errors.ts";
import { clamp } from "../../../../core/numbers.ts";
import type { TraceFaultKind } from "../../../../core/verify/trace.ts";
import type { Playback, PlayOptions } from "../board.ts";
import { sleep } from "../connection.ts";
import { type RunParts, StateWindow } from "../parts.ts";
import type { SwiccLink } from "./link.ts";
import { FRAME_MS, SwiccQueue } from "./queue.ts";
import type { Fed, RecordedTrace } from "./recorded-trace.ts";
import type { SwiccRecording } from "./recording.ts";

/** Neutral frames after the plan: SwiCC holds its last state for ever, and a line can be lost. */
const LEAD_OUT_FRAMES = 3;

export interface FeedOptions extends PlayOptions {
  leadInFrames: number;
  /** Whether VSYNC paces the board. */
  vsync: boolean;
}

export interface FeedResult extends Fed {
  upload?: Playback["upload"];
}

/** Keeps the queue filled until the plan has played or something goes wrong. The caller then releases the pad. */
export async function feed(
  link: SwiccLink,
  recording: SwiccRecording,
  trace: RecordedTrace,
  parts: RunParts,
  options: FeedOptions,
): Promise<FeedResult> {
  const { clock, model } = link;
  const { signal } = parts;
  const states = new StateWindow(model.pad.stateBytes);
  /** Known once the last part has been taken. */
  let frames = Infinity;
  const queue = new SwiccQueue(link);
  let next = -options.leadInFrames;
  let played = next;
  let upload: Playback["upload"];

  const inPlan = (frame: number): number => clamp(frame, 0, frames);
  const outcome = (kind?: TraceFaultKind): FeedResult => ({
    sent: inPlan(next),
    played: inPlan(played),
    fault: kind && { kind, frame: inPlan(played), timeUs: NaN },
    upload,
  });
  const takeParts = async (): Promise<void> => {
    states.dropBefore(next);
    // One frame more than fits, so that the plan's end is known in time.
    while (frames === Infinity && states.end <= Math.max(0, next + model.queueCapacity)) {
      const part = await parts.nextPart();
      if (part === "later") return;
      if (part === "end") frames = states.end;
      else if (part instanceof Uint8Array) {
        states.add(part);
        trace.expect(part);
      }
    }
  };
  const topUp = (): number => {
    const count = Math.max(0, Math.min(queue.room, states.end + (frames === Infinity ? 0 : LEAD_OUT_FRAMES) - next));
    queue.add(states, next, count);
    next += count;
    return count;
  };

  await takeParts();
  while (states.end === 0 && frames > 0 && !signal.aborted) await sleep(clock, FRAME_MS, signal).then(takeParts);
  if (signal.aborted) return outcome("stopped");
  try {
    const startMs = clock.nowMs();
    link.write(model.beginLines);
    const firstCount = topUp();
    for (;;) {
      await takeParts();
      const fill = await queue.read();
      upload ??= { frames: firstCount, framesPerSecond: (1000 * firstCount) / (fill.answeredMs - startMs) };
      if (fill.pace === "slow" && options.vsync) return outcome("vsync-lost");
      const playedBefore = played;
      played = next - fill.waiting;
      if (fill.waiting === 0 && next <= frames) return outcome("underrun");
      if (signal.aborted && played <= frames) return outcome("stopped");
      // After a stall of the host's the queue may have run dry since, and more states would hide the gap.
      if (next <= frames && clock.nowMs() - fill.askedMs >= fill.waiting * FRAME_MS) continue;
      const added = fill.waiting > 0 ? topUp() : 0;
      // A second surprise is the only evidence: one damaged digit must not end a run.
      if (!(await link.isOnConsole()) && !(await link.isOnConsole())) {
        played = playedBefore;
        return outcome("suspended");
      }
      options.onProgress?.({ phase: "play", done: inPlan(played), total: parts.frames });
      if (played > frames) return outcome();
      await recording.keepFromWrapping(next + options.leadInFrames);
      const settled = recording.takeSettled();
      if (settled.length > 0) await parts.addTrace(trace.add(settled, inPlan(played)));
      await sleep(clock, Math.min(model.checkIntervalMs, (fill.waiting + added) * FRAME_MS), signal);
    }
  } catch (error) {
    if (error instanceof BoardError) return outcome("board-lost");
    throw error;
  }
}
