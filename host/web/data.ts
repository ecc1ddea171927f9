import type { Column, Quantity } from "../../core/plots.ts";
import { ARRAY_TYPES, type PageData, type Place } from "../../core/results/page-data.ts";
import type { Key } from "./dom.ts";

export const SIDES = ["predicted", "observed"] as const;

export type SideName = (typeof SIDES)[number];

/** The observed line runs inside the predicted one, so both show where they agree. */
export function widthOf({ observed }: Quantity, side: SideName): number {
  if (!observed) return 2.5;
  return side === "predicted" ? 5 : 1.5;
}

function inflate({ textContent }: Element): Promise<ArrayBuffer> {
  const binary = atob(textContent);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

export async function loadData(): Promise<PageData> {
  const blocks = await Promise.all(Array.from(document.querySelectorAll('[type="application/gzip"]'), inflate));
  const data: PageData<Place> = JSON.parse(new TextDecoder().decode(blocks[0]));
  const columnAt = (place?: Place): Column | undefined => place && new ARRAY_TYPES[place.type](blocks[place.block]);
  const quantities = data.quantities.map((quantity) => ({
    ...quantity,
    predicted: columnAt(quantity.predicted),
    observed: columnAt(quantity.observed),
  }));
  return { ...data, quantities };
}

/** One with no columns where the run has none. */
export function quantityOf({ quantities }: PageData, key: string): Quantity {
  return quantities.find((quantity) => quantity.key === key) ?? { key };
}

export function sidesOf(quantity: Quantity): SideName[] {
  return SIDES.filter((side) => quantity[side]);
}

/** Tells the frames on which the model only assumes Mario's values. */
export function assumedOn(data: PageData, side: SideName): (frame: number) => boolean {
  const { words = [], [side]: column } = quantityOf(data, data.certaintyKey ?? "");
  const assumed = words.indexOf("assumed");
  return (frame) => column?.[frame] === assumed;
}

export function sideKeys(quantity: Quantity): Key[] {
  const keys: Key[] = [
    ["Predicted", "predicted", "wide"],
    ["Observed", "observed"],
  ];
  return quantity.observed ? keys : [];
}

/** How many of the items, which are in order, lie on `frame` or before it. */
export function countUpTo<Item>(items: readonly Item[], frame: number, frameOf: (item: Item) => number): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (frameOf(items[middle]) <= frame) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function entriesUpTo(entries: readonly { frame: number }[], frame: number): number {
  return countUpTo(entries, frame, (entry) => entry.frame);
}
