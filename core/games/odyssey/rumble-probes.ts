// Probes that the game answers by rumble. Each answer, yes or no, is a rumble of its own, so silence decides nothing.

import { SwitchButton } from "../../consoles/switch/buttons.ts";
import { excerpt, neutralSwitchFrames, type SwitchFrames } from "../../plan/frames.ts";
import { isAlike, isAsStrong, JITTER_FRAMES } from "../../verify/rumble/events.ts";
import type { Heard, Listener, RumbleProbes } from "../probes.ts";
import { HELD_FRAMES, SPIN_PROBES } from "./probes.ts";
import { MENU_ROWS, rowPitch } from "./rumble-model.ts";

/** The game cannot miss a press this long. */
const PRESS_FRAMES = 3;
/** Enough for a board to get in step. A probe needs no more, since each begins with input that only sets it up. */
const LEAD_IN_FRAMES = 6;

function press(frames: SwitchFrames, button: number, at: number, length = PRESS_FRAMES): SwitchFrames {
  frames.buttons.fill(button, at, at + length);
  return frames;
}

/** Frames before a pounding probe's end. The stick is let go at the jump. */
const JUMP_AT = 46;
const POUND_AT = 38;
/** A spin pound drops at once, and a ground pound hangs for about 24 frames first. */
const STALL = { least: 15, most: 40 };

function jump(frames: SwitchFrames, end = frames.length): SwitchFrames {
  return press(frames, SwitchButton.b, end - JUMP_AT, JUMP_AT - POUND_AT);
}

function pound(frames: SwitchFrames, end = frames.length): SwitchFrames {
  return press(jump(frames, end), SwitchButton.zl, end - POUND_AT);
}

/** The stick's turn, with half of its closing hold, and then a jump and a pound. `spare` neutral frames follow. */
function thenPound(turn: SwitchFrames, spare = 0): SwitchFrames {
  const held = turn.length - HELD_FRAMES / 2;
  return pound(excerpt(excerpt(turn, 0, held), 0, held + JUMP_AT + spare), held + JUMP_AT);
}

/** From the first control's spin pound to its ground pound. */
const SECOND_POUND_FRAMES = 64;

function learnLandings(heard: readonly Heard[]): Listener | undefined {
  const spins = heard
    .map((each) => ({ ...each, frame: each.frame + SECOND_POUND_FRAMES }))
    .filter(({ frame }) => frame >= -POUND_AT && frame < -STALL.least);
  const [landings] = spins
    .flatMap((spin) => heard.map((plain) => [spin, plain]))
    .filter(([spin, plain]) => plain.frame - spin.frame >= STALL.least && plain.frame - spin.frame <= STALL.most)
    .sort((a, b) => b[0].strength * b[1].strength - a[0].strength * a[1].strength);
  if (!landings) return undefined;
  const found = (later: readonly Heard[]): boolean[] =>
    landings.map((landing) =>
      later.some((each) => Math.abs(each.frame - landing.frame) <= JITTER_FRAMES && isAlike(each, landing)),
    );
  return {
    answer(later: readonly Heard[]): boolean | undefined {
      const [spun, stalled] = found(later);
      return spun === stalled ? undefined : spun;
    },
    recognises: (later) => found(later).includes(true),
  };
}

/** Spin, jump, pound: when Mario lands tells whether he spun. */
export function poundProbes(): RumbleProbes {
  return {
    leadInFrames: LEAD_IN_FRAMES,
    control: () => thenPound(SPIN_PROBES.control()),
    timing: (index) => thenPound(SPIN_PROBES.timing(index)),
    successesIn: SPIN_PROBES.successesIn,
    rumbling: {
      frames: pound(thenPound(SPIN_PROBES.control(), SECOND_POUND_FRAMES)),
      text: "a spin pound and a ground pound",
    },
    // Mario has to get up from the pound before it.
    silent: { frames: jump(neutralSwitchFrames(JUMP_AT + HELD_FRAMES)), text: "a plain jump" },
    learn: learnLandings,
  };
}

