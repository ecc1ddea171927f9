// The open script: its text, the frames that are selected, and every change to either.

import { isolateHistory } from "@codemirror/commands";
import type { ChangeSet, Text } from "@codemirror/state";
import { batch, computed, effect, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import { refuse } from "../../../core/errors.ts";
import type { FrameChange } from "../../../core/formats/edit/edit-script.ts";
import type { LiveScript } from "../../../core/formats/edit/live-script.ts";
import { FORMATS } from "../../../core/formats/index.ts";
import type { Plan } from "../../../core/games/index.ts";
import type { PageData } from "../../../core/results/page/page-data.ts";
import type { Reportable } from "../../../core/results/text.ts";
import { Playhead } from "../views/playhead.ts";
import type { Stretch } from "./frame-changes.ts";
import { Predictor } from "./predictor.ts";
import { faultOf, Library, type Project } from "./project.ts";
import { ScriptText } from "./script-text.ts";
import { changesOf, markFault } from "./text.ts";
import { afterNextFrame, trailing } from "./trailing.ts";

export interface Notice {
  text: string;
  tone?: "good" | "bad" | "unsure";
  action?: { label: string; run(): void };
}

/** Both ends are included. The cursor is on `head`. */
export interface Selection {
  anchor: number;
  head: number;
}

export interface ShownFrames {
  plan?: Plan;
  data?: PageData;
  head: number;
  selected: Stretch;
}

/** A drag, whose every move is made to the script as it was at the start, and which is one step to undo. */
export interface Stroke {
  start?: { live: LiveScript; doc: Text };
  made?: { changes: ChangeSet; doc: Text };
}

/** Typing that pauses for longer is a new change, with a ghost of its own. */
const BURST_MS = 1500;

export class Editor {
  readonly text = new ScriptText({
    hasCells: () => {
      const format = this.predictor.peek().live.peek()?.script.format;
      return format !== undefined && FORMATS[format].lineWord === "row";
    },
    onTyped: (isUndo) => this.noteChange(isUndo || performance.now() - this.editedAt > BURST_MS),
    onTouched: () => void this.inTurn(() => this.catchUpWithText()),
  });
  readonly playhead = new Playhead();
  readonly predictor: Signal<Predictor>;
  readonly doc = this.text.doc;
  /** Absent if the text has never been saved. */
  readonly savedDoc = signal<Text>();
  readonly isUnsaved = computed(() => !this.savedDoc.value?.eq(this.doc.value));
  /** For the file bar. */
  readonly looksUnsaved = trailing(() => this.isUnsaved.value);
  /** For the buttons and captions round the prediction. */
  readonly looksUnread: ReadonlySignal<boolean>;
  readonly looksDraft: ReadonlySignal<boolean>;
  readonly selection = signal<Selection>({ anchor: 0, head: 0 });
  /** The selected frames, from `from` up to `to`. They may lie past the script's end. */
  readonly selected = computed(() => {
    const { anchor, head } = this.selection.value;
    return { from: Math.min(anchor, head), to: Math.max(anchor, head) + 1 };
  });
  readonly plan = computed((): Plan | undefined => this.predictor.value.live.value?.script.plan);
  /** A run, shown in place of the prediction until the next edit. */
  readonly run = signal<Reportable>();
  readonly notice = signal<Notice>();
  /** The last frame that the piano roll shows. */
  readonly rollEnd = signal(0);

  /** What the roll and the stick show. While the user types, the text and the prediction go first. */
  readonly frames: ReadonlySignal<ShownFrames>;

  private readonly inSight = computed(() =>
    Math.max(this.rollEnd.value, this.selection.value.head, this.playhead.view.value.end),
  );
  /** The latest prediction that reaches the frames in sight. */
  readonly dataInSight = computed((): PageData | undefined => {
    const { near, shown } = this.predictor.value;
    return near.value && this.inSight.value < near.value.end ? near.value.data : shown.value?.data;
  });
  private queue: Promise<unknown> = Promise.resolve();
  private readDoc?: Text;
  private editedAt = -Infinity;
  private isNewChange = false;

  constructor(project: Project) {
    this.predictor = signal<Predictor>(new Predictor(new Library(project)));
    this.looksUnread = trailing(() => !this.predictor.value.script.value);
    this.looksDraft = trailing(() => this.predictor.value.isDraft.value);
    this.frames = trailing(
      () => ({
        plan: this.plan.value,
        data: this.dataInSight.value,
        head: this.selection.value.head,
        selected: this.selected.value,
      }),
      () => this.text.hasFocus,
    );
    effect(() => {
      const frame = this.playhead.frame.value;
      if (frame !== this.selection.peek().head) this.select(frame);
    });
    effect(() => this.predictor.value.prepare(this.inSight.value));
    effect(() => {
      const fault = this.predictor.value.fault.value;
      // Not within CodeMirror's own update.
      queueMicrotask(() => markFault(this.text.view, fault));
    });
  }

  get library(): Library {
    return this.predictor.value.library;
  }

  private get isUnread(): boolean {
    return this.readDoc !== this.doc.peek();
  }

  /** Replaces the text and its history. */
  async load(project: Project, text: string, isSaved: boolean): Promise<void> {
    batch(() => {
      this.text.load(text);
      this.savedDoc.value = isSaved ? this.doc.peek() : undefined;
      this.run.value = this.notice.value = undefined;
      this.setSelection({ anchor: 0, head: 0 });
    });
    await this.useProject(project);
  }

  /** Reads the same text with other files or options. */
  useProject(project: Project): Promise<void> {
    return this.inTurn(async () => {
      const predictor = new Predictor(new Library(project));
      await this.read(predictor);
      this.predictor.peek().close();
      this.predictor.value = predictor;
      void predictor.rehearse();
    });
  }

  /** Selects frames, and their lines in the text. */
  select(head: number, anchor = head): void {
    this.setSelection({ anchor, head });
    const { live, isRead } = this.predictor.peek();
    const frameLines = live.peek()?.script.frameLines;
    if (!frameLines || !isRead.peek() || this.isUnread) return;
    const lineOf = (frame: number): number => frameLines.subarray(0, frame + 1).findLast(Boolean) ?? 1;
    this.text.selectLines(lineOf(anchor), lineOf(head));
  }

  /** Writes a change of frames into the text. False if that could not be done, which a notice then explains. */
  change(make: (plan: Plan) => FrameChange, stroke: Stroke = {}): Promise<boolean> {
    return this.inTurn(async () => {
      const predictor = this.predictor.peek();
      while (this.isUnread) await this.read(predictor);
      const live = predictor.live.peek();
      if (!live || !predictor.isRead.peek()) {
        this.notice.value = {
          text: "Frames can be edited once the fault in the text is fixed, or undone.",
          tone: "bad",
        };
        return false;
      }
      // The text was changed in some other way during the stroke.
      if (stroke.made?.doc !== this.doc.peek()) [stroke.start, stroke.made] = [undefined, undefined];
      stroke.start ??= { live, doc: this.doc.peek() };
      const { start, made } = stroke;
      try {
        const { patches, notices, losses } = await predictor.edit(start.live, make(start.live.script.plan));
        if (this.isUnread) refuse("The frames were not changed, since the text was edited meanwhile. Try again.");
        const changes = changesOf(patches, start.doc);
        if (made || !changes.empty) {
          this.noteChange(!made);
          this.text.write(
            made ? made.changes.invert(start.doc).compose(changes) : changes,
            // The history always joins a composition to the step before it.
            made ? { userEvent: "input.type.compose" } : { annotations: isolateHistory.of("before") },
          );
          stroke.made = { changes, doc: this.doc.peek() };
          await this.read(predictor, () => {
            const { head, anchor } = this.selection.peek();
            this.select(head, anchor);
          });
        }
        const text = [...notices, ...losses].join("\n");
        if (text) this.notice.value = { text, tone: losses.length > 0 ? "unsure" : undefined };
        return true;
      } catch (error) {
        this.notice.value = { text: faultOf(error, this.library.project).message, tone: "bad" };
        return false;
      }
    });
  }

  /** Async, so that its promise is not the one that the queue catches, and a bug is never silent. */
  private async inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.queue.then(work);
    this.queue = result.catch(() => undefined);
    return result;
  }

  private read(predictor: Predictor, onShown?: () => void): Promise<void> {
    this.readDoc = this.doc.peek();
    const { isNewChange } = this;
    this.isNewChange = false;
    return predictor.update(this.readDoc.toJSON(), this.inSight.peek(), isNewChange, onShown);
  }

  private setSelection(selection: Selection): void {
    const { anchor, head } = this.selection.peek();
    batch(() => {
      if (selection.anchor !== anchor || selection.head !== head) this.selection.value = selection;
      this.playhead.frame.value = selection.head;
    });
  }

  private noteChange(isNew: boolean): void {
    this.isNewChange ||= isNew;
    this.editedAt = performance.now();
    this.run.value = this.notice.value = undefined;
  }

  private async catchUpWithText(): Promise<void> {
    if (!this.isUnread) return this.followText();
    await this.read(this.predictor.peek());
    const selection = this.selection.peek();
    afterNextFrame(() => selection === this.selection.peek() && !this.isUnread && this.followText());
  }

  /** Selects the frames of the selected lines. A line that has none leads to the frames before it. */
  private followText(): void {
    const { live, isRead } = this.predictor.peek();
    const frameLines = live.peek()?.script.frameLines;
    if (!frameLines || !isRead.peek()) return;
    const { doc, selection } = this.text.view.state;
    const { from, to } = selection.main;
    const [first, last] = [from, Math.max(from, to - 1)].map((at) => doc.lineAt(at).number);
    const isSelected = (frame: number): boolean => frameLines[frame] >= first && frameLines[frame] <= last;
    // In a repeat, the round that the cursor is in.
    let start = this.selection.peek().head;
    if (!isSelected(start)) for (start = 0; start < frameLines.length && !isSelected(start); ) start++;
    let end = start;
    if (start === frameLines.length)
      start = end = Math.max(
        0,
        frameLines.findLastIndex((line) => line > 0 && line < first),
      );
    while (isSelected(start - 1)) start--;
    while (isSelected(end + 1)) end++;
    const { head, anchor } = this.selection.peek();
    if (Math.min(head, anchor) !== start || Math.max(head, anchor) !== end)
      this.setSelection({ anchor: end, head: start });
  }
}
