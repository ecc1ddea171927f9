// Every way to move through the run, for the scrubber's buttons and for the keyboard.
import type { Mark, MarkKind } from "../../core/plots.ts";
import type { PageData } from "../../core/results/page-data.ts";
import type { Playhead } from "./playhead.ts";

export interface Move {
  text: string;
  title: string;
  /** As `KeyboardEvent.key` names them. */
  keys: string[];
  go(): void;
  disabled?: boolean;
}

const ZOOM = 2;

function steps(playhead: Playhead): Move[] {
  const by = (frames: number) => () => playhead.seek(playhead.frame + frames);
  return [
    { text: "|‹", title: "First frame (Home)", keys: ["Home"], go: by(-Infinity) },
    { text: "−10", title: "Ten frames back (Shift+←)", keys: ["Shift+ArrowLeft"], go: by(-10) },
    { text: "‹", title: "Previous frame (←)", keys: ["ArrowLeft"], go: by(-1) },
    { text: "›", title: "Next frame (→)", keys: ["ArrowRight"], go: by(1) },
    { text: "+10", title: "Ten frames on (Shift+→)", keys: ["Shift+ArrowRight"], go: by(10) },
    { text: "›|", title: "Last frame (End)", keys: ["End"], go: by(Infinity) },
  ];
}

function jumps(playhead: Playhead, marks: Mark[], name: string, [back, on]: string[]): Move[] {
  const to = (mark?: Mark): void => mark && playhead.seek(mark.frame);
  const move = (text: string, way: string, key: string, go: () => void): Move => ({
    text,
    title: `${way} ${name} (${key})`,
    keys: [key],
    go,
    disabled: marks.length === 0,
  });
  return [
    move(`‹ ${name}`, "Previous", back, () => to(marks.findLast(({ frame }) => frame < playhead.frame))),
    move(`${name} ›`, "Next", on, () => to(marks.find(({ frame }) => frame > playhead.frame))),
  ];
}

function zooms(playhead: Playhead): Move[] {
  const by = (factor: number) => () => playhead.centre(Math.min(playhead.frames, playhead.span * factor));
  return [
    { text: "−", title: "Zoom out (−)", keys: ["-", "Shift+_", "Shift+-"], go: by(ZOOM) },
    { text: "+", title: "Zoom in (+)", keys: ["+", "Shift++", "=", "Shift+="], go: by(1 / ZOOM) },
    { text: "all", title: "Show every frame (0)", keys: ["0", "Shift+0"], go: by(Infinity) },
  ];
}

/** The key that goes to the next mark of a kind. */
export const keyOf = (kind: MarkKind): string => kind[0].toUpperCase();

/** In groups, as the scrubber shows them. */
export function movesOf({ landmark, marks }: PageData, playhead: Playhead): Move[][] {
  const ofKind = (wanted: MarkKind): Mark[] => marks.filter(({ kind }) => kind === wanted);
  return [
    steps(playhead),
    jumps(playhead, marks, "event", ["P", "N"]),
    ...[landmark, "fault" as const].map((kind) =>
      jumps(playhead, ofKind(kind), kind, [`Shift+${keyOf(kind)}`, keyOf(kind)]),
    ),
    zooms(playhead),
  ];
}

export function bindKeys(moves: readonly Move[]): void {
  addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof HTMLInputElement && event.target.type === "number";
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = `${event.shiftKey ? "Shift+" : ""}${event.key.length === 1 ? event.key.toUpperCase() : event.key}`;
    const move = moves.find(({ keys }) => keys.includes(key));
    if (!move) return;
    event.preventDefault();
    move.go();
  });
}
