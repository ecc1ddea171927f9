// Value Change Dump, IEEE 1364 section 18: the one-bit signals only.
import { InputError } from "../../errors.ts";
import { quoted } from "../../wording.ts";
import { forEachLine } from "../lines.ts";

export interface Signal {
  name: string;
  /** Its first known level. */
  startsHigh?: boolean;
  /** Each change of level after that, in microseconds. */
  changesUs: number[];
}

export interface Waveforms {
  signals: Signal[];
  startUs: number;
  endUs: number;
}

const MICROSECONDS: Record<string, number> = { s: 1e6, ms: 1e3, us: 1, ns: 1e-3, ps: 1e-6, fs: 1e-9 };
/** These hold value changes; any other section is read up to its `$end`. */
const DUMP_KEYWORDS = ["$dumpvars", "$dumpall", "$dumpon", "$dumpoff", "$end"];

/** sigrok-cli puts `META` lines ahead of the header when it converts a file. */
export function isVcd(head: string): boolean {
  return /^\s*(?:META .*\s+)*\$(?:date|version|comment|timescale|scope|var)\s/i.test(head);
}

class VcdReader {
  line = 1;
  private readonly signals = new Map<string, Signal>();
  private readonly wideIds = new Set<string>();
  private unitUs?: number;
  private section?: string[];
  private sectionLine = 0;
  /** A vector's value, while its identifier is still to come. */
  private vector?: string;
  private defined = false;
  private startUs?: number;
  private nowUs = 0;

  constructor(private readonly file: string) {}

  read(word: string): void {
    if (this.section) {
      if (word.toLowerCase() === "$end") this.closeSection(this.section);
      else this.section.push(word);
    } else if (this.vector !== undefined) {
      this.change(word, this.vector.slice(-1));
      this.vector = undefined;
    } else if (word[0] === "$") {
      if (!DUMP_KEYWORDS.includes(word.toLowerCase())) this.openSection(word);
    } else if (this.defined) this.readChange(word);
  }

  finish(): Waveforms {
    if (this.section) this.fail(`${quoted(this.section[0])} has no \`$end\``, this.sectionLine);
    if (this.vector !== undefined) this.fail(`the file ends before the identifier of ${quoted(this.vector)}`);
    if (!this.defined) this.fail("the file ends before `$enddefinitions`");
    return { signals: [...this.signals.values()], startUs: this.startUs ?? 0, endUs: this.nowUs };
  }

  private openSection(word: string): void {
    const keyword = word.toLowerCase();
    if (this.defined && keyword !== "$comment") this.fail(`${quoted(word)} cannot follow \`$enddefinitions\``);
    this.section = [keyword];
    this.sectionLine = this.line;
  }

  private closeSection([keyword, ...words]: string[]): void {
    this.section = undefined;
    if (keyword === "$timescale") {
      const [, factor, unit] = /^([1-9]\d{0,8})([munpf]?s)$/.exec(words.join("").toLowerCase()) ?? [];
      if (!unit) this.fail(`${quoted(words.join(" "))} is not a timescale, such as 1 us`);
      this.unitUs = Number(factor) * MICROSECONDS[unit];
    } else if (keyword === "$var") {
      const [, bits, id, ...name] = words;
      if (name.length === 0 || !/^\d+$/.test(bits) || name.includes("$var"))
        this.fail("a `$var` needs a type, a width, an identifier, a name and `$end`", this.sectionLine);
      if (bits === "1") this.signals.set(id, { name: name.join(" "), changesUs: [] });
      else this.wideIds.add(id);
    } else if (keyword === "$enddefinitions") {
      if (this.unitUs === undefined) this.fail("there is no `$timescale`; capture with a known sample rate");
      this.defined = true;
    }
  }

  private readChange(word: string): void {
    if (/^#\d+$/.test(word)) {
      const timeUs = Number(word.slice(1)) * (this.unitUs as number);
      if (timeUs > Number.MAX_SAFE_INTEGER) this.fail(`the time ${quoted(word)} is too large`);
      if (timeUs < this.nowUs) this.fail(`the time ${quoted(word)} is earlier than the one before`);
      this.nowUs = timeUs;
      this.startUs ??= timeUs;
    } else if ("01xzXZ".includes(word[0])) this.change(word.slice(1), word[0]);
    else if ("brBR".includes(word[0])) this.vector = word;
    else this.fail(`${quoted(word)} is neither a time nor a value change`);
  }

  private change(id: string, value: string): void {
    const signal = this.signals.get(id);
    if (!signal && !this.wideIds.has(id)) this.fail(`no \`$var\` declares the identifier ${quoted(id)}`);
    if (!signal || (value !== "0" && value !== "1")) return;
    const high = value === "1";
    signal.startsHigh ??= high;
    const wasHigh = signal.startsHigh === (signal.changesUs.length % 2 === 0);
    if (high !== wasHigh) signal.changesUs.push(this.nowUs);
  }

  private fail(reason: string, line: number = this.line): never {
    throw new InputError({ file: this.file, line }, reason);
  }
}

export function parseVcd(text: string, file: string): Waveforms {
  const reader = new VcdReader(file);
  forEachLine(text.replace(/\r\n?/g, "\n"), file, (line, number) => {
    reader.line = number;
    for (const word of line.match(/\S+/g) ?? []) reader.read(word);
  });
  return reader.finish();
}
