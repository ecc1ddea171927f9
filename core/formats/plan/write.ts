import { consoleOf } from "../../consoles/index.ts";
import type { Plan } from "../../games/index.ts";
import { gameOf } from "../../games/index.ts";
import { expectationText } from "../../plan/expectations.ts";
import { placeText } from "../../plan/labels.ts";
import type { WrittenScript } from "../format.ts";
import { TextBuilder } from "../lines.ts";
import { gesturesByFrame } from "../losses.ts";
import { commentInterludes, forEachSpan, type SameFrames, sameInput, writeInterleaved } from "../spans.ts";
import { dialectOf, PLAN_HEADER, settingLines } from "./dialect.ts";
import { spellPath } from "./files.ts";
import { movieLines } from "./movie-lines.ts";
import { bestRounding, inputSpeller, spellsAngles } from "./spell-frames.ts";
import { waitLine, waitWords } from "./wait-line.ts";

const LONGEST_BODY = 16;
/** `repeat` and `end`. */
const EXTRA_LINES = 2;

interface Repeat {
  lines: number;
  times: number;
}

/** The repeat from line `first` that saves the most lines, if any saves one. */
function bestRepeat(first: number, lineCount: number, same: (a: number, b: number) => boolean): Repeat | undefined {
  let best: Repeat | undefined;
  let mostSaved = EXTRA_LINES;
  for (let lines = 2; lines <= LONGEST_BODY; lines++) {
    let end = first + lines;
    while (end < lineCount && same(end - lines, end)) end++;
    const times = Math.floor((end - first) / lines);
    if ((times - 1) * lines <= mostSaved) continue;
    mostSaved = (times - 1) * lines;
    best = { lines, times };
    // A longer body would only be this one several times over.
    if (mostSaved > 2 * LONGEST_BODY) break;
  }
  return best;
}

/** Adds a line for each span of the frames from `from` up to `to`, in repeats where those save lines. */
export function addSpanLines(
  from: number,
  to: number,
  same: SameFrames,
  inputsOf: (frame: number) => string,
  add: (line: string) => void,
): void {
  const starts: number[] = [];
  forEachSpan(from, to, same, (start) => starts.push(start));
  const count = (span: number): number => (starts[span + 1] ?? to) - starts[span];
  const lineOf = (span: number): string => `${count(span)}${inputsOf(starts[span]) || " wait"}`;
  const sameSpans = (a: number, b: number): boolean => same(starts[a], starts[b]) && count(a) === count(b);
  for (let span = 0; span < starts.length; ) {
    const repeat = bestRepeat(span, starts.length, sameSpans);
    if (repeat) {
      add(`repeat ${repeat.times}`);
      for (let line = 0; line < repeat.lines; line++) add(`  ${lineOf(span + line)}`);
      add("end");
      span += repeat.lines * repeat.times;
    } else add(lineOf(span++));
  }
}

export function writePlan(plan: Plan): WrittenScript {
  const console = consoleOf(plan);
  const frames = console.widen(plan.frames);
  const gestures = gesturesByFrame({ frames, shakes: plan.shakes });
  const rounding = spellsAngles(console) && !frames.stickBytes ? bestRounding(frames) : "nearest";
  const spell = inputSpeller(frames, gestures, dialectOf(plan.console, plan.game, rounding));
  const same = (a: number, b: number): boolean => sameInput(frames, a, b) && gestures.get(a) === gestures.get(b);
  const text = new TextBuilder();

  const inputsOf = (frame: number): string =>
    spell.buttons(frames.buttons[frame]) +
    spell.motion(frame) +
    spell.stick("leftStick", frame) +
    spell.stick("rightStick", frame);
  const { waits = [] } = plan;
  let nextWait = 0;
  const addFrames = (first: number, to: number): void => {
    for (let from = first; from < to; ) {
      const end = Math.min(to, waits[nextWait]?.frame ?? to);
      addSpanLines(from, end, same, inputsOf, (line) => text.add(line));
      if (end < to) text.add(waitLine(waitWords(waits[nextWait++], console), inputsOf(end)));
      from = end + 1;
    }
  };

  text.add(PLAN_HEADER);
  for (const line of settingLines(plan.console, plan.game)) text.add(line);
  if (plan.sceneFile) text.add(`scene ${spellPath(plan.sceneFile)}`);
  for (const line of movieLines(plan)) text.add(line);
  if (rounding === "down") text.add("rounding down");
  text.add("");
  const gameLines = gameOf(plan).planWords.linesOf(plan);
  const labelLines = (plan.labels ?? []).map(({ name, frame }) => ({ frame, text: `label ${name}` }));
  writeInterleaved(text, frames.length, [...commentInterludes(plan, "#"), ...labelLines, ...gameLines], addFrames);
  if (plan.expectations.length > 0) text.add("");
  const labelled = new Map(plan.labels?.map(({ name, frame }) => [name, Math.min(frame, frames.length)]));
  for (const expectation of plan.expectations) {
    const { label = "", frame } = expectation;
    const base = labelled.get(label);
    const place = placeText(base === undefined ? frame : { label, offset: frame - base });
    text.add(`expect ${expectationText(expectation, place)}`);
  }
  return { data: text.finish(), losses: [] };
}
