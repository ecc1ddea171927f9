// The script's text and its history. What the frames write is in `doc` at once, but reaches CodeMirror only after a
// pause, since showing it there takes as long as the prediction does.

import { redo, redoDepth, undo, undoDepth } from "@codemirror/commands";
import { Annotation, type ChangeSet, type Transaction, type TransactionSpec } from "@codemirror/state";
import { EditorView, type ViewUpdate } from "@codemirror/view";
import { batch, signal } from "@preact/signals";
import { textState } from "./text.ts";
import { trailing } from "./trailing.ts";

const PAUSE_MS = 40;

const fromFrames = Annotation.define<boolean>();

export interface TextListener {
  hasCells(): boolean;
  /** The user has changed the text itself. */
  onTyped(isUndo: boolean): void;
  /** The user has changed the text or its selection. */
  onTouched(): void;
}

export class ScriptText {
  private readonly codeMirror = new EditorView();
  readonly dom = this.codeMirror.dom;
  readonly doc = signal(this.codeMirror.state.doc);
  private readonly state = signal(this.codeMirror.state);
  readonly canUndo = trailing(() => undoDepth(this.state.value) > 0);
  readonly canRedo = trailing(() => redoDepth(this.state.value) > 0);

  private owed: TransactionSpec[] = [];
  private pause?: ReturnType<typeof setTimeout>;

  constructor(private readonly listener: TextListener) {
    // One of these comes before anything that the user can do to the text.
    for (const type of ["focusin", "pointerdown", "keydown", "drop"])
      this.dom.addEventListener(type, () => this.catchUp(), true);
  }

  /** With all of `doc` in it. */
  get view(): EditorView {
    this.catchUp();
    return this.codeMirror;
  }

  get hasFocus(): boolean {
    return this.dom.contains(document.activeElement);
  }

  /** Replaces the history too. */
  load(text: string): void {
    const onUpdate = EditorView.updateListener.of((update) => this.onUpdate(update));
    const state = textState(text, this.listener.hasCells, onUpdate);
    this.view.setState(state);
    batch(() => {
      this.doc.value = state.doc;
      this.state.value = state;
    });
  }

  undo(): void {
    undo(this.view);
  }

  redo(): void {
    redo(this.view);
  }

  write(changes: ChangeSet, history: Pick<TransactionSpec, "userEvent" | "annotations">): void {
    this.doc.value = changes.apply(this.doc.peek());
    this.owed.push({ changes, ...history });
    clearTimeout(this.pause);
    if (this.hasFocus) this.catchUp();
    else this.pause = setTimeout(() => this.catchUp(), PAUSE_MS);
  }

  /** Lines count from 1. */
  selectLines(anchorLine: number, headLine: number): void {
    const doc = this.doc.peek();
    const [start, end] = [anchorLine, headLine].map((line) => doc.line(Math.min(doc.lines, line)));
    const isForward = start.number < end.number;
    const selection =
      start.number === end.number
        ? { anchor: end.to, head: end.to }
        : { anchor: isForward ? start.from : start.to, head: isForward ? end.to : end.from };
    const isBehind = this.owed.length > 0;
    const { anchor, head } = this.codeMirror.state.selection.main;
    if (!isBehind && anchor === selection.anchor && head === selection.head) return;
    this.owed.push({ selection, effects: EditorView.scrollIntoView(end.from, { yMargin: 40 }) });
    if (!isBehind) this.catchUp();
  }

  private catchUp(): void {
    clearTimeout(this.pause);
    const transactions: Transaction[] = [];
    for (const spec of this.owed.splice(0)) {
      const { state } = transactions.at(-1) ?? this.codeMirror;
      transactions.push(state.update(spec, { annotations: fromFrames.of(true) }));
    }
    if (transactions.length > 0) this.codeMirror.dispatch(transactions);
  }

  private onUpdate({ state, docChanged, selectionSet, transactions }: ViewUpdate): void {
    const isUsers = !transactions.some((each) => each.annotation(fromFrames));
    batch(() => {
      this.state.value = state;
      if (!isUsers || !docChanged) return;
      this.doc.value = state.doc;
      this.listener.onTyped(transactions.some((each) => each.isUserEvent("undo") || each.isUserEvent("redo")));
    });
    if (isUsers && (docChanged || selectionSet)) this.listener.onTouched();
  }
}
