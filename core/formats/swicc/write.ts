import { DEFAULT_PROFILES, stickOfBytes, writtenBytes } from "../../consoles/switch/profiles.ts";
import type { Plan } from "../../games/index.ts";
import type { StickName } from "../../plan/frames.ts";
import { STICK_BYTE_CENTRE as CENTRE } from "../../plan/frames.ts";
import type { SwitchPlan } from "../../plan/plan.ts";
import type { WrittenScript } from "../format.ts";
import { TextBuilder } from "../lines.ts";
import { annotationLosses, lossOn, movingFrames } from "../losses.ts";
import { buttonSpeller, commentInterludes, forEachSpan, sameInput, writeInterleaved } from "../spans.ts";
import { SWICC_BUTTONS } from "./vocabulary.ts";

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

function pairOf(x: number, y: number): number {
  const steps = DEFAULT_PROFILES[8].toPad(x, y);
  return ((CENTRE + steps[0]) << 8) | (CENTRE - steps[1]);
}

export function writeSwicc(plan: Plan & SwitchPlan): WrittenScript {
  const { length, buttons } = plan.frames;
  const exact = exactBytes();
  const rounded = new Set<number>();
  const toBytes = (stick: StickName): Int16Array => {
    const sticks = plan.frames[stick];
    const bytes = new Int16Array(sticks.length);
    for (let at = 0; at < sticks.length; at += 2) {
      const written = writtenBytes(plan.frames, stick, at / 2);
      const known = written ? (written[0] << 8) | written[1] : exact.get(keyOf(sticks[at], sticks[at + 1]));
      if (known === undefined) rounded.add(at / 2);
      const pair = known ?? pairOf(sticks[at], sticks[at + 1]);
      bytes[at] = pair >> 8;
      bytes[at + 1] = pair & 0xff;
    }
    return bytes;
  };
  const [left, right] = [toBytes("leftStick"), toBytes("rightStick")];
  const sent = { length, buttons, leftStick: left, rightStick: right };

  const spell = buttonSpeller(SWICC_BUTTONS, " ");
  const text = new TextBuilder();
  const addSpan = (frame: number, count: number): void => {
    const x = 2 * frame;
    text.add(`{${spell(buttons[frame])}} (${left[x]} ${left[x + 1]} ${right[x]} ${right[x + 1]}) ${count}`);
  };
  writeInterleaved(text, length, commentInterludes(plan, ";"), (from, to) =>
    forEachSpan(from, to, (a, b) => sameInput(sent, a, b), addSpan),
  );

  const losses = [
    ...lossOn([...rounded], `SwiCC has 8-bit sticks, so values are rounded by the profile ${DEFAULT_PROFILES[8].name}`),
    ...lossOn(movingFrames(plan), "SwiCC has no motion, so shakes are left out"),
    ...annotationLosses(plan, "SwiCC", true),
  ];
  return { data: text.finish(), losses };
}
