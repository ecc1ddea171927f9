import { stickOfBytes } from "../../consoles/switch/profiles.ts";
import type { Plan } from "../../games/index.ts";
import { STICK_BYTE_CENTRE, STICK_BYTE_OFFSETS, type SwitchFrames } from "../../plan/frames.ts";
import type { SwitchPlan } from "../../plan/plan.ts";
import type { EditJob, Editor, LinePatch, Splice, TextEdit } from "../edit/editor.ts";
import { buttonsWithShakeKeys, dropMotion } from "../edit/fit.ts";
import type { ScriptOptions } from "../format.ts";
import { lossOn } from "../losses.ts";
import { forEachSpan, sameInput } from "../spans.ts";
import { NO_MOTION, padBytes, ROUNDED, spellSpan } from "./write.ts";

type Edited = Plan & SwitchPlan;

/** What comes before a line's count, the count, and its comment with the space before it. */
const PARTS = /^([^;]*?)(\d*)(\s*(?:;.*)?)$/s;

/** The frames as lines give them: bytes in place of game values, and keys in place of shakes. */
function asSent(plan: SwitchPlan): SwitchFrames {
  const { length, stickBytes } = plan.frames;
  const [leftStick, rightStick] = Object.values(STICK_BYTE_OFFSETS).map((offset) =>
    new Int16Array(2 * length).map((_, at) => stickBytes?.[4 * (at >> 1) + offset + (at & 1)] ?? STICK_BYTE_CENTRE),
  );
  return { length, buttons: buttonsWithShakeKeys(plan), leftStick, rightStick };
}

function patchesFor({ text, frameLines, after, splices }: EditJob<Edited>): LinePatch[] {
  const written = text.split("\n");
  const sent = asSent(after);
  const { from: shiftFrom, to: shiftTo, newTo } = splices.at(-1) as Splice;
  const isNew = new Uint8Array(after.frames.length);
  const touched = new Set<number>();
  for (const splice of splices) {
    isNew.fill(1, splice.from, splice.newTo);
    for (let frame = splice.from; frame < splice.to; frame++) touched.add(frame);
  }
  const linesFor = (from: number, to: number, kept = (_count: number): string => ""): string[] => {
    const lines: string[] = [];
    const add = (start: number, count: number): void => {
      const isKept = isNew.subarray(start, start + count).includes(0);
      lines.push(isKept ? kept(count) : spellSpan(sent, start, count));
    };
    forEachSpan(from, to, (a, b) => sameInput(sent, a, b), add);
    return lines;
  };

  const inserts = shiftFrom === shiftTo;
  const cutsLine = inserts && shiftFrom > 0 && frameLines[shiftFrom - 1] === frameLines[shiftFrom];
  if (cutsLine) touched.add(shiftFrom);
  const patches: LinePatch[] = [];
  for (const frame of touched) {
    const line = frameLines[frame];
    if (patches.at(-1)?.line === line) continue;
    let [from, to] = [frame, frame + 1];
    while (frameLines[from - 1] === line) from--;
    while (frameLines[to] === line) to++;
    const moved = (old: number): number =>
      old <= shiftFrom || newTo === shiftTo ? old : newTo + Math.max(0, old - shiftTo);
    const [, inputs, , comment] = PARTS.exec(written[line - 1]) as RegExpExecArray;
    const gap = /\S$/.test(inputs) ? " " : "";
    const insert = linesFor(moved(from), moved(to), (count) => `${inputs}${gap}${count}`);
    if (comment.includes(";")) insert[0] = insert.length > 0 ? insert[0] + comment : comment.trimStart();
    patches.push({ line, remove: 1, insert });
  }
  if (inserts && !cutsLine) {
    const lineCount = written.length - Number(text.endsWith("\n"));
    const isAtEnd = shiftFrom === frameLines.length;
    const line = isAtEnd ? lineCount + 1 : shiftFrom === 0 ? frameLines[0] : frameLines[shiftFrom - 1] + 1;
    patches.push({ line, remove: 0, insert: linesFor(shiftFrom, newTo) });
  }
  return patches;
}

export const swiccEditor: Editor<ScriptOptions, Edited> = {
  fit(after, from, to, { shakeKeys }): string[] {
    const { frames } = after;
    const { leftStick, rightStick, rounded } = padBytes(frames, from, to);
    frames.stickBytes ??= new Uint8Array(4 * frames.length).fill(STICK_BYTE_CENTRE);
    for (const [stick, bytes] of [
      ["leftStick", leftStick],
      ["rightStick", rightStick],
    ] as const)
      for (let frame = from; frame < to; frame++) {
        const pair = [bytes[2 * frame], bytes[2 * frame + 1]] as const;
        frames.stickBytes.set(pair, 4 * frame + STICK_BYTE_OFFSETS[stick]);
        frames[stick].set(stickOfBytes(...pair), 2 * frame);
      }
    return [...lossOn(rounded, ROUNDED), ...lossOn(dropMotion(after, shakeKeys === "motion"), NO_MOTION)];
  },
  *edit(job): Generator<TextEdit> {
    yield { patches: patchesFor(job), notices: [] };
  },
};
