// The buttons that write frames for the user: a near miss's fix, `optimize` and `search`.

import { useSignal } from "@preact/signals";
import { proxy, type Remote, wrap } from "comlink";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { consoleOf } from "../../../core/consoles/index.ts";
import { gameOf, type Plan } from "../../../core/games/index.ts";
import { clamp } from "../../../core/numbers.ts";
import type { FrameRange } from "../../../core/plan/range.ts";
import type { Mark } from "../../../core/plots.ts";
import { counted, frameRange, listed, sentence } from "../../../core/wording.ts";
import { Dialog } from "../studio/dialog.tsx";
import { type Fields, Tick } from "../studio/form.tsx";
import { startWorker } from "../studio/studio.ts";
import type { EditWorker, Proposal, SpinChoices } from "./edit.worker.ts";
import type { Editor } from "./editor.ts";
import { painted, tilting } from "./frame-changes.ts";

async function apply(editor: Editor, { change, text, reached }: Proposal): Promise<void> {
  if (!(await editor.change(() => change))) return;
  const added = change.insert?.frames.length ?? 0;
  if (added > 0) editor.select(change.at + added - 1, change.at);
  editor.notice.value = {
    text: [text, editor.notice.peek()?.text].filter(Boolean).join("\n"),
    tone: reached ? "good" : "unsure",
    action: added > 0 ? { label: "Undo", run: () => editor.text.undo() } : undefined,
  };
}

export function FixButton({ editor, mark: { fix = [] } }: { editor: Editor; mark: Mark }): JSX.Element {
  const mend = (): void => {
    // The button goes inert only a frame after an edit.
    if (editor.predictor.peek().isDraft.peek()) return;
    const frames = fix.map(({ frame }) => frame);
    const stretch = { from: Math.min(...frames), to: Math.max(...frames) + 1 };
    const change = painted(editor.plan.peek() as Plan, stretch, (part) => {
      for (const { frame, to } of fix) tilting("leftStick", to)(part, frame - stretch.from);
    });
    void apply(editor, { change, text: `The stick is changed on ${listed("frame", frames)}.`, reached: true });
  };
  return (
    <button type="button" class="primary" disabled={!editor.predictor.value.isRead.value} onClick={mend}>
      Fix it
    </button>
  );
}

interface Job {
  /** Each call starts a worker, which ends with the job. */
  newWorker(): Remote<EditWorker>;
  tell(progress: { text: string; share?: number; stop?(): void }): void;
}

interface ToolProps {
  editor: Editor;
  plan: Plan;
  onClose(): void;
}

interface ToolDialogProps extends ToolProps {
  title: string;
  verb: string;
  run(fields: Fields, job: Job): Promise<Proposal>;
  children: ComponentChildren;
}

/** It is modal, so the script cannot change under a job. Closing it cancels the job. */
function ToolDialog({ editor, title, verb, run, onClose, children }: ToolDialogProps): JSX.Element {
  const progress = useSignal<Parameters<Job["tell"]>[0]>();
  const fault = useSignal("");
  const workers = useRef<Worker[]>([]);
  const dismiss = (): void => {
    for (const worker of workers.current.splice(0)) worker.terminate();
  };
  useEffect(() => dismiss, []);
  const start = async (fields: Fields): Promise<void> => {
    if (progress.value) return;
    const newWorker = (): Remote<EditWorker> => wrap(workers.current[workers.current.push(startWorker("edit")) - 1]);
    [progress.value, fault.value] = [{ text: "Working…" }, ""];
    try {
      const proposal = await run(fields, { newWorker, tell: (told) => (progress.value &&= told) });
      onClose();
      await apply(editor, proposal);
    } catch (error) {
      [progress.value, fault.value] = [undefined, sentence((error as Error).message)];
    } finally {
      dismiss();
    }
  };
  const { text, share, stop } = progress.value ?? {};
  return (
    <Dialog title={title} onClose={onClose} onSubmit={start}>
      <fieldset class="stack" disabled={text !== undefined}>
        {children}
      </fieldset>
      <p class="notice bad" role="alert" hidden={!fault.value}>
        {fault.value}
      </p>
      {text && (
        <div class="stack" role="status">
          {share === undefined ? <progress /> : <progress value={share} />}
          {text}
        </div>
      )}
      <div class="row choices">
        <button type="button" onClick={onClose}>
          Cancel
        </button>
        <button type={stop ? "button" : "submit"} class="primary" disabled={text !== undefined && !stop} onClick={stop}>
          {stop ? "Stop, and take the best" : verb}
        </button>
      </div>
    </Dialog>
  );
}

const EXACT = <Tick name="exact" label="Assume that stick values reach the game unchanged" />;

