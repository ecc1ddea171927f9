// A script that is being edited. Reading an hour of it takes too long for each key, so the ordinary reader and editor
// are given an abridged text, in which each long run of plain lines away from the change is one line of neutral frames.
// It has the timing, labels and expectations of the whole, and near the change the same frames.

import { InputError } from "../../errors.ts";
import type { Plan } from "../../games/index.ts";
import type { Abridging, ScriptOptions } from "../format.ts";
import { FORMATS } from "../index.ts";
import { textOf } from "../lines.ts";
import { parseScript } from "../read.ts";
import type { Script } from "../script.ts";
import { type EditedScript, editScript, type FrameChange, withChange } from "./edit-script.ts";
import { differingFrames, withPieces } from "./splice.ts";

/** The lines by which a format and its separator are recognised. */
const HEAD_LINES = 20;
/** A line may read its neighbour, and two lines in a row, each played once, cannot be in a repeat. */
const MARGIN = 2;
/** With more of the lines than this, two readings of an abridged text cost as much as one of the whole. */
const MOST_KEPT = 0.4;

enum Kind {
  plain,
  layout,
  kept,
  unabridgeable,
}

/** Lines count from 0 here. */
interface Abridged {
  lines: string[];
  /** For each of those, its place in the whole text, or -1 for a stand-in. */
  origins: number[];
  /** The frames between the stand-ins that are nearest to the change. */
  from: number;
  to: number;
}

/** An abridged text that keeps the lines from `first` up to `end`, and what it reads as. */
interface Reading {
  first: number;
  end: number;
  abridged: Abridged;
  script: Script;
}

export type LineEdit = Pick<EditedScript, "patches" | "notices" | "losses">;

const textOfLines = (lines: readonly string[]): string => lines.join("\n");

function kindsOf(lines: readonly string[], rules: Abridging | undefined): Uint8Array {
  const kinds = new Uint8Array(lines.length);
  for (let at = 0; rules && at < lines.length; at++) {
    if (rules.never?.test(lines[at])) kinds[at] = Kind.unabridgeable;
    else if (rules.kept.test(lines[at])) kinds[at] = Kind.kept;
    else if (rules.layout?.test(lines[at])) kinds[at] = Kind.layout;
  }
  return kinds;
}

/** `old` with its frames from `from` up to `to` replaced by `part`'s from `from` up to `newTo`, and all else of `part`. */
function withPart(old: Plan, part: Plan, from: number, to: number, newTo: number): Plan {
  return withPieces(part, [
    { plan: old, from: 0, to: from },
    { plan: part, from, to: newTo },
    { plan: old, from: to, to: old.frames.length },
  ]);
}

export class LiveScript {
  /** An edit has read the abridged text before and after its change, which the rereading that follows needs too. */
  private reading?: Reading;
  private edited?: Script;

  private constructor(
    /** Without their ends. A text that ends in one has an empty last line. */
    readonly lines: readonly string[],
    /** If it was read from an abridged text, then of its line numbers only `frameLines` and the expectations' hold. */
    readonly script: Script,
    private readonly options: ScriptOptions,
    private readonly kinds = kindsOf(lines, FORMATS[script.format].text?.abridging),
  ) {}

  static async read(lines: readonly string[], file: string, options: ScriptOptions): Promise<LiveScript> {
    return new LiveScript(lines, await parseScript(textOfLines(lines), file, options), options);
  }

  /** For lines that were read elsewhere. `known` saves work on those that it has too. */
  static of(lines: readonly string[], script: Script, options: ScriptOptions, known?: LiveScript): LiveScript {
    if (known?.script.format !== script.format) return new LiveScript(lines, script, options);
    if (known.lines === lines && known.isWhole) return known;
    return new LiveScript(lines, script, options, known.changeTo(lines).kinds);
  }

  /** Whether every line was read. */
  get isWhole(): boolean {
    return this.script.source !== undefined;
  }

  /** Reads the text as it now is. */
  async reread(lines: readonly string[]): Promise<LiveScript> {
    return (await this.rereadAbridged(lines)) ?? LiveScript.read(lines, this.script.file, this.options);
  }

