import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { progressText } from "../../client/boards/board.ts";
import type { Studio } from "../studio/studio.ts";
import { activity, answer, board, stop } from "./connection.ts";
import { SourceBadge } from "./report.tsx";

/** The job's controls are disabled meanwhile, so the focus comes here, and goes back afterwards. */
function useFocus(question: unknown): preact.RefObject<HTMLElement | null> {
  const bar = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const origin = document.activeElement as HTMLElement;
    const panel = bar.current?.closest(".play");
    return () =>
      queueMicrotask(() => {
        if (document.activeElement !== document.body) return;
        const isThere = origin.isConnected && origin !== document.body;
        (isThere ? origin : panel?.querySelector<HTMLElement>(".controls .primary"))?.focus();
      });
  }, []);
  // Not on a button, where an Enter meant for the question before would answer this one, or stop the run.
  useLayoutEffect(() => bar.current?.focus(), [question]);
  return bar;
}

/** What the board is doing, any question of its, and the way to stop it. */
export function ActivityBar({ studio }: { studio: Studio }): JSX.Element {
  const { title, progress, note, question, isStopping } = activity.value ?? {};
  const bar = useFocus(question);

  useLayoutEffect(() => {
    const onKey = ({ key, repeat, ctrlKey, metaKey, altKey, target }: KeyboardEvent): void => {
      if (studio.tab.value !== "Play" || repeat || ctrlKey || metaKey || altKey) return;
      const answers = activity.value?.question?.answers ?? [];
      const isEnter = key === "Enter" && target === bar.current && answers.length === 1;
      const chosen = answers.find((label) => isEnter || label[0].toLowerCase() === key.toLowerCase());
      if (key === "Escape") stop();
      else if (chosen) answer(chosen);
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);

  const share =
    progress && progress.total > 0 && progress.total < Infinity ? progress.done / progress.total : undefined;
  return (
    <section class="activity card stack" aria-label="Under way" tabIndex={-1} ref={bar}>
      <div class="row">
        <h2>{title}</h2>
        {board.value && <SourceBadge facts={board.value} />}
        <span class="grow">{isStopping ? "Stopping, with the pad neutral." : progress && progressText(progress)}</span>
        {board.value && (
          <button type="button" class="danger" onClick={stop}>
            Stop <kbd>Esc</kbd>
          </button>
        )}
      </div>
      {share === undefined ? <progress aria-label={title} /> : <progress aria-label={title} value={share} />}
      <div class="stack" aria-live="polite">
        {note && <p>{note}</p>}
        {question && (
          <div class="row question notice">
            <b class="grow">{question.text}</b>
            {question.answers.map((label, _, { length }) => (
              <button
                type="button"
                key={label}
                class={length === 1 ? "primary" : undefined}
                onClick={() => answer(label)}
              >
                {label} <kbd>{length === 1 ? "Enter" : label[0]}</kbd>
              </button>
            ))}
          </div>
        )}
      </div>
    </section>
  );
}
