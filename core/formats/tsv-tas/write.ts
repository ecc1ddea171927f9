import { hasSample, type MotionVector, motionOfSample, RESTING_MOTION } from "../../consoles/switch/motion.ts";
import type { Plan } from "../../games/index.ts";
import { MOTION_AXES } from "../../plan/frames.ts";
import type { SwitchPlan } from "../../plan/plan.ts";
import { type Polar, roundPolar } from "../angles.ts";
import type { WrittenScript } from "../format.ts";
import { TextBuilder } from "../lines.ts";
import { annotationLosses, gesturesByFrame, movingFrames, stickByteLosses, systemButtonLosses } from "../losses.ts";
import { buttonSpeller, commentInterludes, forEachSpan, sameInput, writeInterleaved } from "../spans.ts";
import { TSV_BUTTONS, tsvStick } from "./vocabulary.ts";

/** Less than a count. An acceleration of exactly zero would be read as lying still. */
const WEIGHTLESS: MotionVector = [0, 0.00001, 0];

export function polarCell(name: string, { radius, degrees }: Polar): string {
  return radius === 1 ? `${name}(${degrees})` : `${name}(${radius}; ${degrees})`;
}

/** `turned` says that `$ls_offset` would turn an angle. */
export function stickCell(name: string, sticks: Int16Array, frame: number, turned = false): string {
  const [x, y] = [sticks[2 * frame], sticks[2 * frame + 1]];
  if (x === 0 && y === 0) return "";
  const polar = !turned && roundPolar(x, y, ({ radius, degrees }) => tsvStick(radius, degrees));
  return polar ? polarCell(name, polar) : `${name}x(${x}; ${y})`;
}

export function rawMotionCell(motion: Int16Array | undefined, frame: number): string {
  if (!motion || hasSample(motion, frame, RESTING_MOTION)) return "";
  const { acceleration, rotation } = motionOfSample(motion.subarray(MOTION_AXES * frame));
  const spell = (vector: MotionVector): string => vector.map((part) => Number(part.toFixed(5))).join("; ");
  return `la(${spell(acceleration.some(Boolean) ? acceleration : WEIGHTLESS)})&lg(0; 0; 0; ${spell(rotation)})`;
}

export const buttonsCell = buttonSpeller(TSV_BUTTONS, "&");
/** Raw rotation needs it. */
export const INDEPENDENT_GYRO = "$independent_gyro = true";

/** Columns: length, buttons, left stick, right stick, motion. */
export function writeTsvTas(plan: Plan & SwitchPlan): WrittenScript {
  const { frames } = plan;
  const gestures = gesturesByFrame(plan);
  const text = new TextBuilder();
  const same = (a: number, b: number): boolean => sameInput(frames, a, b) && gestures.get(a) === gestures.get(b);
  const addRow = (frame: number, count: number): void => {
    const sticks = `${stickCell("ls", frames.leftStick, frame)}\t${stickCell("rs", frames.rightStick, frame)}`;
    const motion = gestures.get(frame)?.name ?? rawMotionCell(frames.motion, frame);
    text.add(`${count}\t${buttonsCell(frames.buttons[frame])}\t${sticks}\t${motion}`.trimEnd());
  };

  if (movingFrames(plan).length > gestures.size) text.add(INDEPENDENT_GYRO);
  writeInterleaved(text, frames.length, commentInterludes(plan, "//"), (from, to) =>
    forEachSpan(from, to, same, addRow),
  );
  return {
    data: text.finish(),
    losses: [
      ...systemButtonLosses(plan, "TSV-TAS"),
      ...annotationLosses(plan, "TSV-TAS", true),
      ...stickByteLosses(plan, "TSV-TAS"),
    ],
  };
}
