// Every way to move through the run, for the scrubber's buttons and for the keyboard.
import type { Mark, MarkKind } from "../../../core/plots.ts";
import type { PageData } from "../../../core/results/page/page-data.ts";
import type { Playhead } from "./playhead.ts";

export interface Move {
  text: string;
  title: string;
  /** As `KeyboardEvent.key` names them. */
  keys: string[];
  go(): void;
  /** Whether a narrow scrubber does without its button. */
  isMinor?: boolean;
  disabled?: boolean;
}

const ZOOM = 2;

function steps(playhead: Playhead): Move[] {
  const by = (frames: number) => () => playhead.seek(playhead.at.peek() + frames);
  return [
    { text: "|‹", title: "First frame (Home)", keys: ["Home"], go: by(-Infinity), isMinor: true },
    { text: "−10", title: "Ten frames back (Shift+←)", keys: ["Shift+ArrowLeft"], go: by(-10), isMinor: true },
    { text: "‹", title: "Previous frame (←)", keys: ["ArrowLeft"], go: by(-1) },
    { text: "›", title: "Next frame (→)", keys: ["ArrowRight"], go: by(1) },
    { text: "+10", title: "Ten frames on (Shift+→)", keys: ["Shift+ArrowRight"], go: by(10), isMinor: true },
    { text: "›|", title: "Last frame (End)", keys: ["End"], go: by(Infinity), isMinor: true },
  ];
}

function jumps(
  playhead: Playhead,
  marks: Mark[],
  isWanted: (mark: Mark) => boolean,
  name: string,
  keys: string[],
): Move[] {
  const move = (text: string, way: string, key: string, find: (at: number) => Mark | undefined): Move => ({
    text,
    title: `${way} ${name} (${key})`,
    keys: [key],
    go: () => playhead.seek(find(playhead.at.peek())?.frame ?? playhead.at.peek()),
    disabled: !marks.some(isWanted),
  });
  return [
    move("‹", "Previous", keys[0], (at) => marks.findLast((mark) => mark.frame < at && isWanted(mark))),
    move(`${name} ›`, "Next", keys[1], (at) => marks.find((mark) => mark.frame > at && isWanted(mark))),
  ];
}

function zooms(playhead: Playhead): Move[] {
  const by = (factor: number) => () => playhead.zoomBy(factor);
  return [
    { text: "−", title: "Zoom out (−)", keys: ["-", "Shift+_", "Shift+-"], go: by(ZOOM) },
    { text: "+", title: "Zoom in (+)", keys: ["+", "Shift++", "=", "Shift+="], go: by(1 / ZOOM) },
    { text: "all", title: "Show every frame (0)", keys: ["0", "Shift+0"], go: by(Infinity), isMinor: true },
  ];
}

/** The key that goes to the next mark of a kind. */
export const keyOf = (kind: MarkKind): string => kind[0].toUpperCase();

/** In groups, as the scrubber shows them. */
export function movesOf({ landmark, marks }: PageData, playhead: Playhead): Move[][] {
  const jumpsTo = (kind: MarkKind, isWanted: (mark: Mark) => boolean): Move[] =>
    jumps(playhead, marks, isWanted, kind, [`Shift+${keyOf(kind)}`, keyOf(kind)]);
  return [
    steps(playhead),
    zooms(playhead),
    jumps(playhead, marks, () => true, "event", ["P", "N"]),
    // A spin that a run lost is still one of the plan's.
    jumpsTo(landmark, ({ kind, missed }) => kind === landmark || (missed === landmark && kind !== "near-miss")),
    jumpsTo("fault", ({ kind }) => kind === "fault" || kind === "doubt"),
  ];
}

export function moveFor(event: KeyboardEvent, moves: readonly Move[]): Move | undefined {
  if (event.ctrlKey || event.metaKey || event.altKey) return undefined;
  const key = `${event.shiftKey ? "Shift+" : ""}${event.key.length === 1 ? event.key.toUpperCase() : event.key}`;
  return moves.find(({ keys }) => keys.includes(key));
}
