// What a game hands to the report and the CSV. The page compiles this file too.

import { bisect } from "./numbers.ts";
import { namesOfBits } from "./wording.ts";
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
  /** What the page shows on a frame that has no value. Default: `unknown`. */
  blank?: string;
  /** For values that are indices. */
  words?: readonly string[];
  /** For each of a state's words, the family that gives its colour. Default: by the word. */
  families?: readonly string[];
  /** For values that are sets. */
  bits?: Readonly<Record<string, number>>;
  predicted?: Values;
  observed?: Values;
}

/** A known value of a quantity that has words or bits. */
export function wordOf({ words, bits = {} }: Quantity<unknown>, value: number): string {
  return words ? words[value] : namesOfBits(value, bits).join("+");
}

export type MarkKind = "fault" | "doubt" | "spin" | "near-miss" | "event" | "lag" | "unknown";

/** A line of one of the page's lists. */
export interface Entry {
  frame: number;
  kind?: MarkKind | "held";
  title: string;
  detail?: string;
}

/** A frame worth stopping at. */
export interface Mark extends Entry {
  kind: MarkKind;
  /** For one that tells of a stretch. */
  lastFrame?: number;
  /** For one that belongs at the top of the page: sentences that name its frame and its cause. */
  headline?: string;
  /** Whether the game crashes there. */
  isFatal?: boolean;
  /** The move that did not come out, such as `spin`. */
  missed?: string;
  /** For a near miss: the left stick's values that would turn it into the move. */
  fix?: readonly { frame: number; to: readonly [x: number, y: number] }[];
}

export type Cause = { text: string } & Pick<Mark, "fix">;

/** How many of the items, which are in order, lie on `frame` or before it. */
export function countUpTo(items: readonly (number | { frame: number })[], frame: number): number {
  return bisect(0, items.length, (index) => {
    const item = items[index];
    return (typeof item === "number" ? item : item.frame) > frame;
  });
}

/** Those of the items, which are in order, that lie from frame `first` to `last`. */
export function itemsOn<Item extends { frame: number }>(items: readonly Item[], first: number, last = first): Item[] {
  return items.slice(countUpTo(items, first - 1), countUpTo(items, last));
}

export type Fact = [label: string, text: string];

/** A plot of one quantity over time. */
export interface QuantityChart {
  key: string;
  title: string;
  /** In pixels. */
  height: number;
  /** Values that the axis always shows. */
  covers: number[];
  thresholds?: { label: string; values: number[] };
  note?: string;
  /** Whether it follows from the input alone, so that nothing about it is ever assumed. */
  isCertain?: boolean;
}

/** Triangles that move together, by each velocity for so many frames. */
export interface MapPlatform {
  faces: MapFace[];
  moves: readonly { frames: number; velocity: readonly number[] }[];
}

export interface MapFace {
  kind: "floor" | "ceiling" | "wall";
  /** x, y, z of three corners. */
  triangle: readonly number[];
  /** Absent for an ordinary one. */
  material?: Material;
}

/** What a surface does to Mario. Each has a colour of its own. */
export type Material = "slippery" | "lava" | "quicksand" | "wind" | "current" | "hangable" | "warp" | "death";

/** It has no bottom. */
export interface MapBox {
  kind: "water" | "gas";
  /** The least x and z, the greatest x and z, and the height of the top. */
  box: readonly number[];
}

/** The keys of the quantities that give a place: across, upward and in depth. A map's own points have that order. */
export type MapAxes = readonly [across: string, up: string, depth: string];

/** The world under Mario's path. */
export interface WorldMap {
  /** Default: `x`, `y` and `z`. */
  axes?: MapAxes;
  /** Whether depth grows up the view from above. Default: down. */
  isDepthForward?: boolean;
  /** Something else that moves, and is drawn on the frames on which it has a place. */
  companion?: { label: string; axes: MapAxes };
  /** Frames on which Mario is put somewhere, so that no line joins them to the frame before. */
  breaks?: readonly number[];
  /** The height of an endless floor. */
  floorLevel?: number;
  faces: MapFace[];
  platforms: MapPlatform[];
  boxes?: MapBox[];
  start: readonly number[];
  /** The distance at which the world repeats, if it does. */
  period?: number;
}

/** How the page shows a game. */
export interface GameView {
  /** The quantity whose words fill the timeline's first lane. */
  stateKey?: string;
  /** The quantity whose word is `assumed` on the frames where Mario's values are only that. */
  certaintyKey?: string;
  charts: QuantityChart[];
  /** The kind of mark that has buttons and a key of its own. */
  landmark: MarkKind;
  /** For a game that adds up the stick's swept area: how far back, and the frames after which it starts again. */
  sweep?: { lookBack: number; restarts: { predicted: number[]; observed?: number[] } };
  map?: WorldMap;
}

/** A quantity, and how to get its column from one side of a run. */
export type QuantitySource<Side> = [Quantity, (side: Side) => Column | undefined];

export function quantitiesOf<Side>(
  sources: QuantitySource<Side>[],
  sides: { predicted: Side; observed?: Side },
): Quantity[] {
  return sources
    .map(([quantity, of]) => ({
      ...quantity,
      predicted: of(sides.predicted),
      observed: sides.observed && of(sides.observed),
    }))
    .filter(({ predicted, observed }) => predicted ?? observed);
}
