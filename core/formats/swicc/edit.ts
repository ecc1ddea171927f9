import { DEFAULT_PROFILES, sticksOfBytes } from "../../consoles/switch/profiles.ts";
import type { Plan } from "../../games/index.ts";
import { STICK_BYTE_CENTRE, STICK_BYTE_OFFSETS, type StickName, type SwitchFrames } from "../../plan/frames.ts";
import type { SwitchPlan } from "../../plan/plan.ts";
import {
  addPatch,
  type EditJob,
  type Editor,
  type LinePatch,
  movedFrame,
  type SpelledPatch,
  type Splice,
  type TextEdit,
} from "../edit/editor.ts";
import { buttonsWithShakeKeys, dropMotion } from "../edit/fit.ts";
import type { ScriptOptions } from "../format.ts";
import { TextLines } from "../lines.ts";
import { lossOn } from "../losses.ts";
import { forEachSpan, sameInput } from "../spans.ts";
import { NO_MOTION, padBytes, ROUNDED, spellSpan } from "./write.ts";

type Edited = Plan & SwitchPlan;

/** What comes before a line's count, the count, and its comment with the space before it. */
const PARTS = /^([^;]*?)(\d*)(\s*(?:;.*)?)$/s;

/** The frames as lines give them: bytes in place of game values, and keys in place of shakes. */
function asSent(plan: SwitchPlan): SwitchFrames {
  const { length, stickBytes } = plan.frames;
  const [leftStick, rightStick] = Object.values(STICK_BYTE_OFFSETS).map((offset) => {
    const bytes = new Int16Array(2 * length).fill(STICK_BYTE_CENTRE);
    for (let at = 0; stickBytes && at < bytes.length; at++) bytes[at] = stickBytes[4 * (at >> 1) + offset + (at & 1)];
    return bytes;
  });
  return { length, buttons: buttonsWithShakeKeys(plan), leftStick, rightStick };
}

function patchesFor({ text, frameLines, after, splices }: EditJob<Edited>): LinePatch[] {
  const written = new TextLines(text);
  const sent = asSent(after);
  const shift = splices.at(-1) as Splice;
  const isNew = new Uint8Array(after.frames.length);
  const isTouched = new Uint8Array(frameLines.length);
  for (const { from, to, newTo } of splices) {
    isNew.fill(1, from, newTo);
    isTouched.fill(1, from, to);
  }
  const same = (a: number, b: number): boolean => sameInput(sent, a, b);
  /** Spans that hold an old frame keep the inputs as `old` spells them. */
  const linesFor = (from: number, to: number, old = ""): string[] => {
    const lines: string[] = [];
    forEachSpan(from, to, same, (start, count) => {
      let frame = start;
      while (frame < start + count && isNew[frame]) frame++;
      if (frame === start + count) lines.push(spellSpan(sent, start, count));
      else lines.push(`${old.replace(PARTS, "$1").replace(/\S$/, "$& ")}${count}`);
    });
    return lines;
  };
  const boundary = (old: number): number =>
    old === shift.from || shift.newTo === shift.to ? old : movedFrame(old, shift);

  const inserts = shift.from === shift.to;
  const cutsLine = inserts && shift.from > 0 && frameLines[shift.from - 1] === frameLines[shift.from];
  if (cutsLine) isTouched[shift.from] = 1;
  const patches: SpelledPatch[] = [];
  for (let from = isTouched.indexOf(1), to = 0; from >= 0; from = isTouched.indexOf(1, to)) {
    const line = frameLines[from];
    to = from + 1;
    while (frameLines[from - 1] === line) from--;
    while (frameLines[to] === line) to++;
    const old = written.at(line);
    const insert = linesFor(boundary(from), boundary(to), old);
    const comment = old.includes(";") && old.replace(PARTS, "$3");
    if (comment) insert[0] = insert.length > 0 ? insert[0] + comment : comment.trimStart();
    addPatch(patches, line, 1, insert);
  }
  if (inserts && !cutsLine) {
    const { from, newTo } = shift;
    const line = from === frameLines.length ? written.count + 1 : from === 0 ? frameLines[0] : frameLines[from - 1] + 1;
    patches.push({ line, remove: 0, insert: linesFor(from, newTo) });
  }
  return patches;
}

function setStickBytes(frames: SwitchFrames, stick: StickName, bytes: Int16Array, from: number, to: number): void {
  frames.stickBytes ??= new Uint8Array(4 * frames.length).fill(STICK_BYTE_CENTRE);
  const { stickBytes, [stick]: values } = frames;
  const offset = STICK_BYTE_OFFSETS[stick];
  for (let at = 2 * from; at < 2 * to; at++) stickBytes[4 * (at >> 1) + offset + (at & 1)] = bytes[at];
  values.set(sticksOfBytes(bytes.subarray(2 * from, 2 * to), DEFAULT_PROFILES[8]), 2 * from);
}

export const swiccEditor: Editor<ScriptOptions, Edited> = {
  fit(after, from, to, { shakeKeys }): string[] {
    const { frames } = after;
    const { leftStick, rightStick, rounded } = padBytes(frames, from, to);
    setStickBytes(frames, "leftStick", leftStick, from, to);
    setStickBytes(frames, "rightStick", rightStick, from, to);
    return [...lossOn(rounded, ROUNDED), ...lossOn(dropMotion(after, shakeKeys === "motion"), NO_MOTION)];
  },
  *edit(job): Generator<TextEdit> {
    yield { patches: patchesFor(job), notices: [] };
  },
};
