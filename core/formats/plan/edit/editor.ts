// Changes a plan in place. Its lines are carried out once more, and each that meets a changed frame is rewritten.

import { consoleOf } from "../../../consoles/index.ts";
import type { SwitchFrames } from "../../../plan/frames.ts";
import { placeText } from "../../../plan/labels.ts";
import { type Claim, NOW } from "../../../plan/parse-expectation.ts";
import { Words } from "../../../plan/words.ts";
import { listed } from "../../../wording.ts";
import { type EditJob, type Editor, movedFrame, type Splice, type TextEdit } from "../../edit/editor.ts";
import type { ScriptOptions } from "../../format.ts";
import { TextLines } from "../../lines.ts";
import type { Dialect } from "../dialect.ts";
import type { LineInputs } from "../inputs.ts";
import { outlineOf } from "../read.ts";
import type { Block, Line } from "../steps.ts";
import { parseStep, type Tap } from "../steps.ts";
import { Timeline } from "../timeline.ts";
import { waitLine } from "../wait-line.ts";
import { addRound, addUnchanged, type Output, patchesOf, type Rounds, splitRepeat, writtenOut } from "./blocks.ts";
import { CutLine } from "./cut-line.ts";
import { inPlaceOf, inputTexts, lineText } from "./line-text.ts";
import { NewFrames, type OwnSticks } from "./new-frames.ts";

const NOTICES = {
  repeat: "a repeat is split, and its rounds that change are written out",
  include: "an included file's lines are written out, since the edit is within them. The file itself is as it was",
  pattern: "a pattern is written out frame by frame",
  variable: "the frames that change are written as numbers, and no longer follow a variable",
  tap: "a tap is cut or moved to fit the new frames",
  hold: "a held button is released for the new frames",
  lostWait: "a wait is deleted with its frame",
  claim: "an expectation follows its frame, or the one before it if that is deleted",
  lostClaim: "an expectation is now a comment, since its frame and all before it are deleted",
};

const framesOf = ({ step, block }: Line): number =>
  block ? block.times * block.lines.reduce((sum, line) => sum + framesOf(line), 0) : (step?.frames ?? 0);

/** Where one changed line ends by holding a button again and the next starts by releasing it, neither is needed. */
function addChanged(changed: readonly Output[], outputs: Output[]): void {
  const last = outputs.at(-1);
  const undoes = typeof last === "string" && /^\s*hold /.test(last) && changed[0] === last.replace("hold", "release");
  if (undoes) outputs.pop();
  for (let index = Number(undoes); index < changed.length; index++) outputs.push(changed[index]);
}

class PlanEdit {
  private readonly frames: NewFrames;
  private readonly old: SwitchFrames;
  /** Only for what is held. */
  private readonly timeline = new Timeline();
  /** By the old frames. */
  private readonly isChanged: Uint8Array;
  private nextChanged = -1;
  /** The insertion or deletion, or else an empty one at the end. */
  private readonly shift: Splice;
  /** New frames past the last line's go at the end of the file. */
  private readonly appends: boolean;
  private isInsertionDue: boolean;
  private readonly labels: Map<string, number>;
  private readonly noted = new Map<keyof typeof NOTICES, Set<number>>();
  /** Within an included file, the line of the plan's own file that leads to it. */
  private includeLine?: number;
  /** The frame on which the next line started, and the one on which it now starts. */
  private oldNow = 0;
  private now = 0;

  constructor(
    private readonly job: EditJob,
    private readonly outline: Line[],
  ) {
    const { before, after, splices } = job;
    const { length } = before.frames;
    this.frames = new NewFrames(after);
    this.old = consoleOf(before).widen(before.frames);
    this.isChanged = new Uint8Array(length);
    for (const { from, to } of splices) this.isChanged.fill(1, from, to);
    this.shift = splices.find(({ to, newTo }) => to !== newTo) ?? { from: length, to: length, newTo: length };
    this.appends = this.shift.from >= outline.reduce((sum, line) => sum + framesOf(line), 0);
    this.isInsertionDue = this.shift.newTo > this.shift.to && !this.appends;
    this.labels = new Map(before.labels?.map(({ name, frame }) => [name, frame]));
  }

  result(): TextEdit {
    const { outline, job } = this;
    const outputs = this.visitAll(outline) ?? this.unchanged(outline);
    const last = outline.at(-1) as Line;
    addChanged(this.ending(last), outputs);
    return {
      patches: patchesOf(outputs, (last.block?.end ?? last).number),
      notices: [...this.noted].map(
        ([kind, lines]) => `${job.file}: on ${listed("line", [...lines])}, ${NOTICES[kind]}.`,
      ),
    };
  }

  private unchanged(lines: readonly Line[]): Output[] {
    const outputs: Output[] = [];
    for (const line of lines) addUnchanged(line, outputs);
    return outputs;
  }

