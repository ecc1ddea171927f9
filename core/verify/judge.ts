import { ADVICE } from "../advice.ts";
import { assertPadFits, codecOf, type PadCodec } from "../consoles/codec.ts";
import { consoleOf, isPacedByPolls, PADS, padNamed } from "../consoles/index.ts";
import type { StickProfile } from "../consoles/switch/stick-profile.ts";
import { FramestickError } from "../errors.ts";
import { WINDOW_FRAMES } from "../games/game.ts";
import type { GameOptions, Plan } from "../games/index.ts";
import { gameOf, resolveSteering } from "../games/index.ts";
import { predict } from "../games/predict.ts";
import type { Frames } from "../plan/plan.ts";
import { mapSlices, type Sliced, slicedFrames, slicedStates } from "../plan/sliced.ts";
import { type Capture, checkCapture } from "./checks/capture.ts";
import { frameTimes, videoFramesOf } from "./checks/check-timing.ts";
import { TraceChecker } from "./checks/check-trace.ts";
import { requireNoWaits, WaitCheck } from "./checks/waits.ts";
import { differenceText } from "./differences.ts";
import { Findings } from "./findings.ts";
import { conclude, type Grounds, type Judgement } from "./judgement.ts";
import { joinParts, withoutRecords } from "./parts/trace-parts.ts";
import { RumbleReader } from "./rumble/events.ts";
import type { Trace } from "./trace.ts";

export type JudgeOptions = GameOptions & {
  /** How the console is taken to read the sticks. Default: the trace's own, or else its pad's. */
  profile?: StickProfile;
  /** The bytes that were to be played, where they are at hand. Default: the plan, encoded for the trace's pad. */
  states?: Uint8Array;
  /** A logic analyser's view of the same run, which must agree with the trace. */
  capture?: Capture;
  /**
   * Whether the result keeps the trace's records and each frame's input and simulation, as a report or a CSV needs.
   * Without them, memory does not grow with the run. Default: true.
   */
  keepFrames?: boolean;
};

export function requireFrames(plan: Plan): void {
  if (plan.frames.length === 0) throw new FramestickError("the plan has no frames");
}

/** Judges a run as its trace comes. However the trace is parted, the result is that of `judge`. */
export class Judge {
  private readonly plan: Plan;
  private run?: { checker: TraceChecker; codec: PadCodec; states: WaitCheck };
  private parts: Trace[] = [];
  private readonly rumble = new RumbleReader();
  /** The outputs before the plan's first, once that has come. */
  private earlyOutputs = 0;
  private hasBegun = false;

  constructor(
    written: Plan,
    private readonly options: JudgeOptions = {},
  ) {
    this.plan = resolveSteering(written, options);
    requireFrames(this.plan);
  }

  add(part: Trace): void {
    this.run ??= this.begin(part);
    this.run.states.add(part);
    if (PADS[part.pad].hasRumble) this.rumble.add(part);
    this.run.checker.add(part, this.run.states.settled);
    if (!this.hasBegun) {
      const first = part.outputs.frame.findIndex((frame) => frame >= 0);
      this.hasBegun = first >= 0;
      this.earlyOutputs += this.hasBegun ? first : part.outputs.frame.length;
    }
    const { keepFrames = true, capture } = this.options;
    if (keepFrames || capture) this.parts.push(part);
    else this.parts = [joinParts([...this.parts, withoutRecords(part)])];
  }

  /** Simulates the plan and what was observed, and gives the verdict. Call it once. */
  finish(): Judgement & { trace: Trace } {
    if (!this.run) throw new FramestickError("there is no trace to judge");
    const { earlyOutputs } = this;
    const { checker, codec, states } = this.run;
    const trace = joinParts(this.parts.splice(0));
    const options = { ...this.options, leadInFrames: this.options.leadInFrames ?? trace.leadInFrames };
    const plan = states.finish(this.plan);
    const findings = new Findings();
    findings.addWitness(states.findings);
    // A movie begins with the console's very first poll.
    if (plan.movie && this.hasBegun && earlyOutputs > 0)
      findings.problem("extra", 0, () => `${earlyOutputs} neutral answers came before the movie's first sample`);
    const check = checker.finish(findings);
    const grounds: Grounds = { timing: check.timing, margin: check.margin, profile: codec.profile?.name };
    grounds.rumble = this.rumble.finish();
    if (options.capture) {
      const { edgeUs } = frameTimes(trace, padNamed(trace.pad), plan.frames.length);
      const startUs = trace.clock === "vsync" ? videoFramesOf(trace, edgeUs, new Findings())?.startUs : undefined;
      const analyser = new Findings();
      grounds.capture = checkCapture(options.capture, plan.frames.length, { edgeUs, startUs }, analyser);
      findings.addWitness(analyser);
    }
    const inputOf = (sent: Sliced<Uint8Array>): Frames | Sliced<Frames> =>
      options.keepFrames === false && states.length > WINDOW_FRAMES
        ? mapSlices(sent, codec.decode)
        : codec.decode(sent.slice(0, sent.length));
    const predicted = inputOf(states);
    const observed = check.states.isAsDue ? predicted : inputOf(check.states);
    const outcome = gameOf(plan).outcome(plan, { predicted, observed }, options);
    return { ...conclude(outcome, grounds, findings, { pollMs: check.timing.pollMs }), trace };
  }

  private begin(first: Trace): NonNullable<Judge["run"]> {
    const { plan, options } = this;
    const pad = padNamed(first.pad);
    assertPadFits(plan, pad);
    const codec = codecOf(pad, options.profile ?? first.profile);
    const { encode, decode } = codec;
    const planned = options.states
      ? slicedStates(options.states, pad.stateBytes)
      : mapSlices(slicedFrames(plan.frames), encode);
    const states = new WaitCheck(plan.waits ?? [], planned);
    const describe = (actual: Uint8Array, due: Uint8Array): string =>
      `the console got ${differenceText(consoleOf(plan), decode(actual), decode(due), 0)}`;
    return { checker: new TraceChecker({ pad, states, describe }), codec, states };
  }
}

/** Holds what a board observed against a plan, simulates both, and gives the verdict. */
export function judge(plan: Plan, trace: Trace, options: JudgeOptions = {}): Judgement {
  const whole = new Judge(plan, options);
  whole.add(trace);
  return whole.finish();
}

/** Judges a logic analyser's capture alone. It shows when frames went out and not what they held, so never a match. */
export function judgeCapture(plan: Plan, capture: Capture): Judgement {
  requireFrames(plan);
  requireNoWaits(plan);
  if (isPacedByPolls(plan)) throw new FramestickError("the marker pin and VSYNC time Switch runs only");
  const findings = new Findings();
  const seen = checkCapture(capture, plan.frames.length, undefined, findings);
  findings.doubt(
    "unobserved",
    "a capture shows when each frame went out, but not what it held or when the console collected it",
    ADVICE.addTrace,
  );
  const grounds = { capture: seen, timing: { jitterUs: seen.jitterUs, vsyncHz: seen.vsyncHz } };
  return conclude(predict(plan), grounds, findings);
}
