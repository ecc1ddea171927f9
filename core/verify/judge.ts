import { ADVICE } from "../advice.ts";
import { assertPadFits, codecOf } from "../consoles/codec.ts";
import { consoleOf, isPacedByPolls, padNamed } from "../consoles/index.ts";
import type { StickProfile } from "../consoles/switch/stick-profile.ts";
import { FramestickError } from "../errors.ts";
import type { GameOptions, Plan } from "../games/index.ts";
import { gameOf, resolveSteering } from "../games/index.ts";
import { predict } from "../games/predict.ts";
import { type Capture, checkCapture } from "./capture.ts";
import { checkTrace, frameTimes, videoFramesOf } from "./check-trace.ts";
import { differenceText } from "./differences.ts";
import { Findings } from "./findings.ts";
import { conclude, type Grounds, type Judgement } from "./judgement.ts";
import { IDLE_FRAME, type Trace } from "./trace.ts";

export type JudgeOptions = GameOptions & {
  /** How the console is taken to read the sticks. Default: the trace's own, or else its pad's. */
  profile?: StickProfile;
  /** The bytes that were to be played, where they are at hand. Default: the plan, encoded for the trace's pad. */
  states?: Uint8Array;
  /** A logic analyser's view of the same run, which must agree with the trace. */
  capture?: Capture;
};

export function requireFrames(plan: Plan): void {
  if (plan.frames.length === 0) throw new FramestickError("the plan has no frames");
}

/** A movie begins with the console's very first poll. */
function checkMovieStart({ outputs }: Trace, findings: Findings): void {
  const polls = outputs.frame.findIndex((frame) => frame !== IDLE_FRAME);
  if (polls > 0) findings.problem("extra", 0, () => `${polls} neutral answers came before the movie's first sample`);
}

/** Holds what a board observed against a plan, simulates both, and gives the verdict. */
export function judge(written: Plan, trace: Trace, options: JudgeOptions = {}): Judgement {
  const plan = resolveSteering(written, options);
  requireFrames(plan);
  const findings = new Findings();
  const pad = padNamed(trace.pad);
  assertPadFits(plan, pad);
  const { profile, encode, decode } = codecOf(pad, options.profile ?? trace.profile);
  const states = options.states ?? encode(plan.frames);

  if (plan.movie) checkMovieStart(trace, findings);
  const describe = (actual: Uint8Array, due: Uint8Array): string =>
    `the console got ${differenceText(consoleOf(plan), decode(actual), decode(due), 0)}`;
  const check = checkTrace(trace, { pad, states, describe }, findings);
  const grounds: Grounds = { trace, timing: check.timing, margin: check.margin, profile: profile?.name };
  if (options.capture) {
    const { edgeUs } = frameTimes(trace, pad, plan.frames.length);
    const startUs = videoFramesOf(trace, edgeUs, new Findings())?.startUs;
    grounds.capture = checkCapture(options.capture, plan.frames.length, { edgeUs, startUs }, findings.anotherWitness());
  }
  const outcome = gameOf(plan).outcome(plan, { predicted: decode(states), observed: decode(check.states) }, options);
  return conclude(outcome, grounds, findings, { pollMs: check.timing.pollMs });
}

/** Judges a logic analyser's capture alone. It shows when frames went out and not what they held, so never a match. */
export function judgeCapture(plan: Plan, capture: Capture): Judgement {
  requireFrames(plan);
  if (isPacedByPolls(plan)) throw new FramestickError("the marker pin and VSYNC time Switch runs only");
  const findings = new Findings();
  const seen = checkCapture(capture, plan.frames.length, undefined, findings);
  findings.doubt(
    "unobserved",
    "a capture shows when each frame went out, but not what it held or when the console took it",
    ADVICE.addTrace,
  );
  const grounds = { capture: seen, timing: { jitterUs: seen.jitterUs, vsyncHz: seen.vsyncHz } };
  return conclude(predict(plan), grounds, findings);
}