/** Slow taps are this far apart, so that each one's pulse comes before the next tap. */
const SLOW_FRAMES = 10;
/** They outlast the twelve frames in which 8 ms polls pass through every phase. A skipped frame costs one of them. */
const QUICK_TAPS = 7;
/** Frames before a menu probe's end. Each slow tap has a twin, in case its pulse is lost. */
const TAPS = { before: [64, 54], quick: 44, after: [20, 10] };
const CONTROL_TAPS = Array.from({ length: MENU_ROWS + 2 }, (_, index) => (MENU_ROWS + 2 - index) * SLOW_FRAMES);
/** Half the least step from one row's pitch to the next, in octaves. */
const ROW_OCTAVES = 0.05;
/** For the menu to open or close. */
const MENU_FRAMES = 60;

function taps(slow: readonly number[]): SwitchFrames {
  const frames = neutralSwitchFrames(slow[0]);
  for (const before of slow) press(frames, SwitchButton.down, frames.length - before);
  return frames;
}

function menuProbe(count: number, apart: number): SwitchFrames {
  const frames = taps([...TAPS.before, ...TAPS.after]);
  for (let tap = 0; tap < count; tap++)
    press(frames, SwitchButton.down, frames.length - TAPS.quick + tap * apart, apart >> 1);
  return frames;
}

/** The row whose pulse that is, or -1. `last` is the last row's pulse. */
function rowOf(pulse: Heard, last: Heard): number {
  const isRow = (_: unknown, row: number): boolean =>
    Math.abs(Math.log2(pulse.pitchHz / last.pitchHz / rowPitch(row))) < ROW_OCTAVES;
  return isAsStrong(pulse, last) ? Array.from({ length: MENU_ROWS }).findIndex(isRow) : -1;
}

/** By each pulse after those taps, the row on which the cursor was before the first. */
function startingRows(heard: readonly Heard[], slow: readonly number[], last: Heard): number[] {
  return slow.flatMap((before, tap) =>
    heard
      .filter(({ frame }) => frame + before > 0 && frame + before <= SLOW_FRAMES)
      .map((pulse) => rowOf(pulse, last))
      .flatMap((row) => (row < 0 ? [] : (row + (MENU_ROWS - 1) * (tap + 1)) % MENU_ROWS)),
  );
}

const agreed = (rows: readonly number[]): number | undefined =>
  rows.every((row) => row === rows[0]) ? rows[0] : undefined;

function learnRows(heard: readonly Heard[]): Listener | undefined {
  const [best] = heard
    .map((last) => ({ last, rows: startingRows(heard, CONTROL_TAPS, last) }))
    .filter(({ rows }) => rows.length >= MENU_ROWS && agreed(rows) !== undefined)
    .sort((a, b) => b.rows.length - a.rows.length || a.last.pitchHz - b.last.pitchHz);
  if (!best) return undefined;
  return {
    answer(later: readonly Heard[]): boolean | undefined {
      const [before, after] = [TAPS.before, TAPS.after].map((slow) => agreed(startingRows(later, slow, best.last)));
      if (before === undefined || after === undefined) return undefined;
      return (before + TAPS.before.length + QUICK_TAPS) % MENU_ROWS === after;
    },
    recognises: (later) => later.some((pulse) => rowOf(pulse, best.last) >= 0),
  };
}

/** Taps down in the pause menu, whose cursor's pulse gives its row by its pitch. It never presses A. */
export function menuProbes(): RumbleProbes {
  const allTaps = TAPS.before.length + QUICK_TAPS + TAPS.after.length;
  return {
    leadInFrames: LEAD_IN_FRAMES,
    enter: press(neutralSwitchFrames(MENU_FRAMES), SwitchButton.plus, 0),
    // Where the menu never opened, plus would open it now.
    leave: press(neutralSwitchFrames(MENU_FRAMES), SwitchButton.b, 0),
    // The cursor wraps, so five taps fewer end on the same row.
    control: () => menuProbe(QUICK_TAPS - MENU_ROWS, 2 * PRESS_FRAMES),
    timing: () => menuProbe(QUICK_TAPS, 2),
    successesIn(_sticks: Int16Array, buttons: Uint32Array): number {
      const seen = buttons.filter((held, frame) => held & ~buttons[frame - 1] & SwitchButton.down).length;
      return Number((allTaps - seen) % MENU_ROWS === 0);
    },
    rumbling: { frames: taps(CONTROL_TAPS), text: "moving the pause menu's cursor" },
    silent: { frames: neutralSwitchFrames(3 * SLOW_FRAMES), text: "leaving it still" },
    learn: learnRows,
  };
}
