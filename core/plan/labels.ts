// Frames that are given by a plan's labels: `jump`, `jump+3`, and ranges such as `jump-land`.

import { FramestickError } from "../errors.ts";
import { quoted } from "../wording.ts";
import { NAME } from "./expression.ts";
import { knownNames } from "./given-values.ts";
import { type Label, MAX_FRAMES } from "./plan.ts";
import type { FrameRange } from "./range.ts";

/** A frame's number, or an offset from a label. */
export type FramePlace = number | { label: string; offset: number };
/** Both ends are included. */
export type PlaceRange = readonly [first: FramePlace, last: FramePlace];

const PLACE = String.raw`\d+|${NAME}(?:[-+]\d+)?`;

export function placeText(place: FramePlace): string {
  if (typeof place === "number") return String(place);
  return `${place.label}${place.offset > 0 ? "+" : ""}${place.offset || ""}`;
}

/** As people type them: in any case, with spaces, or with the dash that a word processor puts in. */
const tidy = (text: string): string =>
  text
    .trim()
    .replace(/\s*([-+–])\s*/g, "$1")
    .replaceAll("–", "-")
    .toLowerCase();

/** Undefined for a text that is no place. */
export function parsePlace(text: string): FramePlace | undefined {
  const written = tidy(text);
  if (!new RegExp(`^(?:${PLACE})$`, "u").test(written)) return undefined;
  const [label, offset = 0] = written.split(/(?=[-+])/);
  return /^\d/.test(label) ? Number(label) : { label, offset: Number(offset) };
}

export const RANGE_FORMS = "Give a first and a last frame, such as 100-250, jump-land+3, or 100- for the rest.";

/** `FIRST-LAST`, `FIRST-` or one place. A dash parts the ends if it can, so `jump-200` runs up to frame 200. */
export function parsePlaceRange(text: string): PlaceRange | undefined {
  const [, first = text, last = first] = new RegExp(`^(${PLACE})-(${PLACE}|)$`, "u").exec(tidy(text)) ?? [];
  const [from, to] = [parsePlace(first), last === "" ? MAX_FRAMES : parsePlace(last)];
  return from === undefined || to === undefined ? undefined : [from, to];
}

export function offsetFrame(base: number, place: Exclude<FramePlace, number>, fail: (reason: string) => never): number {
  const frame = base + place.offset;
  return frame >= 0 && frame <= MAX_FRAMES
    ? frame
    : fail(`${placeText(place)} would be frame ${frame}, which no script has`);
}

/** Turns places into the frames of one plan. `fail` says where the fault lies. */
export class Labels {
  private readonly frames: Map<string, number>;
  /** Files that play as one may each have a label of the same name. */
  private readonly doubled: Map<string, Label>;

  constructor(
    labels: readonly Label[] = [],
    private readonly fail = (reason: string): never => {
      throw new FramestickError(reason);
    },
  ) {
    this.frames = new Map(labels.map(({ name, frame }) => [name, frame]));
    const earlier = labels.filter(({ name, frame }) => this.frames.get(name) !== frame);
    this.doubled = new Map(earlier.map((label) => [label.name, label]));
  }

  frameOf(place: FramePlace, fail = this.fail): number {
    if (typeof place === "number") return place;
    const { frames } = this;
    const other = this.doubled.get(place.label);
    if (other)
      fail(
        `the label ${quoted(other.name)} names frame ${other.frame} in ${other.file}, and frame ${frames.get(other.name)} in a later file. Give a frame's number`,
      );
    const base =
      frames.get(place.label) ?? fail(`there is no label ${quoted(place.label)}: ${knownNames(frames.keys())}`);
    return offsetFrame(base, place, fail);
  }

  rangeOf(places: PlaceRange): FrameRange {
    const [first, last] = places.map((place) => this.frameOf(place));
    if (last < first)
      this.fail(`the range ${places.map(placeText).join("-")} runs backwards, from frame ${first} to ${last}`);
    return [first, last];
  }
}
