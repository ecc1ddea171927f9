// The layout is `Script` and `InputFrame` in smo-lunakit's src/program/smo-tas.

import { SYSTEM_BUTTONS } from "../consoles/switch/buttons.ts";
import { InputError } from "../errors.ts";
import type { Plan } from "../games/index.ts";
import { STICK_MAX } from "../plan/frames.ts";
import { MAX_FRAMES, type SwitchPlan } from "../plan/plan.ts";
import { quoted } from "../wording.ts";
import { buttonBits, setVector, textIn, vectorAt, viewOf } from "./binary.ts";
import type { Reading, ScriptOptions, WrittenScript } from "./format.ts";
import { FrameBuilder } from "./frame-builder.ts";
import { gestureOf, type Hand, handsByFrame, sampleOfHands } from "./hands.ts";
import { TOO_LONG } from "./limits.ts";
import { sixteenBitLosses } from "./losses.ts";
import { playerNotices, startNotices } from "./notices.ts";
import { longestOf } from "./spans.ts";

const Header = { count: 4, twoPlayer: 8, scenario: 12, stage: 16, entrance: 144, position: 272, bytes: 284 } as const;
const NAME_BYTES = 128;
const Field = { frame: 0, second: 4, buttons: 8, leftStick: 12, rightStick: 20, bytes: 148 } as const;
const HANDS = [
  { acceleration: 28, rotation: 88 },
  { acceleration: 40, rotation: 136 },
] as const;
const MOTION_WORDS = HANDS.flatMap(Object.values).flatMap((offset) => [offset, offset + 4, offset + 8]);

/** The other bits repeat these, or say which way a stick leans. */
// biome-ignore format: a table
const BUTTONS = buttonBits({
  a: 0, b: 1, zl: 2, x: 3, y: 4, zr: 5, rstick: 6, lstick: 7, home: 8, minus: 9, plus: 10,
  l: 13, r: 14, up: 16, down: 17, left: 18, right: 19,
});
/** Before each rotation is the hand's attitude, a matrix of nine floats. These are its diagonal. */
const ATTITUDE_DIAGONAL = [-36, -20, -4];

function startSettings(bytes: Uint8Array, view: DataView): string[] {
  const names = (["stage", "entrance"] as const).flatMap((field) => {
    const name = textIn(bytes.subarray(Header[field], Header[field] + NAME_BYTES));
    return name ? [`the ${field} ${quoted(name)}`] : [];
  });
  const position = vectorAt(view, Header.position);
  return position.some((part) => part !== 0) ? [...names, `the position (${position.join("; ")})`] : names;
}

export function readLunaKit(bytes: Uint8Array, file: string, options: ScriptOptions): Reading {
  const view = viewOf(bytes);
  if (bytes.length < Header.bytes) throw new InputError({ file }, "the LunaKit script is cut off inside its header");
  const count = view.getUint32(Header.count, true);
  const size = Header.bytes + count * Field.bytes;
  if (bytes.length !== size)
    throw new InputError(
      { file },
      `the header counts ${count} records, or ${size} bytes, but the file has ${bytes.length}`,
    );

  const builder = new FrameBuilder();
  const lastFrames = [-1, -1];
  let at = Header.bytes;
  const refuse = (reason: string): never => {
    throw new InputError({ file }, `the record at byte ${at}: ${reason}`);
  };
  const axis = (offset: number): number => {
    const value = view.getFloat32(at + offset, true);
    const steps = Math.round(value * STICK_MAX);
    return Math.abs(steps) <= STICK_MAX ? steps : refuse(`a stick runs from -1 to 1, not to ${value}`);
  };
  const hand = (offsets: (typeof HANDS)[number]): Hand => {
    const [acceleration, rotation] = [vectorAt(view, at + offsets.acceleration), vectorAt(view, at + offsets.rotation)];
    if (![...acceleration, ...rotation].every(Number.isFinite)) refuse("its motion is not a number");
    return { acceleration, rotation };
  };
  const moves = (offset: number): boolean => view.getFloat32(at + offset, true) !== 0;

  for (; at < size; at += Field.bytes) {
    const frame = view.getUint32(at + Field.frame, true);
    const player = bytes[at + Field.second] ? 1 : 0;
    if (frame >= MAX_FRAMES) refuse(TOO_LONG);
    if (frame <= lastFrames[player]) refuse(`frame ${frame} follows frame ${lastFrames[player]}: numbers must rise`);
    lastFrames[player] = frame;
    builder.extendTo(frame + 1);
    if (player + 1 !== (options.player ?? 1)) continue;

    builder.press(BUTTONS.read(view.getUint32(at + Field.buttons, true)), frame, frame + 1);
    builder.tilt("leftStick", axis(Field.leftStick), axis(Field.leftStick + 4), frame, frame + 1);
    builder.tilt("rightStick", axis(Field.rightStick), axis(Field.rightStick + 4), frame, frame + 1);
    if (!MOTION_WORDS.some(moves)) continue;
    const [left, right] = HANDS.map(hand);
    const gesture = gestureOf(left, right);
    if (gesture) builder.shake(gesture, frame);
    else builder.move(sampleOfHands(left, right), frame);
  }

  const players = bytes[Header.twoPlayer] || lastFrames[1] >= 0 ? 2 : 1;
  const notices = [...playerNotices(file, players, options), ...startNotices(file, startSettings(bytes, view))];
  return { plan: builder.finish(), players, notices };
}

/** A record for each player on every frame, as the TSV-TAS compiler writes it. It changes no stage. */
export function writeLunaKit(plans: readonly (Plan & SwitchPlan)[]): WrittenScript {
  const count = plans.reduce((sum, { frames }) => sum + frames.length, 0);
  const bytes = new Uint8Array(Header.bytes + count * Field.bytes);
  const view = viewOf(bytes);
  bytes.set(new TextEncoder().encode("BOOB"));
  view.setUint32(Header.count, count, true);
  bytes[Header.twoPlayer] = plans.length - 1;
  view.setInt32(Header.scenario, 1, true);

  const hands = plans.map(handsByFrame);
  for (let frame = 0, at: number = Header.bytes, length = longestOf(plans); frame < length; frame++)
    for (const [player, { frames }] of plans.entries()) {
      if (frame >= frames.length) continue;
      view.setUint32(at + Field.frame, frame, true);
      bytes[at + Field.second] = player;
      view.setUint32(at + Field.buttons, BUTTONS.write(frames.buttons[frame] & ~SYSTEM_BUTTONS), true);
      for (const stick of ["leftStick", "rightStick"] as const)
        for (const axis of [0, 1])
          view.setFloat32(at + Field[stick] + 4 * axis, frames[stick][2 * frame + axis] / STICK_MAX, true);
      for (const [side, { acceleration, rotation }] of hands[player](frame).entries()) {
        setVector(view, at + HANDS[side].acceleration, acceleration);
        setVector(view, at + HANDS[side].rotation, rotation);
        for (const offset of ATTITUDE_DIAGONAL) view.setFloat32(at + HANDS[side].rotation + offset, 1, true);
      }
      at += Field.bytes;
    }
  return { data: bytes, losses: sixteenBitLosses(plans, "LunaKit") };
}
