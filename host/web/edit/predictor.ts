// Keeps the reading and the prediction in step with the text. A long script gets a draft of the frames in sight at once,
// from an abridged reading and a checkpoint, and a longer draft once that is drawn. A worker then reads and explains all.

import { batch, signal } from "@preact/signals";
import { type Remote, wrap } from "comlink";
import { consoleOf } from "../../../core/consoles/index.ts";
import { refuse } from "../../../core/errors.ts";
import { type FrameChange, withChange } from "../../../core/formats/edit/edit-script.ts";
import { type LineEdit, LiveScript } from "../../../core/formats/edit/live-script.ts";
import type { Plan } from "../../../core/games/index.ts";
import { type Prediction, type PredictOptions, predict } from "../../../core/games/predict.ts";
import type { Mark } from "../../../core/plots.ts";
import { contentsOf } from "../../../core/results/page/contents.ts";
import type { PageData, Summary } from "../../../core/results/page/page-data.ts";
import { summaryOf } from "../../../core/results/page/summary.ts";
import type { OpenScript } from "../studio/studio.ts";
import { startWorker } from "../studio/studio.ts";
import type { EditWorker } from "./edit.worker.ts";
import { painted, pressing } from "./frame-changes.ts";
import { type Fault, faultOf, type Library, NO_SETTING } from "./project.ts";
import { afterNextFrame } from "./trailing.ts";

/** Up to this many lines and frames, even the explanation takes only a few milliseconds. */
const SHORT = 1500;
/** Reading more lines than this would hold up the keys, so a worker does it. */
const LONG = 20_000;
/** How far the first draft goes past the frames in sight, since an edit may move the cursor. */
const NEAR_FRAMES = 100;
/** How far the longer draft goes past the frames in sight. */
const DRAFT_FRAMES = 12_000;
/** How far checkpoints are laid ahead in one go, between two frames of the screen. */
const CHECKPOINT_STRIDE = 15_000;
/** On a longer script, a rehearsal would itself hold up the keys. */
const MOST_REHEARSED_FRAMES = 300_000;
/** Each of the pad's first buttons leads to other moves. */
const REHEARSED_BUTTONS = 8;
/** The worker waits for a pause, so that it takes no core from a stroke. */
const PAUSE_MS = 60;

export interface Shown {
  data: PageData;
  summary: Summary;
}

function draft(plan: Plan, setting: PredictOptions, end: number, before?: Prediction): Prediction {
  return predict(plan, { ...setting, range: end < plan.frames.length ? [0, end - 1] : undefined, draft: { before } });
}

export class Predictor {
  /** The latest text that could be read. */
  readonly live = signal<LiveScript>();
  /** Whether that is the text as it is now. */
  readonly isRead = signal(false);
  readonly fault = signal<Fault>();
  readonly shown = signal<Shown>();
  /** Ahead of `shown`, with the frames before `end`. */
  readonly near = signal<{ data: PageData; end: number }>();
  /** What was shown before the latest change. */
  readonly ghost = signal<PageData>();
  /** Whether the worker has yet to answer for this text. */
  readonly isDraft = signal(false);
  /** Only when it is certain, and has no fault. */
  readonly script = signal<OpenScript>();

  private lines: readonly string[] = [];
  private setting = NO_SETTING;
  private prediction?: Prediction;
  private explanation: Mark[] = [];
  /** The one that reads is apart, so that it need not wait for an explanation. */
  private readonly workers: Partial<Record<"reader" | "explainer", { thread: Worker; api: Remote<EditWorker> }>> = {};
  /** Of `near` and `shown`. */
  private newest?: PageData;
  private isWorking = false;
  private pause?: ReturnType<typeof setTimeout>;
  private laying?: ReturnType<typeof setTimeout>;

  constructor(readonly library: Library) {}

  close(): void {
    clearTimeout(this.pause);
    clearTimeout(this.laying);
    for (const { thread } of Object.values(this.workers)) thread.terminate();
  }

  /**
   * Call it again only once it has ended. `inSight` is the last frame that the user can see.
   * What `onShown` changes is rendered together with the prediction.
   */
  async update(lines: readonly string[], inSight: number, isNewChange: boolean, onShown?: () => void): Promise<void> {
    const { project } = this.library;
    const known = this.live.peek();
    const before = Math.max(lines.length, known?.script.plan.frames.length ?? 0) > SHORT ? known : undefined;
    this.lines = lines;
    let fault: Fault | undefined;
    const note = (error: unknown): undefined => {
      fault ??= faultOf(error, project);
    };
    const read = await this.read(lines, before).catch(note);
    const live = read instanceof LiveScript ? read : undefined;
    if (!(read instanceof LiveScript)) fault ??= read;
    const isShort = !before && (live?.script.plan.frames.length ?? 0) <= SHORT;
    const old = this.newest;
    let [shown, near] = [this.shown.peek(), this.near.peek()];
    if (live) {
      const setting = (await this.library.settingOf(live.script.plan).catch(note)) ?? NO_SETTING;
      try {
        near = undefined;
        if (isShort || !shown) shown = this.predicted(live, setting, isShort ? undefined : inSight + DRAFT_FRAMES);
        else near = { data: this.contents(live, setting, inSight + NEAR_FRAMES), end: inSight + NEAR_FRAMES };
      } catch (error) {
        shown = note(error);
      }
    }
    batch(() => {
      if (live) this.live.value = live;
      this.isRead.value = live !== undefined;
      this.fault.value = fault;
      if (isNewChange) this.ghost.value = old;
      this.shown.value = shown;
      this.near.value = near;
      this.isDraft.value = !isShort;
      this.script.value = live?.isWhole && !fault ? { script: live.script, setting: this.setting } : undefined;
      onShown?.();
    });
    if (live && near) afterNextFrame(() => this.near.peek() === near && this.draftOn(live, inSight + DRAFT_FRAMES));
    clearTimeout(this.pause);
    if (!isShort) this.pause = setTimeout(() => this.settle(), PAUSE_MS);
  }

