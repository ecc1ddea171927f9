import { DEFAULT_PROFILES, stickOfBytes, writtenBytes } from "../../consoles/switch/profiles.ts";
import type { Plan } from "../../games/index.ts";
import type { StickName, SwitchFrames } from "../../plan/frames.ts";
import { STICK_BYTE_CENTRE as CENTRE } from "../../plan/frames.ts";
import type { SwitchPlan } from "../../plan/plan.ts";
import type { WrittenScript } from "../format.ts";
import { TextBuilder } from "../lines.ts";
import { annotationLosses, lossOn, movingFrames } from "../losses.ts";
import { buttonSpeller, commentInterludes, forEachSpan, sameInput, writeInterleaved } from "../spans.ts";
import { SWICC_BUTTONS } from "./read.ts";

const keyOf = (x: number, y: number): number => (x << 16) | (y & 0xffff);

/** The bytes that give each game value exactly, even those in the square's corners, which the profile never sends. */
function exactBytes(): Map<number, number> {
  const exact = new Map<number, number>();
  const keyOfPair = (pair: number): number => keyOf(...stickOfBytes(pair >> 8, pair & 0xff));
  for (let pair = 0; pair <= 0xffff; pair++) {
    const key = keyOfPair(pair);
    const usual = exact.has(key) ? pairOf(key >> 16, (key << 16) >> 16) : pair;
    exact.set(key, keyOfPair(usual) === key ? usual : pair);
  }
  return exact;
}

let exactPairs: Map<number, number> | undefined;

function exactPair(x: number, y: number): number | undefined {
  exactPairs ??= exactBytes();
  return exactPairs.get(keyOf(x, y));
}

function pairOf(x: number, y: number): number {
  const steps = DEFAULT_PROFILES[8].toPad(x, y);
  return ((CENTRE + steps[0]) << 8) | (CENTRE - steps[1]);
}

export const ROUNDED = `SwiCC has 8-bit sticks, so values are rounded by the profile ${DEFAULT_PROFILES[8].name}`;
export const NO_MOTION = "SwiCC has no motion, so shakes are left out";

/** Each stick's x, y pairs of bytes for the frames from `from` up to `to`, and the frames that no bytes give exactly. */
export function padBytes(
  frames: SwitchFrames,
  from: number,
  to: number,
): Record<StickName, Int16Array> & { rounded: number[] } {
  const rounded: number[] = [];
  const toBytes = (stick: StickName): Int16Array => {
    const sticks = frames[stick];
    const bytes = new Int16Array(sticks.length);
    for (let at = 2 * from; at < 2 * to; at += 2) {
      const written = writtenBytes(frames, stick, at / 2);
      const known = written ? (written[0] << 8) | written[1] : exactPair(sticks[at], sticks[at + 1]);
      if (known === undefined) rounded.push(at / 2);
      const pair = known ?? pairOf(sticks[at], sticks[at + 1]);
      bytes[at] = pair >> 8;
      bytes[at + 1] = pair & 0xff;
    }
    return bytes;
  };
  return { leftStick: toBytes("leftStick"), rightStick: toBytes("rightStick"), rounded };
}

const spellButtons = buttonSpeller(SWICC_BUTTONS, " ");

/** The sticks of `sent` are bytes. */
export function spellSpan(sent: SwitchFrames, frame: number, count: number): string {
  const { buttons, leftStick: left, rightStick: right } = sent;
  const x = 2 * frame;
  return `{${spellButtons(buttons[frame])}} (${left[x]} ${left[x + 1]} ${right[x]} ${right[x + 1]}) ${count}`;
}

export function writeSwicc(plan: Plan & SwitchPlan): WrittenScript {
  const { length, buttons } = plan.frames;
  const { rounded, ...sticks } = padBytes(plan.frames, 0, length);
  const sent = { length, buttons, ...sticks };
  const text = new TextBuilder();
  const addSpan = (frame: number, count: number): void => text.add(spellSpan(sent, frame, count));
  writeInterleaved(text, length, commentInterludes(plan, ";"), (from, to) =>
    forEachSpan(from, to, (a, b) => sameInput(sent, a, b), addSpan),
  );

  const losses = [
    ...lossOn(rounded, ROUNDED),
    ...lossOn(movingFrames(plan), NO_MOTION),
    ...annotationLosses(plan, "SwiCC", true),
  ];
  return { data: text.finish(), losses };
}
