// Random edits, and what must hold after each, worked out apart from the editor's own check.

import fc from "fast-check";
import { expect } from "vitest";
import { editScript } from "../../../core/formats/edit/edit-script.ts";
import { textOf } from "../../../core/formats/lines.ts";
import { parseScript } from "../../../core/formats/read.ts";
import { planOf } from "./helpers.ts";

const NEUTRAL = "0 0,0 0,0 ";

function framesOf({ frames: { length, buttons, leftStick, rightStick, motion } }) {
  return Array.from({ length }, (_, at) => {
    const sample = motion?.subarray(6 * at, 6 * at + 6).join() ?? "";
    const moves = sample.replace(/^0,0,4096,0,0,0$/, "");
    return `${buttons[at]} ${leftStick.subarray(2 * at, 2 * at + 2)} ${rightStick.subarray(2 * at, 2 * at + 2)} ${moves}`;
  });
}

/** Lines of a plan that every Switch format holds exactly. */
const INPUTS = ["wait 1", "wait 3", "a", "2 y zl", "r", "stick 90", "2 stick 0", "b stick 180"];

export const edits = (inputs = []) =>
  fc.record({
    at: fc.nat(1000),
    remove: fc.oneof(fc.constant(0), fc.nat(6), fc.nat(40)),
    lines: fc.array(fc.constantFrom(...INPUTS, ...inputs), { maxLength: 4 }),
    kind: fc.constantFrom("splice", "splice", "replace", "stick", "append"),
  });

async function changeOf({ at, remove, lines, kind }, plan) {
  const { length } = plan.frames;
  let insert = await planOf(`framestick 1\n${lines.join("\n")}`);
  if (kind === "append") return { at: length, remove: 0, insert };
  const from = Math.floor((at / 1001) * length);
  if (kind === "splice") return { at: from, remove: Math.min(remove, length - from - (from === 0 ? 2 : 0)), insert };
  if (kind === "replace") return { at: from, remove: Math.min(insert.frames.length, length - from), insert };
  const leftStick = plan.frames.leftStick.slice();
  leftStick.set(insert.frames.leftStick.subarray(0, 2 * (length - from)), 2 * from);
  insert = { ...plan, frames: { ...plan.frames, leftStick } };
  return { at: 0, remove: length, insert };
}

const linesOf = (content) => textOf(content).split(/(?<=\n)/);
const words = ({ comments }) => comments.flatMap(({ text }) => text.split(" ")).filter(Boolean);

/** Makes the edit, and checks the frames of both players, the comments, and that other lines stay. */
export async function checkEdit(content, edit, options = {}) {
  const script = await parseScript(content, "script", options);
  const change = await changeOf(edit, script.plan);
  const { at, remove, insert } = change;
  const edited = await editScript(script, change);
  const reread = await parseScript(edited.data, "script", options);
  const before = framesOf(script.plan);
  expect(framesOf(reread.plan)).toEqual(before.toSpliced(at, remove, ...framesOf(insert)));
  expect(words(reread.plan)).toEqual(words(script.plan));

  const added = insert.frames.length - remove;
  if (script.players === 2) {
    const other = { ...options, player: options.player === 2 ? 1 : 2 };
    const due = framesOf(await planOf(content, other));
    const end = at + Math.min(remove, insert.frames.length);
    if (end < before.length) due.splice(end, Math.max(0, -added), ...Array(Math.max(0, added)).fill(NEUTRAL));
    const trimmed = (frames) => frames.slice(0, frames.findLastIndex((frame) => frame !== NEUTRAL) + 1);
    expect(trimmed(framesOf(await planOf(edited.data, other)))).toEqual(trimmed(due));
  }

  // With nothing expanded, only the lines of the changed frames may go. nx-TAS numbers its later frames anew.
  if (edited.notices.length > 0 || (script.format === "nx-tas" && added !== 0)) return edited;
  const after = framesOf(reread.plan);
  const touched = new Set(
    script.frameLines.filter((_, frame) =>
      added === 0 ? before[frame] !== after[frame] : frame >= at && frame < at + Math.max(1, remove),
    ),
  );
  const newLines = linesOf(edited.data);
  let next = 0;
  for (const [index, line] of linesOf(content).entries()) {
    if (touched.has(index + 1)) continue;
    next =
      newLines.findIndex((each, at) => at >= next && (line.endsWith("\n") ? each === line : each.startsWith(line))) + 1;
    expect(next, `line ${index + 1} stays`).toBeGreaterThan(0);
  }
  return edited;
}
