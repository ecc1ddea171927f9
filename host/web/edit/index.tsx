// The Edit tab: the text and the stick, the piano roll, and the prediction.

import { useComputed, useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useCallback, useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { gameOf } from "../../../core/games/index.ts";
import type { Mark } from "../../../core/plots.ts";
import type { PageData } from "../../../core/results/page/page-data.ts";
import type { Reportable } from "../../../core/results/text.ts";
import { Charts, FrameCard, Headline, Lists, Paths, Scrubber, Stick, useView, type View } from "../views/index.tsx";
import { CATCH_UP_MS } from "../views/picture.tsx";
import type { Editor } from "./editor.ts";
import { openedText, type Project } from "./project.ts";
import { PianoRoll, RollCommands } from "./roll.tsx";
import { rollOf } from "./roll-picture.ts";
import { StickPad } from "./stick-pad.tsx";
import { rangeOf } from "./text.ts";
import { FixButton, OptimizeDialog, SearchDialog } from "./tools.tsx";
import "./edit.css";

type Props = { editor: Editor };

/** How to read the script, for one that leaves it open. */
function ReadingOptions({ editor }: Props): JSX.Element {
  const { project } = editor.library;
  const { shakeKeyLines, players: count } = editor.predictor.value.live.value?.script ?? {};
  const { binaryFormat, players = count === 2 || project.options.player ? [1, 2] : [] } = project;
  const { player = players[0], shakeKeys = "" } = project.options;
  const choose = async (options: Project["options"]): Promise<void> => {
    const chosen = { ...project, options: { ...project.options, ...options } };
    // The plan of a binary file holds one player, so another needs another text.
    await (binaryFormat ? editor.load(chosen, (await openedText(chosen)).text, true) : editor.useProject(chosen));
  };
  return (
    <>
      {Boolean(shakeKeyLines || shakeKeys) && (
        <label>
          L and the d-pad are
          <select
            value={shakeKeys}
            onChange={({ currentTarget }) => choose({ shakeKeys: currentTarget.value as "motion" })}
          >
            <option value="" disabled>
              (choose)
            </option>
            <option value="buttons">buttons</option>
            <option value="motion">shakes</option>
          </select>
        </label>
      )}
      {players.length > 1 && (
        <label>
          Player
          <select
            value={player}
            disabled={binaryFormat && editor.isUnsaved.value}
            title={binaryFormat && "Save before you choose another"}
            onChange={({ currentTarget }) => choose({ player: Number(currentTarget.value) })}
          >
            {players.map((each) => (
              <option key={each}>{each}</option>
            ))}
          </select>
        </label>
      )}
    </>
  );
}

/** The fault, or else what the reader had to say. */
function Reading({ editor }: Props): JSX.Element {
  const { fault, live } = editor.predictor.value;
  const { message, place } = fault.value ?? {};
  const go = (): void => {
    const { view } = editor.text;
    if (place) view.dispatch({ selection: { anchor: rangeOf(place, view.state.doc).from }, scrollIntoView: true });
    view.focus();
  };
  const notices = live.value?.script.notices ?? [];
  return (
    <div class="reading" aria-live="polite">
      {message ? (
        <p class="notice bad fault">
          {place && (
            <button type="button" class="quiet" onClick={go}>
              Line {place.line}
            </button>
          )}
          {place?.reason ?? message}
        </p>
      ) : (
        notices.length > 0 && <p class="notice unsure">{notices.join("\n")}</p>
      )}
      <ReadingOptions editor={editor} />
    </div>
  );
}

function History({ editor: { text } }: Props): JSX.Element {
  return (
    <span class="group">
      <button type="button" title="Ctrl+Z" disabled={!text.canUndo.value} onClick={() => text.undo()}>
        Undo
      </button>
      <button type="button" title="Ctrl+Shift+Z" disabled={!text.canRedo.value} onClick={() => text.redo()}>
        Redo
      </button>
    </span>
  );
}

function TextPane({ editor }: Props): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => holder.current?.append(editor.text.dom), []);
  const format = useComputed(() => editor.predictor.value.live.value?.script.format ?? "");
  return (
    <section class="text-pane card" aria-label="Text">
      <div class="bar">
        <h2>
          Text <span class="caption">{format}</span>
        </h2>
        <History editor={editor} />
      </div>
      <div class="text" ref={holder} />
      <Reading editor={editor} />
    </section>
  );
}

function NoticeBar({ editor: { notice } }: Props): JSX.Element {
  const { text, tone = "", action } = notice.value ?? {};
  return (
    <div class={`notice told ${tone}`} role="alert" hidden={!text}>
      <p class={text?.includes("  ") ? "table" : ""}>{text}</p>
      {action && (
        <button type="button" onClick={action.run}>
          {action.label}
        </button>
      )}
      <button type="button" class="quiet" aria-label="Dismiss" onClick={() => (notice.value = undefined)}>
        ✕
      </button>
    </div>
  );
}

