// A stretch of a script, by the script's own frame numbers.

/** Both ends are included. */
export type FrameRange = readonly [first: number, last: number];

/** No range stands for every frame. */
export function isWithin(frame: number, range: FrameRange | undefined): boolean {
  return !range || (frame >= range[0] && frame <= range[1]);
}

export function within<Item extends { frame: number }>(items: readonly Item[], range: FrameRange | undefined): Item[] {
  return items.filter(({ frame }) => isWithin(frame, range));
}
