import { IDLE_FRAME, type Trace, type TraceFault } from "../../../../core/verify/trace.ts";
import type { Fed } from "./feed.ts";
import type { SwiccModel } from "./models.ts";
import type { RecordedSpan, RecordedSpans } from "./recording.ts";

/** The lead-in in a recording is never shorter than the one sent by more than this, unless a line was damaged. */
const LEAD_IN_SLACK = 4;

interface Ticks {
  reports: Uint8Array;
  /** 0 where the pad was neutral; elsewhere a number that changes when the state does. */
  inputs: Int32Array;
}

/** One entry for each frame that the board counted. */
function expand({ pad, spell, reportOf }: SwiccModel, spans: RecordedSpan[]): Ticks {
  const neutral = spell(pad.neutralState, 0);
  // A recording opens with a count of 1, before any frame.
  const count = Math.max(0, spans.reduce((sum, span) => sum + span.frames, 0) - 1);
  const reports = new Uint8Array(count * pad.reportBytes);
  const inputs = new Int32Array(count);
  let tick = -1;
  let input = 0;
  spans.forEach(({ digits, frames }, index) => {
    const report = Uint8Array.from(reportOf(digits));
    if (digits !== spans[index - 1]?.digits) input = digits === neutral ? 0 : index + 1;
    for (const end = tick + frames; tick < end; tick++) {
      if (tick < 0) continue;
      reports.set(report, tick * pad.reportBytes);
      inputs[tick] = input;
    }
  });
  return { reports, inputs };
}

/**
 * A recording has no frame numbers, and its lead-in has no exact length. So its first input is taken for the plan's
 * first input, and the rest are counted from there: whatever was lost or repeated later shows as a wrong frame.
 */
function findFrameZero({ pad }: SwiccModel, ticks: Ticks, states: Uint8Array, leadInFrames: number): number {
  const firstByte = states.findIndex((byte, at) => byte !== pad.neutralState[at % pad.stateBytes]);
  const start = ticks.inputs.findIndex((input) => input !== 0) - Math.floor(firstByte / pad.stateBytes);
  return firstByte >= 0 && start >= leadInFrames - LEAD_IN_SLACK ? start : leadInFrames;
}

/** Turns what the board recorded into a trace's records. No state in them comes from the plan. */
export function recordedTrace(
  model: SwiccModel,
  recorded: RecordedSpans,
  states: Uint8Array,
  leadInFrames: number,
  fed: Fed,
): Pick<Trace, "edges" | "outputs" | "faults"> {
  const ticks = expand(model, recorded.spans);
  const { inputs } = ticks;
  const start = findFrameZero(model, ticks, states, leadInFrames);
  // A run that was cut short went on for a moment after the host last looked.
  const afterLastInput = inputs.findLastIndex((input) => input !== 0) + 1 - start;
  const end = Math.min(fed.sent, Math.max(fed.played, afterLastInput));

  const frame = new Int32Array(inputs.length).fill(IDLE_FRAME);
  for (let tick = start; tick < inputs.length; tick++) {
    if (tick - start < end) frame[tick] = tick - start;
    else if (inputs[tick] !== 0 && inputs[tick] === inputs[tick - 1]) frame[tick] = frame[tick - 1];
  }

  const faults: TraceFault[] = [];
  if (fed.fault) faults.push(fed.fault.kind === "stopped" ? { ...fed.fault, frame: end } : fed.fault);
  if (!recorded.complete) faults.push({ kind: "trace-full", frame: Math.max(0, inputs.length - start), timeUs: NaN });
  const timeUs = new Float64Array(inputs.length).fill(NaN);
  return { edges: { timeUs, frame }, outputs: { timeUs, frame, reports: ticks.reports }, faults };
}
