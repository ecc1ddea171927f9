/** Given the frame on which a line ends, says whether to fill that line's frames. */
export type FillsUpTo = (end: number) => boolean;

/** Up to this many frames are quicker to fill than to count first. */
const UNCOUNTED_FRAMES = 100_000;

/**
 * Gives the result of `pass` over a text. Once its frames far outnumber its characters, a second pass only counts
 * them, so that a script that is too long is refused before time and memory are spent on it.
 */
export function countingFirst<Result>(text: string, pass: (fillsUpTo: FillsUpTo) => Result): Result {
  let uncounted = Math.max(UNCOUNTED_FRAMES, text.length);
  return pass((end) => {
    if (end <= uncounted) return true;
    uncounted = Infinity;
    pass(() => false);
    return true;
  });
}
