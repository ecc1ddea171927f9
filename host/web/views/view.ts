// What every part is given, and how it reads that.
import type { ComponentChildren } from "preact";
import type { Mark, Quantity } from "../../../core/plots.ts";
import type { PageData, Summary } from "../../../core/results/page/page-data.ts";
import type { Playhead } from "./playhead.ts";

/** The props of every part: `<Paths {...view} />`. */
export interface View {
  data: PageData;
  summary: Summary;
  /** What was shown before the latest change. */
  ghost?: PageData;
  playhead: Playhead;
  /** For the stick, the frame's card and the lists to show, in place of following the playhead. */
  frame?: number;
  /** Whether the near misses are still those of an earlier result. */
  isExplaining?: boolean;
  /** What to put beside a mark that has a `fix`, such as a button that makes it. */
  fix?(mark: Mark): ComponentChildren;
}

export const SIDES = ["predicted", "observed"] as const;

export type SideName = (typeof SIDES)[number];

/** One with no columns where the run has none. */
export function quantityOf({ quantities }: PageData, key = ""): Quantity {
  return quantities.find((quantity) => quantity.key === key) ?? { key };
}

export function sidesOf(quantity: Quantity): SideName[] {
  return SIDES.filter((side) => quantity[side]);
}

/** A line of one pixel is painted several times as fast as a wider one. */
export const GHOST_WIDTH = 1;

/** The observed line runs inside the predicted one, so both show where they agree. */
export function widthOf({ predicted, observed }: Quantity, side: SideName): number {
  if (!predicted || !observed) return 2;
  return side === "predicted" ? 5 : 1.5;
}

/** Tells the frames on which the model only assumes Mario's values. */
export function assumedOn(data: PageData, side: SideName): (frame: number) => boolean {
  const { words = [], [side]: column } = quantityOf(data, data.certaintyKey);
  const assumed = words.indexOf("assumed");
  return (frame) => column?.[frame] === assumed;
}

/** The frame that most needs a look. */
export function openingFrame({ marks, first }: PageData): number {
  const firsts = ["fault", "doubt", "near-miss", "spin", "event"].map((wanted) =>
    marks.find(({ kind }) => kind === wanted),
  );
  return firsts.find(Boolean)?.frame ?? first;
}

/** With the minus that plans take, so that it can be copied into one; and none before zero. */
export function numberText(value: number, decimals = 3): string {
  return Math.abs(value) >= 1e9 ? value.toExponential(3) : `${Number(value.toFixed(decimals)) + 0}`;
}
