import type { MotionVector } from "../../consoles/switch/motion.ts";
import type { Plan } from "../../games/index.ts";
import type { SwitchPlan } from "../../plan/plan.ts";
import { type Polar, roundPolar } from "../angles.ts";
import type { WrittenScript } from "../format.ts";
import { handOfSample, STILL_HAND } from "../hands.ts";
import { TextBuilder } from "../lines.ts";
import { gesturesByFrame, movingFrames, sixteenBitLosses } from "../losses.ts";
import { buttonSpeller, commentInterludes, forEachSpan, longestOf, sameInput, writeInterleaved } from "../spans.ts";
import { TSV_BUTTONS, tsvStick } from "./vocabulary.ts";

export function polarCell(name: string, { radius, degrees }: Polar): string {
  return radius === 1 ? `${name}(${degrees})` : `${name}(${radius}; ${degrees})`;
}

/** `turned` says that `$ls_offset` would turn an angle. */
export function stickCell(name: string, sticks: Int16Array, frame: number, turned = false): string {
  const x = sticks[2 * frame];
  const y = sticks[2 * frame + 1];
  if (x === 0 && y === 0) return "";
  const polar = !turned && roundPolar(x, y, ({ radius, degrees }) => tsvStick(radius, degrees));
  return polar ? polarCell(name, polar) : `${name}x(${x}; ${y})`;
}

export function rawMotionCell(motion: Int16Array | undefined, frame: number): string {
  const hand = handOfSample(motion, frame);
  if (hand === STILL_HAND) return "";
  const spell = (vector: MotionVector): string => vector.map((part) => Number(part.toFixed(5))).join("; ");
  return `la(${spell(hand.acceleration)})&lg(0; 0; 0; ${spell(hand.rotation)})`;
}

export const buttonsCell = buttonSpeller(TSV_BUTTONS, "&");
/** Raw rotation needs it. */
export const INDEPENDENT_GYRO = "$independent_gyro = true";

/** Columns: length, and for each player buttons, left stick, right stick and motion. */
export function writeTsvTas(plans: readonly (Plan & SwitchPlan)[]): WrittenScript {
  const players = plans.map((plan) => ({ frames: plan.frames, gestures: gesturesByFrame(plan) }));
  const text = new TextBuilder();
  const same = (a: number, b: number): boolean =>
    players.every(({ frames, gestures }) => sameInput(frames, a, b) && gestures.get(a) === gestures.get(b));
  const cellsOf = ({ frames, gestures }: (typeof players)[number], frame: number): string => {
    if (frame >= frames.length) return "\t\t\t";
    const sticks = `${stickCell("ls", frames.leftStick, frame)}\t${stickCell("rs", frames.rightStick, frame)}`;
    const motion = gestures.get(frame)?.name ?? rawMotionCell(frames.motion, frame);
    return `${buttonsCell(frames.buttons[frame])}\t${sticks}\t${motion}`;
  };
  const addRow = (frame: number, count: number): void => {
    const second = players[1] ? cellsOf(players[1], frame).replace(/[^\t&]+/g, "c$&") : "";
    text.add(`${count}\t${cellsOf(players[0], frame)}\t${second}`.trimEnd());
  };

  if (players.length > 1) text.add("$is2p = true");
  if (plans.some((plan, at) => movingFrames(plan).length > players[at].gestures.size)) text.add(INDEPENDENT_GYRO);
  writeInterleaved(text, longestOf(plans), commentInterludes(plans[0], "//"), (from, to) =>
    forEachSpan(from, to, same, addRow),
  );
  return { data: text.finish(), losses: sixteenBitLosses(plans, "TSV-TAS", true) };
}
