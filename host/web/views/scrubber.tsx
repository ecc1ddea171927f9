import type { JSX } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { marksByPixel } from "./buckets.ts";
import { type Move, moveFor, movesOf } from "./moves.ts";
import { colour, type Pen, Picture } from "./picture.tsx";
import type { Playhead } from "./playhead.ts";
import type { View } from "./view.ts";
import "./views.css";

/** Where the scrubber's keys work. Elsewhere they belong to what has the focus. */
const PARTS = "body, .report *, .all-parts *, :is(.scrubber, .headline, .paths, .frame-card, .lists) *";

function useKeys(moves: readonly Move[], isInSight: () => boolean): void {
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const target = event.target as Element;
      if (event.defaultPrevented || !target.matches(PARTS) || target.matches("[type=number]")) return;
      const move = moveFor(event, moves);
      if (!move || !isInSight()) return;
      event.preventDefault();
      move.go();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [moves]);
}

function FrameField({ playhead }: { playhead: Playhead }): JSX.Element {
  const { first, end } = playhead.whole.value;
  const seek = ({ currentTarget: field }: { currentTarget: HTMLInputElement }): void => {
    if (field.value !== "") playhead.seek(field.valueAsNumber);
    field.valueAsNumber = playhead.at.peek();
  };
  return (
    <label class="frame-field">
      Frame
      <input
        type="number"
        min={first}
        max={end - 1}
        value={playhead.at.value}
        style={{ width: `${`${end}`.length + 5}ch` }}
        onChange={seek}
        // Enter hands the keys back to the scrubber.
        onKeyDown={({ key, currentTarget }) => key === "Enter" && currentTarget.blur()}
      />
      <span class="muted minor">
        of {first}-{end - 1}
      </span>
    </label>
  );
}

/** The whole run: its marks, the part that the plots show, and a slider over both. */
function Track({ data, playhead }: View): JSX.Element {
  const { first, end, marks } = data;
  const view = playhead.view.value;
  const share = (count: number): number => count / Math.max(1, end - first - 1);
  const paint = (pen: Pen, width: number, height: number): void => {
    for (const [x, kind] of marksByPixel(marks, data, (frame) => share(frame - first) * width)) {
      pen.fillStyle = colour(kind);
      const inset = kind === "fault" || kind === "doubt" ? 0 : height / 4;
      pen.fillRect(Math.min(Math.max(0, x - 1), width - 2), inset, 2, height - 2 * inset);
    }
  };
  return (
    <div class="track">
      <div>
        <Picture description="The events of the whole run" paint={paint} inputs={[data]} />
        <div
          class="in-view"
          hidden={view.end - view.first === end - first}
          style={{ left: `${100 * share(view.first - first)}%`, width: `${100 * share(view.end - view.first - 1)}%` }}
        />
      </div>
      <input
        type="range"
        min={first}
        max={end - 1}
        value={playhead.at.value}
        aria-label="Frame"
        onInput={({ currentTarget }) => playhead.seek(currentTarget.valueAsNumber)}
      />
    </div>
  );
}

export function Scrubber(view: View): JSX.Element {
  const { data, playhead } = view;
  const bar = useRef<HTMLElement>(null);
  const groups = useMemo(() => movesOf(data, playhead), [data, playhead]);
  useKeys(groups.flat(), () => bar.current?.offsetParent !== null);
  return (
    <nav class="scrubber card" aria-label="Frame scrubber" ref={bar}>
      <div class="row">
        <FrameField playhead={playhead} />
        {groups.map((moves, index) => (
          <span key={index} class="group">
            {moves.map(({ text, title, go, disabled, isMinor }) => (
              <button
                key={title}
                type="button"
                class={isMinor ? "minor" : ""}
                aria-label={title}
                onClick={go}
                {...{ title, disabled }}
              >
                {text}
              </button>
            ))}
          </span>
        ))}
      </div>
      <Track {...view} />
    </nav>
  );
}