  /** As `editScript`, but a format that cannot be edited in place is written anew. */
  async edit(change: FrameChange): Promise<LineEdit> {
    const { format, plan, file } = this.script;
    const { text, write } = FORMATS[format];
    if (!text?.editor && write) {
      const { data, losses } = await write(withChange(plan, change), []);
      const patches = [{ line: 1, remove: this.lines.length, insert: textOf(data).trimEnd().split("\n") }];
      return {
        patches,
        losses,
        notices: [`${file}: ${format} cannot be edited in place, so it is rewritten from scratch.`],
      };
    }
    const quick = await this.editAbridged(change);
    if (quick) return quick;
    const whole = this.isWhole ? this : await LiveScript.read(this.lines, this.script.file, this.options);
    return editScript(whole.script, change);
  }

  /** The lines from `first` up to `end` are those that differ in the new text, whose lines are of those `kinds`. */
  private changeTo(lines: readonly string[]): { first: number; end: number; kinds: Uint8Array } {
    const added = lines.length - this.lines.length;
    let [first, end] = [0, this.lines.length];
    while (first < end && lines[first] === this.lines[first]) first++;
    while (end > first && end + added > first && lines[end + added - 1] === this.lines[end - 1]) end--;
    const kinds = new Uint8Array(lines.length);
    kinds.set(this.kinds.subarray(0, first));
    kinds.set(kindsOf(lines.slice(first, end + added), FORMATS[this.script.format].text?.abridging), first);
    kinds.set(this.kinds.subarray(end), end + added);
    return { first, end, kinds };
  }

  /** Keeps the lines from `first` up to `end`. */
  private abridge(first: number, end: number): Abridged | undefined {
    const { lines, kinds } = this;
    const { frameLines, format, players, plan } = this.script;
    const rules = FORMATS[format].text?.abridging;
    if (!rules || !frameLines || players === 2 || kinds.includes(Kind.unabridgeable)) return undefined;
    // Each line's first frame, and the one after its last: 0 if it has none, and -1 if it is played more than once.
    const [starts, ends] = [new Int32Array(lines.length), new Int32Array(lines.length)];
    for (let frame = 0; frame < frameLines.length; frame++) {
      const line = frameLines[frame] - 1;
      if (line < 0) continue;
      if (ends[line] === 0) starts[line] = frame;
      ends[line] = ends[line] === 0 || ends[line] === frame ? frame + 1 : -1;
    }
    const abridged: Abridged = { lines: [], origins: [], from: 0, to: plan.frames.length };
    let copied = 0;
    const copyUpTo = (stop: number): void => {
      for (; copied < stop; copied++) {
        abridged.lines.push(lines[copied]);
        abridged.origins.push(copied);
      }
    };
    const mayGo = (line: number): boolean =>
      (kinds[line] === Kind.plain ? ends[line] !== 0 : kinds[line] === Kind.layout) && (line < first || line >= end);
    const isOutsideRepeats = (line: number): boolean => ends[line] > 0 && ends[line + 1] > 0;
    for (let next = HEAD_LINES; next < lines.length; next++) {
      let start = next;
      while (mayGo(next)) next++;
      let stop = next;
      while (start < stop && !isOutsideRepeats(start)) start++;
      while (stop > start && !isOutsideRepeats(stop - MARGIN)) stop--;
      if (stop - start < 2 * MARGIN + 2) continue;
      const [from, to] = [ends[start + MARGIN - 1], starts[stop - MARGIN]];
      if (to <= from) continue;
      copyUpTo(start + MARGIN);
      abridged.lines.push(rules.standIn(from, to));
      abridged.origins.push(-1);
      copied = stop - MARGIN;
      if (start < first) abridged.from = to;
      else abridged.to = Math.min(abridged.to, from);
    }
    copyUpTo(lines.length);
    return abridged.lines.length < MOST_KEPT * lines.length ? abridged : undefined;
  }

  /** Undefined unless it has the whole script's frames near the change. */
  private async readAround(first: number, end: number): Promise<Reading | undefined> {
    if (this.reading && this.reading.first <= first && this.reading.end >= end) return this.reading;
    const abridged = this.abridge(first, end);
    if (!abridged) return undefined;
    const { file, format, plan } = this.script;
    const script = await parseScript(textOfLines(abridged.lines), file, this.options).catch(() => undefined);
    const isAlike =
      script?.format === format && script.players !== 2 && script.plan.frames.length === plan.frames.length;
    if (!isAlike || differingFrames(script.plan, plan, abridged.from, abridged.to).length > 0) return undefined;
    this.reading = { first, end, abridged, script };
    return this.reading;
  }

