// What the host hands to the page. Both compile this file, so it uses neither Node nor the DOM.

import type { Console } from "../../consoles/console.ts";
import type { Column, Entry, Fact, GameView, Mark, Quantity } from "../../plots.ts";

export const ARRAY_TYPES = { Uint8Array, Int16Array, Uint16Array, Uint32Array, Float32Array, Float64Array };

/** In milliseconds after a frame's VSYNC. */
export interface WindowBounds {
  opensMs: number;
  closesMs: number;
  allowanceMs: number;
}

export interface TimingNotes {
  caption: string;
  window?: WindowBounds;
}

/** A sentence or two of the headline, with the mark that it tells of. */
export interface SummaryLine {
  text: string;
  mark?: Mark;
}

/** The top of the page. */
export interface Summary {
  setUp: string;
  verdict: string;
  tone: "good" | "bad" | "unsure" | "plain";
  evidence: string;
  /** What matters most comes first. There is at least one. */
  lines: SummaryLine[];
  /** Counts of what the lines may leave out. */
  tally: string;
  facts: Fact[];
}

/** Which of the page's blocks of data holds a column. */
export interface Place {
  type: keyof typeof ARRAY_TYPES;
  block: number;
}

export interface PageData<Values = Column> extends GameView {
  stickRange: Console["stickRange"];
  /** The frames that are shown: from `first` to before `end`. Columns count from frame 0. */
  first: number;
  end: number;
  quantities: Quantity<Values>[];
  /** Each in the order of its frames. */
  marks: Mark[];
  expectations: Entry[];
  labels: Entry[];
  comments: Entry[];
  timing?: TimingNotes;
}

/** What a report holds, beside its columns. */
export interface PackedReport {
  data: PageData<Place>;
  summary: Summary;
}
