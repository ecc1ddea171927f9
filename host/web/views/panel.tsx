// The small pieces that the parts are made of.
import type { ComponentChildren, JSX } from "preact";
import type { Entry, Mark, Quantity } from "../../../core/plots.ts";
import type { Playhead } from "./playhead.ts";
import type { View } from "./view.ts";
import "./views.css";

/** An entry of a plot's legend. `colour` names a variable of the theme. */
export type Key = [label: string, colour: string, shape?: "line" | "wide" | "dashed" | "block"];

export function sideKeys({ predicted, observed }: Quantity): Key[] {
  const keys: Key[] = [
    ["Predicted", "predicted", "wide"],
    ["Observed", "observed"],
  ];
  return predicted && observed ? keys : [];
}

export function Legend({ keys }: { keys: readonly Key[] }): JSX.Element {
  return (
    <span class="legend caption">
      {keys.map(([label, colour, shape]) => (
        <span key={label}>
          <i class={shape} style={{ color: `var(--${colour})` }} />
          {label}
        </span>
      ))}
    </span>
  );
}

interface HeadingProps {
  title: string;
  hint?: string;
  children?: ComponentChildren;
}

export function Heading({ title, hint, children }: HeadingProps): JSX.Element {
  return (
    <div class="part-heading">
      <h2 title={hint}>{title}</h2>
      {children}
    </div>
  );
}

/** Code, a frame, or a closing note of the script's line. A recording counts its own frames. */
const PIECES = /(`[^`]+`|\b[Ff]rame \d+\b(?! of the recording)|(?<= {2})\[[^\]]+\]$)/;

/** Framestick's own words, in which a frame leads to itself. */
export function Prose({ text, playhead }: { text: string; playhead?: Playhead }): JSX.Element {
  const piece = (words: string, index: number): ComponentChildren => {
    // Preact writes an empty text anew on each render, which has the paragraph laid out again.
    if (index % 2 === 0) return words || null;
    if (words[0] === "`") return <code>{words.slice(1, -1)}</code>;
    if (words[0] === "[") return <span class="caption place">{words.slice(1, -1)}</span>;
    if (!playhead) return words;
    const frame = Number(words.split(" ")[1]);
    const go = (event: Event): void => {
      event.preventDefault();
      event.stopPropagation();
      playhead.seek(frame);
    };
    return (
      <a href={`#frame=${frame}`} onClick={go}>
        {words}
      </a>
    );
  };
  return <>{text.split(PIECES).map(piece)}</>;
}

/** One of the user's own comments or labels has no kind. */
export function EntryText({ entry, playhead }: { entry: Entry; playhead: Playhead }): JSX.Element {
  const { kind, title, detail } = entry;
  return (
    <span class="entry" data-kind={kind ?? "comment"} style={kind && { "--dot": `var(--${kind}, var(--event))` }}>
      <b>{title}</b>
      {detail && (
        <span>
          <Prose text={detail} playhead={playhead} />
        </span>
      )}
    </span>
  );
}

/** A fix that was found for an earlier script must not be made to this one. */
export function Fix({ mark, view }: { mark?: Mark; view: View }): JSX.Element | null {
  if (!mark?.fix || !view.fix) return null;
  return (
    <span class="fix" inert={view.isExplaining}>
      {view.fix(mark)}
    </span>
  );
}
