import { ADVICE } from "../advice.ts";
import { FramestickError, InputError } from "../errors.ts";
import type { BasePlan, Frames } from "../plan/plan.ts";
import { listed } from "../wording.ts";
import { consoleOf } from "./index.ts";
import type { Pad } from "./pad.ts";
import { stickProfile } from "./switch/profiles.ts";
import type { StickProfile } from "./switch/stick-profile.ts";

/** A pad, and how its console is taken to read the sticks. */
export interface PadCodec {
  /** Absent where stick values reach the game unchanged. */
  profile?: StickProfile;
  encode(frames: Frames): Uint8Array;
  decode(states: Uint8Array): Frames;
}

interface AnyPad {
  encode(frames: Frames, profile?: StickProfile): Uint8Array;
  decode(states: Uint8Array, profile?: StickProfile): Frames;
}

/** `wanted` is a profile or its name. Default: the pad's own. */
export function codecOf(pad: Pad, wanted?: StickProfile | string): PadCodec {
  const profile =
    pad.defaultProfile && (typeof wanted === "string" ? stickProfile(wanted) : (wanted ?? pad.defaultProfile));
  const any: AnyPad = pad;
  return { profile, encode: (frames) => any.encode(frames, profile), decode: (states) => any.decode(states, profile) };
}

/** The script that a plan was read from, so that an error can name its lines. */
export interface PlanOrigin {
  file: string;
  /** What its format calls a line. */
  lineWord: string;
}

/** Throws unless the pad is for the plan's console, gets any rumble that it waits for, and can make its shakes. */
export function assertPadFits(plan: BasePlan, pad: Pad, origin?: PlanOrigin): void {
  const refuse = (reason: string, line?: number): never => {
    throw origin
      ? new InputError({ file: origin.file, line }, `the script ${reason}`)
      : new FramestickError(`the plan ${reason}`);
  };
  if (plan.console !== pad.console)
    refuse(`is for the ${consoleOf(plan).title}, but the ${pad.name} pad is for the ${consoleOf(pad).title}`);
  const deaf = pad.hasRumble ? undefined : plan.waits?.find(({ until }) => until === "rumble");
  if (deaf)
    refuse(
      `waits for rumble, but the ${pad.name} pad gets none. ${ADVICE.padWithMotion}`,
      plan.scriptLines?.ofFrame[deaf.frame],
    );
  if (pad.hasMotion || plan.shakes.length === 0) return;
  const lines = origin ? plan.shakes.flatMap(({ line }) => line ?? []) : [];
  const frames = plan.shakes.map(({ frame }) => frame);
  const places = origin && lines.length > 0 ? listed(origin.lineWord, lines) : listed("frame", frames);
  refuse(
    `shakes the controller on ${places}, but the ${pad.name} pad has no motion. ${ADVICE.padWithMotion}`,
    lines[0],
  );
}
