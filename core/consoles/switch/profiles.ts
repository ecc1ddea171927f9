import { FramestickError } from "../../errors.ts";
import type { StickName, SwitchFrames } from "../../plan/frames.ts";
import { STICK_BYTE_CENTRE as CENTRE, STICK_BYTE_OFFSETS } from "../../plan/frames.ts";
import type { SwitchPlan } from "../../plan/plan.ts";
import type { Stick, StickProfile } from "./stick-profile.ts";
import { linearProfile } from "./stick-profile.ts";

const PLAIN = { deadZone: 0, saturation: 1, reach: 1 };

/** The calibration that our Pro Controller reports, which is 2wiCC's. */
const PRO = { span: 0x600, deadZoneSteps: 6, rangeRatio: 0xf33 / 0x1000 };

export const DEFAULT_PROFILES: Record<8 | 12, StickProfile> = {
  8: linearProfile({
    ...PLAIN,
    name: "8-bit",
    description: "each end of a byte's range is full tilt",
    bits: 8,
    rightDownSpan: 127,
    leftUpSpan: 128,
  }),
  12: linearProfile({
    name: "pro",
    description: "the Pro Controller's calibration, with its dead zone and early saturation",
    bits: 12,
    rightDownSpan: PRO.span,
    leftUpSpan: PRO.span,
    deadZone: PRO.deadZoneSteps / PRO.span,
    saturation: PRO.rangeRatio,
    reach: 1,
  }),
};

/** Guesses at the console's mapping. None has been measured on a console. */
export const STICK_PROFILES: readonly StickProfile[] = [
  DEFAULT_PROFILES[8],
  linearProfile({
    ...PLAIN,
    name: "8-bit-127",
    description: "127 steps are full tilt on every side",
    bits: 8,
    rightDownSpan: 127,
    leftUpSpan: 127,
  }),
  linearProfile({
    ...PLAIN,
    name: "8-bit-128",
    description: "128 steps are full tilt, and the pad reaches 127",
    bits: 8,
    rightDownSpan: 128,
    leftUpSpan: 128,
    reach: 127 / 128,
  }),
  DEFAULT_PROFILES[12],
  linearProfile({
    ...PLAIN,
    name: "pro-linear",
    description: "the Pro Controller's whole span, with no dead zone",
    bits: 12,
    rightDownSpan: PRO.span,
    leftUpSpan: PRO.span,
  }),
];

export function stickProfile(name: string): StickProfile {
  const profile = STICK_PROFILES.find((each) => each.name === name.trim().toLowerCase());
  if (profile) return profile;
  const names = STICK_PROFILES.map((each) => each.name).join(", ");
  throw new FramestickError(`There is no stick profile "${name}". The profiles are ${names}.`);
}

/** The x, y pairs that the game gets when a pad plays `sticks`. */
export function throughProfile(sticks: Int16Array, profile: StickProfile): Int16Array {
  return convertSticks(sticks, (x, y) => {
    const pad = profile.toPad(x, y);
    return profile.toGame(pad[0], pad[1]);
  });
}

export function framesThroughProfile(frames: SwitchFrames, profile: StickProfile): SwitchFrames {
  const through = (stick: StickName): Int16Array =>
    frames.stickBytes && profile.bits === 8
      ? sticksOfBytes(bytesOfSticks(frames, stick, profile), profile)
      : throughProfile(frames[stick], profile);
  return { ...frames, leftStick: through("leftStick"), rightStick: through("rightStick") };
}

/** The plan as the game gets it from a pad. */
export function planThroughProfile<Plan extends SwitchPlan>(plan: Plan, profile: StickProfile): Plan {
  return { ...plan, frames: framesThroughProfile(plan.frames, profile) };
}

/** Converts x, y pairs. Sticks mostly stay where they were, so only a change is worked out. */
export function convertSticks(sticks: Int16Array, convert: (x: number, y: number) => Stick): Int16Array {
  const converted = new Int16Array(sticks.length);
  let stick: Stick | undefined;
  for (let at = 0; at < sticks.length; at += 2) {
    if (!stick || sticks[at] !== sticks[at - 2] || sticks[at + 1] !== sticks[at - 1])
      stick = convert(sticks[at], sticks[at + 1]);
    converted[at] = stick[0];
    converted[at + 1] = stick[1];
  }
  return converted;
}

/** The game value of an 8-bit pad's bytes, whose y grows downward. */
export function stickOfBytes(x: number, y: number, profile: StickProfile = DEFAULT_PROFILES[8]): Stick {
  return profile.toGame(x - CENTRE, CENTRE - y);
}

/** The bytes that the script gave for a stick, unless its game value has been changed since. */
export function writtenBytes(frames: SwitchFrames, stick: StickName, frame: number): Stick | undefined {
  const { stickBytes } = frames;
  const at = 4 * frame + STICK_BYTE_OFFSETS[stick];
  if (!stickBytes || at >= stickBytes.length) return undefined;
  const [x, y] = stickOfBytes(stickBytes[at], stickBytes[at + 1]);
  const values = frames[stick];
  return x === values[2 * frame] && y === values[2 * frame + 1] ? [stickBytes[at], stickBytes[at + 1]] : undefined;
}

/** The x, y pairs of bytes that play a stick: those that were written, and elsewhere the profile's. */
export function bytesOfSticks(frames: SwitchFrames, stick: StickName, profile: StickProfile): Int16Array {
  const bytes = convertSticks(frames[stick], (x, y) => {
    const steps = profile.toPad(x, y);
    return [CENTRE + steps[0], CENTRE - steps[1]];
  });
  for (let frame = 0; frames.stickBytes && frame < frames.length; frame++) {
    const written = writtenBytes(frames, stick, frame);
    if (!written) continue;
    bytes[2 * frame] = written[0];
    bytes[2 * frame + 1] = written[1];
  }
  return bytes;
}

export function sticksOfBytes(bytes: Int16Array, profile: StickProfile): Int16Array {
  return convertSticks(bytes, (x, y) => stickOfBytes(x, y, profile));
}
