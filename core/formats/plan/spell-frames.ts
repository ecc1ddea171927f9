import type { Console } from "../../consoles/console.ts";
import type { Gesture } from "../../consoles/switch/gestures.ts";
import { hasSample, RESTING_MOTION } from "../../consoles/switch/motion.ts";
import { writtenBytes } from "../../consoles/switch/profiles.ts";
import { GAMES } from "../../games/index.ts";
import { MOTION_AXES, STICK_MAX, type StickName, type SwitchFrames } from "../../plan/frames.ts";
import { type Polar, roundPolar } from "../angles.ts";
import { buttonSpeller } from "../spans.ts";
import type { Dialect } from "./dialect.ts";
import { polarStick, type Rounding } from "./polar.ts";

const SAMPLED_FRAMES = 2000;

function polarOf(x: number, y: number, rounding: Rounding): Polar | undefined {
  return roundPolar(x, y, ({ degrees, radius }) => polarStick(degrees, radius * STICK_MAX, rounding));
}

/** A coarser stick is clearer as its own two numbers. */
export const spellsAngles = ({ stickRange }: Console): boolean => stickRange.max === STICK_MAX;

/** The rounding under which more of the script's sticks can be written as angles. */
export function bestRounding({ length, leftStick }: SwitchFrames): Rounding {
  let lead = 0;
  for (let frame = 0; frame < length; frame += Math.ceil(length / SAMPLED_FRAMES)) {
    const [x, y] = leftStick.subarray(2 * frame);
    lead += (polarOf(x, y, "down") ? 1 : 0) - (polarOf(x, y, "nearest") ? 1 : 0);
  }
  return lead > 0 ? "down" : "nearest";
}

/** Spells the inputs of a frame, each after a space. */
export interface InputSpeller {
  buttons(buttons: number): string;
  motion(frame: number): string;
  /** Nothing for a stick at rest, unless `evenAtRest`. */
  stick(stick: StickName, frame: number, evenAtRest?: boolean): string;
}

export function inputSpeller(
  frames: SwitchFrames,
  gestures: ReadonlyMap<number, Gesture>,
  { console, game, buttons, rounding }: Dialect,
): InputSpeller {
  const { steering } = GAMES[game];
  const spellButtons = buttonSpeller(buttons, " ");

  const spellStick = (stick: StickName, frame: number, evenAtRest = false): string => {
    const word = stick === "leftStick" ? "stick" : "camera";
    const aim = stick === "leftStick" && frames.aims?.[frame];
    if (aim && steering) return ` ${steering.word} ${steering.spell(aim)}`;
    const column = frames[stick];
    const [x, y] = [column[2 * frame], column[2 * frame + 1]];
    if (x === 0 && y === 0) return evenAtRest ? ` ${word} (0, 0)` : "";
    const bytes = writtenBytes(frames, stick, frame);
    if (bytes) return ` ${word} bytes (${bytes[0]}, ${bytes[1]})`;
    const polar = spellsAngles(console) ? polarOf(x, y, rounding) : undefined;
    if (!polar) return ` ${word} (${x}, ${y})`;
    return polar.radius === 1 ? ` ${word} ${polar.degrees}` : ` ${word} ${polar.degrees} radius ${polar.radius}`;
  };

  const spellMotion = (frame: number): string => {
    const { motion } = frames;
    if (!motion || hasSample(motion, frame, RESTING_MOTION)) return "";
    const gesture = gestures.get(frame);
    if (gesture) return ` ${gesture.word}`;
    return ` motion (${motion.subarray(MOTION_AXES * frame, MOTION_AXES * (frame + 1)).join(", ")})`;
  };

  const spellPressed = (buttons: number): string => {
    const pressed = spellButtons(buttons);
    return pressed && ` ${pressed}`;
  };

  return { buttons: spellPressed, motion: spellMotion, stick: spellStick };
}