function Frames({ editor }: Props): JSX.Element {
  const { plan } = editor.frames.value;
  const roll = useMemo(() => plan && rollOf(plan), [plan]);
  return (
    <>
      <section class="roll-pane card" aria-label="Frames">
        <div class="bar">
          <h2>Frames</h2>
          <RollCommands editor={editor} />
        </div>
        {roll ? (
          <PianoRoll editor={editor} roll={roll} />
        ) : (
          <p class="muted empty">The frames show once the text can be read.</p>
        )}
        <NoticeBar editor={editor} />
      </section>
      {roll && <StickPad editor={editor} roll={roll} />}
    </>
  );
}

/** Out of sight it keeps what it last showed until a pause, so that an edit does not wait for it. */
function WhenSeen({ children }: { children: ComponentChildren }): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  const [isInSight, setInSight] = useState(false);
  const [kept, keep] = useState<ComponentChildren>();
  const shown = useRef(kept);
  if (isInSight || kept === children) shown.current = children;
  useEffect(() => {
    const timer = setTimeout(() => keep(children), CATCH_UP_MS);
    return () => clearTimeout(timer);
  }, [children]);
  useLayoutEffect(() => {
    const lookout = new IntersectionObserver((entries) => setInSight(entries.at(-1)?.isIntersecting ?? true));
    lookout.observe(holder.current as Element);
    return () => lookout.disconnect();
  }, []);
  return (
    <div class="stack when-seen" ref={holder}>
      {shown.current}
    </div>
  );
}

function Details(view: View): JSX.Element {
  const fixed = { ...view, frame: view.playhead.at.value };
  return (
    <>
      <WhenSeen>
        <Scrubber {...view} />
      </WhenSeen>
      <WhenSeen>
        <div class="now">
          <Stick {...fixed} />
          <FrameCard {...fixed} />
        </div>
      </WhenSeen>
      <WhenSeen>
        <Lists {...fixed} />
      </WhenSeen>
    </>
  );
}

/** The plots' data may be newer than the rest, which is then left as it is. */
function Parts({ plotted, ghost, ...view }: View & { plotted?: PageData }): JSX.Element {
  const plots = { ...view, ghost, data: plotted ?? view.data };
  const [headline, details] = useMemo(
    () => [<Headline key="headline" {...view} />, <Details key="details" {...view} />],
    [view.data, view.summary, view.isExplaining],
  );
  return (
    <>
      {headline}
      {view.data.end > 0 && plots.data.end > 0 && (
        <>
          <Paths {...plots} />
          <Charts {...plots} />
          {details}
        </>
      )}
    </>
  );
}

const Run = ({ editor, result }: Props & { result: Reportable }): JSX.Element => (
  <Parts {...useView({ result, playhead: editor.playhead })} />
);

function Prediction({ editor }: Props): JSX.Element {
  const { playhead, predictor } = editor;
  const shown = predictor.value.shown.value;
  const fix = useCallback((mark: Mark) => <FixButton editor={editor} mark={mark} />, []);
  if (!shown) return <p class="muted empty">The prediction shows once the fault under the text is fixed.</p>;
  const plotted = editor.dataInSight.value;
  playhead.fit(shown.data);
  return (
    <Parts
      {...shown}
      {...{ playhead, fix, plotted }}
      ghost={predictor.value.ghost.value}
      isExplaining={editor.looksDraft.value}
    />
  );
}

function Tools({ editor }: Props): JSX.Element {
  const Open = useSignal<typeof SearchDialog>();
  const { script, shown } = editor.predictor.value;
  const plan = script.value?.script.plan;
  const game = editor.plan.value && gameOf(editor.plan.value);
  const button = (label: string, title: string, dialog: typeof SearchDialog): JSX.Element => (
    <button type="button" title={title} disabled={editor.looksUnread} onClick={() => (Open.value = dialog)}>
      {label}
    </button>
  );
  return (
    <>
      {shown.value?.data.sweep && button("Optimize…", "Find the shortest spin", OptimizeDialog)}
      {game?.search && button("Search…", "Add the frames that reach a goal", SearchDialog)}
      {Open.value && plan && <Open.value editor={editor} plan={plan} onClose={() => (Open.value = undefined)} />}
    </>
  );
}

function Results({ editor }: Props): JSX.Element {
  const { isDraft, isRead } = editor.predictor.value;
  const run = editor.run.value;
  return (
    <section
      class="results"
      aria-label="Prediction"
      data-kind={run ? "run" : "prediction"}
      aria-busy={isDraft}
      data-draft={editor.looksDraft}
      data-stale={!run && !isRead.value}
    >
      <div class="bar">
        <h2>
          {run ? "Last run" : "Prediction"} <span class="caption working">working on the rest…</span>
          <span class="caption stale">from before the fault</span>
        </h2>
        {run && (
          <button type="button" onClick={() => (editor.run.value = undefined)}>
            Back to the prediction
          </button>
        )}
        <Tools editor={editor} />
      </div>
      <div class="stack">{run ? <Run editor={editor} result={run} /> : <Prediction editor={editor} />}</div>
    </section>
  );
}

export function EditTab({ editor }: Props): JSX.Element {
  return (
    <div class="edit">
      <TextPane editor={editor} />
      <Frames editor={editor} />
      <Results editor={editor} />
    </div>
  );
}