  /** Undefined if the lines stay as they are, as for each `visit` below. */
  private visitAll(lines: readonly Line[]): Output[] | undefined {
    let outputs: Output[] | undefined;
    for (let index = 0; index < lines.length; index++) {
      const line = lines[index];
      const inserted = this.insertBefore(line);
      const changed = this.visit(line);
      if (inserted || changed) outputs ??= this.unchanged(lines.slice(0, index));
      if (!outputs) continue;
      if (inserted) addChanged(inserted, outputs);
      if (changed) addChanged(changed, outputs);
      else addUnchanged(line, outputs);
    }
    return outputs;
  }

  private visit(line: Line): Output[] | undefined {
    const { step, block } = line;
    if (block) return block.end ? this.visitRepeat(line, block as Required<Block>) : this.visitInclude(line, block);
    if (step?.plays) return this.visitFrames(line, step.plays, step.frames);
    if (step?.taps) return this.visitTap(line, step.taps);
    if (step?.claim) return this.visitClaim(line, step.claim);
    if (step?.changesHeld) step.addTo(this.timeline);
    return undefined;
  }

  /** Expectations stay with the frame before, other lines with the frame after, and what opens a plan stays there. */
  private insertBefore(line: Line): string[] | undefined {
    if (!this.isInsertionDue || this.oldNow !== this.shift.from) return undefined;
    const waits =
      this.oldNow === 0
        ? !line.step?.frames && !(line.block?.end && framesOf(line) > 0)
        : line.step?.claim || !line.text.trim();
    if (waits) return undefined;
    const { indent } = lineText(line.text);
    return this.insertion(line, line.dialectBefore ?? line.dialect).map((code) => indent + code);
  }

  private insertion(line: Line, dialect: Dialect, own?: OwnSticks): string[] {
    this.isInsertionDue = false;
    return this.spelled(this.shift.newTo, line, dialect, own);
  }

  /** Lines for the new frames from now up to `to`. */
  private spelled(to: number, line: Line, dialect: Dialect, own?: OwnSticks): string[] {
    const { lines, released } = this.frames.spell(this.now, to, this.timeline.held, dialect, own);
    this.now = to;
    if (!released) return lines;
    this.note("hold", line);
    return [`release${released}`, ...lines, `hold${released}`];
  }

  private visitFrames(line: Line, inputs: LineInputs, count: number): Output[] | undefined {
    const { isChanged, shift, oldNow: start } = this;
    const end = start + count;
    this.oldNow = end;
    if (this.nextChanged < start) {
      const found = isChanged.indexOf(1, start);
      this.nextChanged = found < 0 ? Infinity : found;
    }
    if (this.nextChanged >= end && !(this.isInsertionDue && shift.from < end)) {
      this.now += count;
      return undefined;
    }
    const { dialect } = line;
    const text = lineText(line.text);
    if (line.step?.waits) return inPlaceOf(text, this.changedWait(line, text.code, start));
    if (text.code.includes("$")) this.note("variable", line);
    if (this.keepsNothing(start, end)) return inPlaceOf(text, this.spelled(this.now + count, line, dialect));
    const own = line.step?.isUnread
      ? parseStep(new Words(text.code, this.job.file, line.number), dialect).plays
      : inputs;
    const cut = new CutLine(
      text.code,
      own as LineInputs,
      count,
      dialect,
      this.frames.speller(dialect),
      this.timeline.held,
    );
    let lastKept = end - 1;
    while (lastKept >= start && isChanged[lastKept]) lastKept--;
    const pieces: string[][] = [];
    for (let from = start, to = from + 1; from < end; from = to++) {
      if (this.isInsertionDue && from === shift.from) pieces.push(this.insertion(line, dialect, cut.sticks));
      while (to < end && isChanged[to] === isChanged[from] && to !== shift.from) to++;
      if (isChanged[from])
        pieces.push(this.spelled(this.moved(to - 1) + Number(!this.isDeleted(from)), line, dialect, cut.sticks));
      else {
        pieces.push(cut.stretch(from - start, to - start, this.now, to > lastKept));
        this.now += to - from;
      }
    }
    if (cut.isSpelledOut) this.note("pattern", line);
    return inPlaceOf(text, pieces.length === 1 ? pieces[0] : pieces.flat());
  }

  /** A wait stays on its frame, whatever that now holds. */
  private changedWait(line: Line, code: string, old: number): string[] {
    if (this.isDeleted(old)) {
      this.note("lostWait", line);
      return [];
    }
    const words = code.replace(/\s+with(?![\p{L}\p{N}_]).*$/iu, "");
    if (code.includes("$", words.length)) this.note("variable", line);
    return this.spelled(this.now + 1, line, line.dialect).map((each) =>
      each.startsWith("1 ") ? waitLine(words, each.slice(1).replace(/^ wait$/, "")) : each,
    );
  }

  /** Whether all of these old frames are replaced, by frames that have no use for their line's sticks. */
  private keepsNothing(start: number, end: number): boolean {
    const { old, shift } = this;
    if (end > shift.from) return false;
    for (let frame = start; frame < end; frame++)
      if (!this.isChanged[frame] || old.aims?.[frame] || this.frames.sharesTilt(old, frame)) return false;
    return true;
  }

