import { restingMotion } from "../../../core/consoles/switch/motion.ts";
import { stickProfile } from "../../../core/consoles/switch/profiles.ts";
import { FramestickError, InputError } from "../../../core/errors.ts";
import type { ScriptOptions, WritableFormat } from "../../../core/formats/script.ts";
import { type OdysseyPlan, odysseyPlan } from "../../../core/games/odyssey/plan.ts";
import { planSpin } from "../../../core/games/odyssey/planner/plan-spin.ts";
import {
  type FrameRange,
  NEVER_BACK,
  type PlannedSpin,
  type Sector,
  type SpinRequest,
} from "../../../core/games/odyssey/planner/request.ts";
import { findSpins, type SpinDirection } from "../../../core/games/odyssey/spin.ts";
import { pollingText } from "../../../core/games/odyssey/text/windows.ts";
import { neutralSwitchFrames } from "../../../core/plan/frames.ts";
import { counted, decimal, frameRange, listed } from "../../../core/wording.ts";
import { assertNotAnInput } from "../../node/files.ts";
import { readScript } from "../../node/scripts.ts";
import { notice } from "../output.ts";
import type { ScriptOutputOptions } from "../script-options.ts";
import { outputScript } from "../script-output.ts";

export interface OptimizeOptions extends ScriptOptions, ScriptOutputOptions {
  direction?: SpinDirection;
  finalAngle?: number;
  neverBack?: boolean;
  sector?: Sector;
  twoAngles?: boolean;
  angles?: number[];
  on?: number;
  keep?: FrameRange[];
  exact?: boolean;
  profile?: string[];
  anyPhase?: boolean;
  poll?: number;
  refresh?: number;
  to?: WritableFormat;
}

function requestOf(options: OptimizeOptions, script: OdysseyPlan | undefined): SpinRequest {
  const { direction, on, poll, refresh, anyPhase } = options;
  if (options.keep && !script)
    throw new FramestickError("--keep names frames of a script. Give the script's file too.");
  if (!anyPhase && (poll ?? refresh) !== undefined)
    throw new FramestickError("--poll and --refresh describe the model for --any-phase. Add that option.");
  // Told neither where nor what to keep, it changes nothing and adds the spin at the end.
  const keep = options.keep ?? (script && on === undefined ? [[0, script.frames.length - 1] as const] : []);
  return {
    direction,
    finalDegrees: options.finalAngle,
    sector: options.neverBack ? NEVER_BACK : options.sector,
    angles: options.twoAngles ? "two" : options.angles,
    frame: on,
    script: script && { sticks: script.frames.leftStick, keep },
    profiles: options.exact ? [] : options.profile?.map(stickProfile),
    anyPhase: anyPhase ? { pollMs: poll, refreshMs: refresh } : undefined,
  };
}

/** The plan with another left stick, which may be longer. */
function withLeftStick(plan: OdysseyPlan, leftStick: Int16Array): OdysseyPlan {
  const { buttons, rightStick, stickBytes, motion } = plan.frames;
  const frames = { ...neutralSwitchFrames(leftStick.length / 2), leftStick, stickBytes };
  frames.buttons.set(buttons);
  frames.rightStick.set(rightStick);
  if (motion) {
    frames.motion = restingMotion(frames.length);
    frames.motion.set(motion);
  }
  return { ...plan, frames };
}

function findings(planned: PlannedSpin, { profiles }: SpinRequest): string[] {
  const { motionFrames, motionStart, direction, frame, soonestFrame, anchor, polling } = planned;
  const when = soonestFrame === frame ? `on frame ${frame}` : `on one of frames ${frameRange(soonestFrame, frame)}`;
  const named = profiles?.map(({ name }) => name).join(", ");
  const values =
    named === undefined ? "under every stick profile" : named ? `under ${named}` : "with exact stick values";
  const timing = polling ? `at every phase, assuming ${pollingText(polling)}` : "when played with VSYNC";
  const holds = `It holds ${values}, ${timing}, with an area of ${decimal(planned.areaMargin)} to spare.`;
  if (motionFrames === 0) return [`The script already validates a ${direction} spin ${when}.`, holds];
  const motion = `${counted(motionFrames, "frame")} of motion (${frameRange(motionStart, motionStart + motionFrames - 1)})`;
  return [
    `A ${direction} spin validates ${when}, after ${motion}, with its anchor on frame ${anchor}.`,
    planned.provenMinimal
      ? "That is proven minimal."
      : `That is not proven minimal: the search rules out only plans of fewer than ${planned.leastPossibleFrames} frames.`,
    holds,
  ];
}

/** A new spin uses up the area and the anchors that a later one may have counted on. */
function displacedSpins(before: Int16Array, after: Int16Array): number[] {
  const remaining = new Set(findSpins(after).map(({ frame }) => frame));
  return findSpins(before).flatMap(({ frame }) => (remaining.has(frame) ? [] : frame));
}

async function readOdysseyScript(file: string, options: OptimizeOptions): Promise<[OdysseyPlan, WritableFormat]> {
  const { plan, format, notices } = await readScript(file, options);
  if (plan.game !== "odyssey")
    throw new InputError({ file }, "optimize plans spins for Odyssey, and this script is not for it");
  for (const line of notices) notice(line);
  return [plan, format === "lunakit" ? "plan" : format];
}

export async function optimize(file: string | undefined, options: OptimizeOptions): Promise<void> {
  const { output } = options;
  const inputs = file === undefined ? [] : [file];
  if (output !== undefined) assertNotAnInput(output, inputs);
  const [script, ownFormat] = file === undefined ? [] : await readOdysseyScript(file, options);
  const request = requestOf(options, script);
  const { sticks, ...planned } = planSpin(request);
  const lines = findings({ sticks, ...planned }, request);

  const to = options.to ?? ownFormat ?? "plan";
  const plan = withLeftStick(script ?? odysseyPlan(neutralSwitchFrames(0)), sticks);
  if (to === "plan" && !script) {
    const test = { comparison: "=", value: planned.direction } as const;
    plan.comments = lines.map((text) => ({ frame: 0, text }));
    plan.expectations = [{ subject: "spin", negated: false, test, when: "by", frame: planned.frame }];
  }
  const displaced = script ? displacedSpins(script.frames.leftStick, sticks) : [];
  if (displaced.length > 0) lines.push(`The script no longer validates a spin on ${listed("frame", displaced)}.`);

  await outputScript(plan, to, options, { inputs, notices: lines, summary: () => ({ ...planned, displaced, to }) });
}