export function OptimizeDialog(props: ToolProps): JSX.Element {
  const { editor, plan } = props;
  const { length } = plan.frames;
  const { head } = editor.selection.peek();
  const { from, to } = editor.selected.peek();
  const spins =
    editor.predictor
      .peek()
      .shown.peek()
      ?.data.marks.filter(({ kind }) => kind === "spin") ?? [];
  const [nearest] = spins.toSorted((a, b) => Math.abs(a.frame - head) - Math.abs(b.frame - head));
  const run = (fields: Fields, { newWorker }: Job): Promise<Proposal> => {
    const where = fields.text("where");
    const around: FrameRange[] = [
      [0, from - 1],
      [to, length - 1],
    ];
    const kept: FrameRange[] = where === "selection" ? around : where === "end" ? [[0, length - 1]] : [];
    return newWorker().optimize(plan, {
      keep: kept.filter(([first, last]) => first <= last),
      frame: where === "frame" ? fields.number("frame") : undefined,
      direction: fields.text("direction") as SpinChoices["direction"],
      finalDegrees: fields.number("angle"),
      neverBack: fields.isTicked("neverBack"),
      profiles: fields.isTicked("exact") ? [] : undefined,
      anyPhase: fields.isTicked("anyPhase") ? {} : undefined,
    });
  };
  return (
    <ToolDialog {...props} title="Optimize a spin" verb="Optimize" run={run}>
      <p class="muted">Finds the fewest frames of stick motion that make a spin, and writes them into the script.</p>
      <label>
        <input type="radio" name="where" value="frame" defaultChecked={!!nearest} /> On frame
        <input
          type="number"
          name="frame"
          aria-label="Frame of the spin"
          min={0}
          required
          defaultValue={nearest?.frame ?? head}
        />
        <span class="muted">in place of any spin near it</span>
      </label>
      <label>
        <input type="radio" name="where" value="selection" disabled={to - from < 2} /> Changing only the selected frames
        {to - from > 1 && `, ${frameRange(from, to - 1)}`}
      </label>
      <label>
        <input type="radio" name="where" value="end" defaultChecked={!nearest} /> After the last frame
      </label>
      <div class="row">
        <label>
          Direction
          <select name="direction">
            <option value="">either</option>
            <option value="cw">clockwise</option>
            <option value="ccw">counter-clockwise</option>
          </select>
        </label>
        <label>
          Final angle <input type="number" name="angle" min={-360} max={360} step="any" placeholder="any" />
        </label>
      </div>
      <Tick name="neverBack" label="Never hold the stick backward" />
      <Tick name="anyPhase" label="Make it work on a board with no VSYNC wire" />
      {EXACT}
    </ToolDialog>
  );
}

const MOST_THREADS = 8;

/** What was last asked, since a search is seldom right the first time. */
let asked: Fields | undefined;

export function SearchDialog(props: ToolProps): JSX.Element {
  const { editor, plan } = props;
  const { planWords, search } = gameOf(plan);
  const subjects = Object.entries(planWords.subjects);
  const moves = planWords.subjects[search?.moveSubject ?? ""];
  const run = (fields: Fields, { newWorker, tell }: Job): Promise<Proposal> => {
    asked = fields;
    const list = (name: string): string[] => (fields.text(name) ?? "").split(",").flatMap((item) => item.trim() || []);
    const seconds = fields.number("seconds") ?? 1;
    const first = newWorker();
    const options = {
      ...editor.predictor.peek().script.peek()?.setting,
      goal: list("goal"),
      maximize: list("maximize")[0],
      moves: list("moves").length > 0 ? list("moves") : undefined,
      exact: fields.isTicked("exact"),
      seconds,
      threads: clamp(navigator.hardwareConcurrency - 1, 1, MOST_THREADS),
    };
    const onProgress = (spent: number, best?: string): void =>
      void tell({
        text: best ? `Best so far: ${best}.` : "Nothing yet.",
        share: spent / seconds,
        stop: () => first.stop(),
      });
    const runLane: Parameters<EditWorker["search"]>[3] = (job, lane) =>
      newWorker().runLane(
        job,
        lane,
        proxy((find) => void first.found(find)),
      );
    return first.search(plan, options, proxy(onProgress), proxy(runLane));
  };
  const given = (name: string, usual = ""): string => asked?.text(name) ?? usual;
  return (
    <ToolDialog {...props} title="Search" verb="Search" run={run}>
      <p class="muted">
        Adds the fewest frames that reach a goal, after the script's {counted(plan.frames.length, "frame")}.
      </p>
      <label class="wide">
        Goal{" "}
        <input
          name="goal"
          defaultValue={given("goal")}
          placeholder="such as: speed >= 20, y > 300"
          autocomplete="off"
        />
      </label>
      <p class="caption">
        Write each part as after <code>expect</code>, with commas between. It can speak of{" "}
        {subjects.map(([name]) => name).join(", ")}.
      </p>
      <label class="wide">
        Moves{" "}
        <input
          name="moves"
          defaultValue={given("moves")}
          placeholder="any; or those allowed, in order, with commas"
          autocomplete="off"
        />
      </label>
      {moves?.kind === "word" && (
        <details class="caption">
          <summary>The moves</summary>
          {moves.words.join(", ")}
        </details>
      )}
      <div class="row">
        <label>
          Best is
          <select name="maximize">
            <option value="">the fewest frames</option>
            {subjects.map(
              ([name, type]) =>
                type.kind === "number" && (
                  <option key={name} value={name} selected={given("maximize") === name}>
                    the most {name}
                  </option>
                ),
            )}
          </select>
        </label>
        <label>
          Seconds{" "}
          <input type="number" name="seconds" min={0.1} step="any" required defaultValue={given("seconds", "10")} />
        </label>
      </div>
      {consoleOf(plan).profiles.length > 0 && EXACT}
    </ToolDialog>
  );
}
