import { ADVICE } from "../../advice.ts";
import type { SwitchPad } from "../../consoles/pad.ts";
import type { Probes } from "../../games/probes.ts";
import { clamp } from "../../numbers.ts";
import { frameTimes, videoFramesOf } from "../checks/check-timing.ts";
import { checkTrace } from "../checks/check-trace.ts";
import { isSamePoll } from "../checks/polls.ts";
import { type Cadence, readsAt } from "../checks/window.ts";
import { Findings } from "../findings.ts";
import { FRAME_US, wrap } from "../time.ts";
import { type Calibration, type Clock, MAX_DELAY_US, MIN_DELAY_US, type Trace } from "../trace.ts";
import type { DeadlineEstimate, ProbeChoice } from "./deadline-search.ts";

/** A calibration probe as it really played. */
export interface ProbeRun extends Cadence {
  connectionId: number;
  clock: Clock;
  /** Whether the game validates a spin, if that is its deadline. */
  spinsAt(deadlineUs: number): boolean;
  /** What other delays would show, on this run's grid of polls. */
  choices(): ProbeChoice[];
  sameConnectionAs(other: ProbeRun): boolean;
}

export interface ProbeObstacle {
  obstacle: string;
  /** Whether playing it again would change nothing. */
  lasting: boolean;
}

const DELAY_STEP_US = 100;
/** A delay so near a poll could fall on either side of it next time. */
const POLL_CLEARANCE_US = 60;
/** A probe's turning frames. */
const TURN_FRAMES = 14;

function choicesOf(startUs: Float64Array, polledUs: number, pollUs: number): ProbeChoice[] {
  const choices = new Map<number, ProbeChoice>();
  for (let delayUs = MIN_DELAY_US; delayUs <= MAX_DELAY_US; delayUs += DELAY_STEP_US) {
    const waits = startUs.map((start) => wrap(polledUs - start - delayUs, pollUs));
    const [least, most] = [Math.min(...waits), Math.max(...waits)];
    const earliestUs = delayUs + least;
    // Delays between the same two polls are the same probe.
    if (least >= POLL_CLEARANCE_US && most <= pollUs - POLL_CLEARANCE_US)
      choices.set(Math.round(earliestUs), { delayUs, earliestUs, latestUs: delayUs + most });
  }
  return [...choices.values()];
}

/** What a probe's trace can tell, or why it can tell nothing. */
export function readProbeRun(
  trace: Trace,
  pad: SwitchPad,
  states: Uint8Array,
  probes: Probes,
): ProbeRun | ProbeObstacle {
  const findings = new Findings();
  const expected = { pad, states, describe: () => "the console got other input" };
  const { pollMs } = checkTrace({ ...trace, calibration: undefined }, expected, findings).timing;
  const doubt = findings.doubts.find(({ kind }) => kind !== "no-calibration" && kind !== "no-vsync");
  if (trace.clock === "internal" && trace.observes === "collected")
    return {
      obstacle: `calibration needs VSYNC or the console's USB clock, and the board locked to neither; ${ADVICE.diagnose}`,
      lasting: true,
    };
  if (doubt && doubt.kind !== "incomplete") return { obstacle: `${doubt.message}. ${doubt.advice}`, lasting: true };
  const { delivery, edgeUs, deliveredUs } = frameTimes(trace, pad, states.length / pad.stateBytes);
  const video = videoFramesOf(trace, edgeUs, findings);
  const [problem] = findings.problems;
  if (problem || doubt || !video || pollMs === undefined) {
    const cause = problem ? `on frame ${problem.frame}: ${problem.message}` : "with an incomplete trace";
    return { obstacle: `a probe failed ${cause}.`, lasting: false };
  }

  const { periodUs, startUs } = video;
  const { delayUs, connectionId, clock } = trace;
  const pollUs = 1000 * pollMs;
  const { leftStick, buttons } = pad.decode(delivery.states, pad.defaultProfile);
  let latest: { reads: Int32Array; spins: boolean } | undefined;
  return {
    delayUs,
    connectionId,
    clock,
    periodUs,
    pollUs,
    spinsAt(deadlineUs: number): boolean {
      const reads = readsAt(delivery.timeUs, startUs, delayUs + wrap(deadlineUs - delayUs, periodUs));
      // Neighbouring deadlines mostly read the same collections.
      if (latest?.reads.every((read, frame) => read === reads[frame])) return latest.spins;
      const sticks = new Int16Array(2 * reads.length).map((_, at) => leftStick[2 * reads[at >> 1] + (at & 1)] ?? 0);
      const pressed = Uint32Array.from(reads, (read) => buttons[read] ?? 0);
      latest = { reads, spins: probes.successesIn(sticks, pressed) > 0 };
      return latest.spins;
    },
    choices: () => choicesOf(startUs.subarray(0, TURN_FRAMES), deliveredUs[0], pollUs),
    sameConnectionAs: (other) =>
      other.connectionId === connectionId && other.clock === clock && isSamePoll(other.pollUs, pollUs),
  };
}

/** Of the delays that a board can keep, the nearest to that time in a frame. */
export function nearestDelay(wantedUs: number, periodUs: number = FRAME_US): number {
  // Cut the circle in the middle of the delays that no board can keep, so that clamping takes the nearer end.
  const cutUs = (MIN_DELAY_US + MAX_DELAY_US - periodUs) / 2;
  return Math.round(clamp(cutUs + wrap(wantedUs - cutUs, periodUs), MIN_DELAY_US, MAX_DELAY_US));
}

/** The delay that puts the collections in the middle of the window. */
export function centredDelay(deadlineUs: number, pollUs: number, periodUs: number = FRAME_US): number {
  return nearestDelay(deadlineUs - (periodUs + pollUs) / 2, periodUs);
}

export function centredCalibration({ deadlineUs, uncertaintyUs }: DeadlineEstimate, run: ProbeRun): Calibration {
  const { periodUs, pollUs, connectionId, clock } = run;
  const delayUs = centredDelay(deadlineUs, pollUs, periodUs);
  return {
    delayUs,
    deadlineUs: Math.round(delayUs + wrap(deadlineUs - delayUs, periodUs)),
    uncertaintyUs: Math.ceil(uncertaintyUs),
    pollUs: Math.round(pollUs),
    connectionId,
    ...(clock === "usb" && { clock }),
  };
}
