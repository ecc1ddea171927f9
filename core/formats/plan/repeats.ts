const LONGEST_BODY = 16;
/** `repeat` and `end`. */
const EXTRA_LINES = 2;

export interface Repeat {
  lines: number;
  times: number;
}

/** The repeat from line `first` that saves the most lines, if any saves one. */
export function bestRepeat(
  first: number,
  lineCount: number,
  same: (a: number, b: number) => boolean,
): Repeat | undefined {
  let best: Repeat | undefined;
  let mostSaved = EXTRA_LINES;
  for (let lines = 2; lines <= LONGEST_BODY; lines++) {
    let end = first + lines;
    while (end < lineCount && same(end - lines, end)) end++;
    const times = Math.floor((end - first) / lines);
    if ((times - 1) * lines <= mostSaved) continue;
    mostSaved = (times - 1) * lines;
    best = { lines, times };
    // A longer body would only be this one several times over.
    if (mostSaved > 2 * LONGEST_BODY) break;
  }
  return best;
}