  private visitTap(line: Line, { inputs, count, delay }: Tap): Output[] | undefined {
    const { frames, now } = this;
    const stretches: { from: number; to: number }[] = [];
    for (let old = this.oldNow + delay; old < this.oldNow + delay + count; old++) {
      const frame = this.moved(old);
      if (this.isChanged[old] && (this.isDeleted(old) || !frames.allowsTap(inputs, frame))) continue;
      frames.noteTap(inputs, frame);
      const last = stretches.at(-1);
      if (last?.to === frame) last.to++;
      else stretches.push({ from: frame, to: frame + 1 });
    }
    const [first] = stretches;
    if (count === 0 || (stretches.length === 1 && first.from === now + delay && first.to === first.from + count))
      return undefined;
    this.note("tap", line);
    const text = lineText(line.text);
    const { lead, inputs: texts } = inputTexts(text.code, line.dialect);
    const tap = [lead, ...texts.flatMap(({ word, text }) => (word === "for" || word === "after" ? [] : text))].join(
      " ",
    );
    const timed = ({ from, to }: (typeof stretches)[0]): string =>
      `${tap}${to - from > 1 ? ` for ${to - from}` : ""}${from > now ? ` after ${from - now}` : ""}`;
    return inPlaceOf(text, stretches.map(timed));
  }

  /** An expectation goes on speaking of the same frame. One about a frame that the plan lacked is left alone. */
  private visitClaim(line: Line, { place, when }: Claim): Output[] | undefined {
    const { label, offset } = typeof place === "number" ? { label: undefined, offset: place } : place;
    const labelled = this.labels.get(label ?? "") ?? 0;
    const staysBefore = labelled === this.shift.from && (labelled === 0 || this.appends);
    const [oldBase, base] =
      label === NOW ? [this.oldNow - 1, this.now - 1] : [labelled, staysBefore ? labelled : this.moved(labelled)];
    const old = oldBase + offset;
    const frame = this.moved(old) - Number(this.isDeleted(old));
    if ((frame === base + offset && frame >= 0) || old >= this.isChanged.length) return undefined;
    const text = lineText(line.text);
    this.note(frame < 0 ? "lostClaim" : "claim", line);
    if (frame < 0) return inPlaceOf(text, [`# ${text.code}`]);
    const spelled = placeText(label === undefined ? frame : { label, offset: frame - base });
    return inPlaceOf(text, [
      `${text.code.replace(/\s*(?<![\p{L}\p{N}_$])(?:at|by)(?![\p{L}\p{N}_]).*$/iu, "")} ${when} ${spelled}`,
    ]);
  }

  private visitRepeat(line: Line, block: Required<Block>): Output[] | undefined {
    const rounds: Rounds[] = [];
    for (let round = 0; round < block.times; round++) {
      const between = this.insertBefore(line);
      if (between) rounds.push({ times: 0, between });
      addRound(rounds, this.visitAll(block.lines));
    }
    if (rounds.length <= 1 && !rounds.some((part) => "changed" in part && part.changed)) return undefined;
    if (rounds.length > 1) this.note("repeat", line);
    return splitRepeat(line, block, rounds);
  }

  private visitInclude(line: Line, block: Block): Output[] | undefined {
    const outer = this.includeLine;
    this.includeLine ??= line.number;
    const changed = this.visitAll(block.lines);
    this.includeLine = outer;
    if (!changed) return undefined;
    this.note("include", line);
    return writtenOut(line, block, changed);
  }

  /** Appended frames, and those that only a tap reached, as far as they change. */
  private ending(last: Line): string[] {
    const { length } = this.job.after.frames;
    const changedUpTo = Math.max(...this.job.splices.slice(-2).map(({ from, newTo }) => (newTo > from ? newTo : 0)));
    const to = this.frames.tappedUpTo < length ? length : changedUpTo;
    if (to <= this.now) return [];
    const lines = this.spelled(to, last, last.dialect);
    return lines.at(-1)?.startsWith("hold") ? lines.slice(0, -1) : lines;
  }

  private isDeleted(old: number): boolean {
    return old >= this.shift.from && old < this.shift.to;
  }

  private moved(old: number): number {
    return movedFrame(old, this.shift);
  }

  private note(kind: keyof typeof NOTICES, line: Line): void {
    this.noted.set(kind, (this.noted.get(kind) ?? new Set<number>()).add(this.includeLine ?? line.number));
  }
}

/** How many frames each line gives, or 0 if the edit meets it and it can only be read with the lines above. */
function unreadFrames({ text, frameLines, splices }: EditJob): Uint32Array {
  const lines = new TextLines(text);
  const counts = new Uint32Array(lines.count + 1);
  for (const line of frameLines) counts[line]++;
  for (const { from, to } of splices) {
    const met = frameLines.subarray(from, to + 1);
    met.forEach((line, at) => {
      if (line > 0 && line !== met[at - 1] && lines.at(line).includes("$")) counts[line] = 0;
    });
  }
  return counts;
}

export const planEditor: Editor<ScriptOptions> = {
  *edit(job, options): Generator<TextEdit> {
    yield new PlanEdit(job, outlineOf(job.text, job.file, options, unreadFrames(job))).result();
  },
};
