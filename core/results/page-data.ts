// What the host hands to the page. Both compile this file, so it uses neither Node nor the DOM.

import { namesOfBits } from "../consoles/switch/buttons.ts";
import type { Sm64Scene } from "../games/sm64/scene.ts";
import type { Plan } from "../plan/plan.ts";

export const ARRAY_TYPES = { Uint8Array, Int16Array, Uint16Array, Uint32Array, Float32Array, Float64Array };

/** One value a frame. A frame is unknown where its value is NaN, or where the column has ended. */
export type Column = Uint8Array | Int16Array | Uint16Array | Uint32Array | Float32Array | Float64Array;

export interface Quantity<Values = Column> {
  /** Its heading in the CSV. */
  key: string;
  /** Its row in the page's table, which neighbours may share. Without one it is in the CSV only. */
  label?: string;
  unit?: string;
  /** Shown in the page. Default: 3. */
  decimals?: number;
  /** For values that are indices. */
  words?: readonly string[];
  /** For values that are sets. */
  bits?: Readonly<Record<string, number>>;
  predicted?: Values;
  observed?: Values;
}

/** A known value of a quantity that has words or bits. */
export function wordOf({ words, bits = {} }: Quantity<unknown>, value: number): string {
  return words ? words[value] : namesOfBits(value, bits).join("+");
}

export type MarkKind = "fault" | "spin" | "near-miss" | "event" | "lag" | "unknown";

/** A line of one of the page's lists. */
export interface Entry {
  frame: number;
  kind?: MarkKind | "held";
  title: string;
  detail?: string;
}

/** A frame worth stopping at. */
export type Mark = Entry & { kind: MarkKind };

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

/** Which of the page's blocks of data holds a column. */
export interface Place {
  type: keyof typeof ARRAY_TYPES;
  block: number;
}

export interface PageData<Values = Column> {
  game: Plan["game"];
  frames: number;
  quantities: Quantity<Values>[];
  /** Each in the order of its frames. */
  marks: Mark[];
  expectations: Entry[];
  comments: Entry[];
  /** The frames that validate a spin, from which the game's sum starts again. */
  validations: { predicted: number[]; observed?: number[] };
  timing?: TimingNotes;
  scene?: Pick<Sm64Scene, "triangles" | "platforms" | "waterLevel" | "start">;
}
