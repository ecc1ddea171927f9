import { encodePlan, wrongPad } from "../consoles/encode-plan.ts";
import type { Pad } from "../consoles/pad.ts";
import { padNamed } from "../consoles/pads.ts";
import { stickProfile } from "../consoles/switch/profiles.ts";
import type { StickProfile } from "../consoles/switch/stick-profile.ts";
import { FramestickError } from "../errors.ts";
import { odysseyOutcome } from "../games/odyssey/outcome.ts";
import { sm64Outcome } from "../games/sm64/outcome.ts";
import type { Sm64Scene } from "../games/sm64/scene.ts";
import type { N64Frames, SwitchFrames } from "../plan/frames.ts";
import type { Plan } from "../plan/plan.ts";
import { type Capture, checkCapture } from "./capture.ts";
import { checkTrace, frameTimes, videoFramesOf } from "./check-trace.ts";
import { differenceText } from "./differences.ts";
import { Findings } from "./findings.ts";
import { conclude, type Grounds, type Judgement } from "./judgement.ts";
import { IDLE_FRAME, type Trace } from "./trace.ts";

export interface JudgeOptions {
  /** How the console is taken to read the sticks. Default: the trace's own, or else its pad's. */
  profile?: StickProfile;
  /** Super Mario 64: where both sides are simulated. Without one, only the input is compared. */
  scene?: Sm64Scene;
  /** The bytes that were to be played, where they are at hand. Default: the plan, encoded for the trace's pad. */
  states?: Uint8Array;
  /** A logic analyser's view of the same run, which must agree with the trace. */
  capture?: Capture;
}

export function requireFrames(plan: Plan): void {
  if (plan.frames.length === 0) throw new FramestickError("the plan has no frames");
}

interface Evidence<Frames> {
  trace: Trace;
  capture?: Capture;
  pad: Pad;
  states: Uint8Array;
  decode(states: Uint8Array): Frames;
}

function examine<Frames extends SwitchFrames | N64Frames>(
  { trace, capture, pad, states, decode }: Evidence<Frames>,
  findings: Findings,
): { grounds: Grounds; observed: Frames } {
  const describe = (actual: Uint8Array, due: Uint8Array): string =>
    `the console got ${differenceText(decode(actual), decode(due), 0)}`;
  const check = checkTrace(trace, { pad, states, describe }, findings);
  const grounds: Grounds = { trace, timing: check.timing, margin: check.margin };
  if (capture) {
    const frames = states.length / pad.stateBytes;
    const { edgeUs } = frameTimes(trace, pad, frames);
    const startUs = videoFramesOf(trace, edgeUs, new Findings())?.startUs;
    grounds.capture = checkCapture(capture, frames, { edgeUs, startUs }, findings.anotherWitness());
  }
  return { grounds, observed: decode(check.states) };
}

/** A movie begins with the console's very first poll. */
function checkMovieStart({ outputs }: Trace, findings: Findings): void {
  const polls = outputs.frame.findIndex((frame) => frame !== IDLE_FRAME);
  if (polls > 0) findings.problem("extra", 0, () => `${polls} neutral answers came before the movie's first sample`);
}

/** Holds what a board observed against a plan, simulates both, and gives the verdict. */
export function judge(plan: Plan, trace: Trace, options: JudgeOptions = {}): Judgement {
  requireFrames(plan);
  const findings = new Findings();
  const pad = padNamed(trace.pad);
  const chosen = options.profile ?? (trace.profile === undefined ? undefined : stickProfile(trace.profile));
  const states = options.states ?? encodePlan(plan, pad, chosen);
  const evidence = { trace, capture: options.capture, pad, states };

  if (plan.game === "sm64" && pad.console === "n64") {
    if (plan.movie) checkMovieStart(trace, findings);
    const { grounds, observed } = examine({ ...evidence, decode: (bytes) => pad.decode(bytes) }, findings);
    return conclude(sm64Outcome(plan, observed, options.scene, findings), grounds, findings);
  }
  if (plan.game !== "odyssey" || pad.console !== "switch") throw wrongPad(plan, pad);
  const profile = chosen ?? pad.defaultProfile;
  const decode = (bytes: Uint8Array): SwitchFrames => pad.decode(bytes, profile);
  const { grounds, observed } = examine({ ...evidence, decode }, findings);
  const inputs = { predicted: decode(states), observed, pollMs: grounds.timing.pollMs };
  return conclude(odysseyOutcome(plan, inputs, findings), { ...grounds, profile: profile.name }, findings);
}

/** Judges a logic analyser's capture alone. It shows when frames went out and not what they held, so never a match. */
export function judgeCapture(plan: Plan, capture: Capture): Judgement {
  requireFrames(plan);
  if (plan.game !== "odyssey") throw new FramestickError("the marker pin and VSYNC time Switch runs only");
  const findings = new Findings();
  const seen = checkCapture(capture, plan.frames.length, undefined, findings);
  findings.doubt(
    "unobserved",
    "a capture shows when each frame went out, but not what it held or when the console took it",
    "Give the run's trace too: `framestick compare PLAN TRACE CAPTURE`.",
  );
  const grounds = { capture: seen, timing: { jitterUs: seen.jitterUs, vsyncHz: seen.vsyncHz } };
  return conclude(odysseyOutcome(plan, { predicted: plan.frames }, findings), grounds, findings);
}