  /** The lines that make a change to that text's frames. */
  async edit(live: LiveScript, change: FrameChange): Promise<LineEdit> {
    if (live.lines.length <= LONG) return live.edit(change);
    const edit = (await live.editAbridged(change)) ?? (await this.worker("reader").edit(live.lines.join("\n"), change));
    return "message" in edit ? refuse(edit.message) : edit;
  }

  /** Lays checkpoints up to a frame, a stride at a time, so that an edit there has little to simulate. */
  prepare(frame: number): void {
    clearTimeout(this.laying);
    const { prediction, setting } = this;
    const last = prediction?.range?.[1] ?? Infinity;
    const plan = this.live.peek()?.script.plan;
    if (!plan || last >= frame || this.fault.peek()) return;
    this.laying = setTimeout(() => {
      if (this.prediction === prediction) this.prediction = draft(plan, setting, last + CHECKPOINT_STRIDE, prediction);
      this.prepare(frame);
    }, PAUSE_MS);
  }

  /** A browser compiles code as it runs, so edits that are thrown away make the first real ones quicker. */
  async rehearse(): Promise<void> {
    const live = this.live.peek();
    const length = live?.script.plan.frames.length ?? 0;
    if (!live || length <= SHORT || length > MOST_REHEARSED_FRAMES) return;
    const { plan } = live.script;
    for (const [round, button] of Object.values(consoleOf(plan).buttons).slice(0, REHEARSED_BUTTONS).entries()) {
      await new Promise((resume) => setTimeout(resume, PAUSE_MS));
      const shown = this.shown.peek();
      if (this.live.peek()?.lines !== live.lines || !shown || this.fault.peek()) return;
      const from = Math.floor((round * Math.min(length, DRAFT_FRAMES)) / REHEARSED_BUTTONS);
      const change = painted(plan, { from, to: from + 10 }, pressing(button, true));
      await live.editAbridged(change);
      await live.rereadAbridged([...live.lines, ""]).catch(() => undefined);
      const prediction = draft(withChange(plan, change), this.setting, DRAFT_FRAMES, this.prediction);
      summaryOf(prediction, contentsOf(prediction, this.explanation));
      // A copy is drawn again, and looks the same.
      if (shown === this.shown.peek()) this.shown.value = { ...shown, data: { ...shown.data } };
    }
  }

  private worker(job: keyof Predictor["workers"]): Remote<EditWorker> {
    if (!this.workers[job]) {
      const thread = startWorker("edit");
      this.workers[job] = { thread, api: wrap<EditWorker>(thread) };
      void this.workers[job].api.open(this.library.project);
    }
    return this.workers[job].api;
  }

  private async read(lines: readonly string[], before?: LiveScript): Promise<LiveScript | Fault | undefined> {
    const { project, options } = this.library;
    if (!before) return LiveScript.read(lines, project.name, options);
    if (lines.length <= LONG) return before.reread(lines);
    const quick = await before.rereadAbridged(lines);
    if (quick) return quick;
    clearTimeout(this.pause);
    batch(() => {
      this.isDraft.value = true;
      this.script.value = undefined;
    });
    const reader = this.worker("reader");
    const { script, fault } = await reader.read(lines.join("\n"));
    for (const name of await reader.named()) this.library.named.add(name);
    return script ? LiveScript.of(lines, script, options, before) : fault;
  }

  /** Of a draft up to `end`, or without that of the whole prediction. */
  private contents({ script: { plan } }: LiveScript, setting: PredictOptions, end?: number): PageData {
    const before = setting === this.setting ? this.prediction : undefined;
    this.setting = setting;
    this.prediction = this.newest = undefined;
    this.prediction = end === undefined ? predict(plan, setting) : draft(plan, setting, end, before);
    const data = contentsOf(this.prediction, end === undefined ? undefined : this.explanation);
    this.newest = { ...data, end: plan.frames.length };
    return this.newest;
  }

  private predicted(live: LiveScript, setting: PredictOptions, end?: number): Shown {
    const data = this.contents(live, setting, end);
    return { data, summary: summaryOf(this.prediction as Prediction, data) };
  }

  private draftOn(live: LiveScript, end: number): void {
    try {
      this.shown.value = this.predicted(live, this.setting, end);
    } catch (error) {
      this.fault.value = faultOf(error, this.library.project);
    }
  }

  private async settle(): Promise<void> {
    if (this.isWorking) return;
    const { lines } = this;
    this.isWorking = true;
    const { script, fault, explained } = await this.worker("explainer")
      .analyse(lines.join("\n"))
      .finally(() => {
        this.isWorking = false;
      });
    const setting = script && (await this.library.settingOf(script.plan).catch(() => NO_SETTING));
    if (lines !== this.lines) return this.isDraft.peek() ? this.settle() : undefined;
    this.explanation = explained?.explanation ?? this.explanation;
    batch(() => {
      if (script) {
        this.live.value = LiveScript.of(lines, script, this.library.options, this.live.peek());
        this.shown.value = explained;
        this.near.value = undefined;
        this.newest = explained?.data;
      }
      this.isRead.value = script !== undefined;
      this.fault.value = fault;
      this.isDraft.value = false;
      this.script.value = script && setting && !fault ? { script, setting } : undefined;
    });
  }
}