  /** Undefined if the change needs the whole text. */
  async editAbridged(change: FrameChange): Promise<LineEdit | undefined> {
    const { at, remove = 0 } = change;
    const { frameLines = new Uint32Array() } = this.script;
    // A frame that no line gives lies between those of its neighbours.
    const before = frameLines.subarray(0, at).findLast(Boolean) ?? 1;
    const after = frameLines.subarray(at + remove).find(Boolean) ?? this.lines.length;
    const { abridged, script } =
      (await this.readAround(Math.min(before, after) - 1, Math.max(before, after) + 1)) ?? {};
    if (!abridged || !script || at < abridged.from || at + remove > abridged.to) return undefined;
    const edited = await editScript(script, change).catch((error) => {
      if (!(error instanceof InputError)) throw error;
    });
    if (!edited) return undefined;
    this.edited = edited.script;
    const { patches, notices, losses } = edited;
    const { origins } = abridged;
    const meetsStandIn = patches.some(({ line, remove }) =>
      origins.slice(line - 1, line - 1 + Math.max(1, remove)).includes(-1),
    );
    if (meetsStandIn) return undefined;
    const placeOf = (line: number): number => (origins[line - 1] ?? this.lines.length) + 1;
    const renumbered = (list: string): string => list.replace(/\d+/g, (line) => `${placeOf(Number(line))}`);
    return {
      patches: patches.map((patch) => ({ ...patch, line: placeOf(patch.line) })),
      notices: notices.map((notice) => notice.replace(/ (?:line|row)s? \d+(?:, \d+)*/g, renumbered)),
      losses,
    };
  }

  /** Undefined if the change needs the whole text. */
  async rereadAbridged(lines: readonly string[]): Promise<LiveScript | undefined> {
    const { script: old, options } = this;
    const added = lines.length - this.lines.length;
    const { first, end, kinds } = this.changeTo(lines);
    if (first === end && added === 0) return this;

    const rules = FORMATS[old.format].text?.abridging;
    const written = lines.slice(first, end + added);
    const setsRest = [...this.lines.slice(first, end), ...written].some((line) => rules?.setting?.test(line));
    // Lines that are inserted must part a run too.
    const reading = setsRest || kinds.includes(Kind.unabridgeable) ? undefined : await this.readAround(first, end + 1);
    if (!reading) return undefined;

    const { abridged, script: before } = reading;
    const { origins, from, to } = abridged;
    const at = first < this.lines.length ? origins.indexOf(first) : origins.length;
    /** From a line of the new abridged text to that of the whole, both from 1. */
    const placeOf = (line: number): number =>
      line <= at
        ? origins[line - 1] + 1
        : line <= at + written.length
          ? first + line - at
          : origins[line - added - 1] + added + 1;
    const text = textOfLines([...abridged.lines.slice(0, at), ...written, ...abridged.lines.slice(at + end - first)]);
    const placeError = (error: unknown): never => {
      if (!(error instanceof InputError && error.location.file === old.file && error.location.line)) throw error;
      throw new InputError({ ...error.location, line: placeOf(error.location.line) || undefined }, error.reason);
    };
    const read =
      this.edited?.source?.content === text
        ? this.edited
        : await parseScript(text, old.file, options).catch(placeError);

    // Whatever the change does to the stand-ins' frames or times, it would do to the lines that they stand for.
    const { length } = read.plan.frames;
    const newTo = to + length - old.plan.frames.length;
    if (newTo < from || read.format !== old.format || read.plan.game !== old.plan.game || read.players === 2)
      return undefined;
    if (differingFrames(withPart(before.plan, read.plan, from, to, newTo), read.plan, 0, length).length > 0)
      return undefined;
    const [oldLines, beforeLines, readLines] = [old, before, read].map((each) => each.frameLines as Uint32Array);
    const frameLines = new Uint32Array(length);
    for (let frame = 0; frame < length; frame++) {
      const oldFrame = frame < newTo ? frame : frame + to - newTo;
      const shift = frame < newTo ? 0 : added;
      if (frame >= from && frame < newTo) frameLines[frame] = readLines[frame] && placeOf(readLines[frame]);
      else if (readLines[frame] !== (beforeLines[oldFrame] && beforeLines[oldFrame] + shift)) return undefined;
      else frameLines[frame] = oldLines[oldFrame] && oldLines[oldFrame] + shift;
    }

    const plan = withPart(old.plan, read.plan, from, to, newTo);
    plan.scriptLines &&= { ...plan.scriptLines, ofFrame: frameLines };
    plan.expectations = plan.expectations.map((each) => ({ ...each, line: each.line && placeOf(each.line) }));
    return new LiveScript(
      lines,
      { ...read, plan, frameLines, notices: old.notices, source: undefined },
      options,
      kinds,
    );
  }
}
