// The script's text, in CodeMirror, whose history is the studio's only one.

import { defaultKeymap, history, historyKeymap, insertTab } from "@codemirror/commands";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import { ChangeSet, EditorState, type Extension, type Text } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  keymap,
  lineNumbers,
  MatchDecorator,
  ViewPlugin,
  type ViewUpdate,
} from "@codemirror/view";
import type { LinePatch } from "../../../core/formats/edit/editor.ts";
import type { Fault } from "./project.ts";

/** One pattern suits every format, and looks only at the lines in sight, however long the text is. */
const TOKENS = {
  comment: /(?<![(\t].*)#.*|^\/\/.*|\/\/[^\t]*|(?<=^|\s);.*/,
  variable: /\$[\p{L}\p{N}_]+/u,
  keyword: /(?<=^\s*)(?!(?:z[lr]|up|down|left|right|stick|camera|plus|minus|wait|toward|pattern|shake)\b)[a-z]{3,}\b/,
  count: /(?<=^\s*)\d+/,
  // A run of them is one element, which is quicker to lay out.
  number: /(?<![\w-])-?\d+(?:\.\d+)?(?:(?:[;,] ?| )-?\d+(?:\.\d+)?)*/,
  button: /\b(?:key_\w+|[abxylrzm]|z[lr]|[lr]stick|plus|minus|start|c-\w+|up|down|left|right|shake[\w-]*)\b/,
};

const tokenMarks = Object.keys(TOKENS).map((name) => Decoration.mark({ class: `token-${name}` }));
const tokens = new MatchDecorator({
  regexp: new RegExp(
    Object.values(TOKENS)
      .map(({ source }) => `(${source})`)
      .join("|"),
    "giu",
  ),
  decoration: (match) => tokenMarks[match.slice(1).findIndex(Boolean)],
});

const highlighting = ViewPlugin.fromClass(
  class {
    decorations: DecorationSet;

    constructor(view: EditorView) {
      this.decorations = tokens.createDeco(view);
    }

    update(update: ViewUpdate): void {
      this.decorations = tokens.updateDeco(update, this.decorations);
    }
  },
  { decorations: ({ decorations }) => decorations },
);

const selectionMark = Decoration.mark({ class: "selected" });

/** A browser hides its own while the roll has the focus, and CodeMirror's drawn one slows each key. */
const markedSelection = EditorView.decorations.compute(["selection"], ({ selection: { main } }) =>
  Decoration.set(main.from < main.to ? selectionMark.range(main.from, main.to) : []),
);

/** Tab leaves the text, unless `hasCells` says that tabs part its cells. Then Escape and Tab does. */
export function textState(text: string, hasCells: () => boolean, extension: Extension): EditorState {
  return EditorState.create({
    doc: text,
    extensions: [
      lineNumbers(),
      highlightActiveLine(),
      highlightActiveLineGutter(),
      markedSelection,
      history({ minDepth: 1000 }),
      search({ top: true }),
      highlightSelectionMatches({ minSelectionLength: 3 }),
      highlighting,
      keymap.of([
        ...defaultKeymap,
        ...historyKeymap,
        ...searchKeymap,
        { key: "Tab", run: (view) => hasCells() && insertTab(view) },
      ]),
      // Rows of cells are a table, and often end in a run of tabs.
      text.includes("\t") ? [] : EditorView.lineWrapping,
      // A browser that gives it the focus by key would put the cursor at the top.
      EditorView.domEventHandlers({ focus: (_, view) => view.focus() }),
      EditorView.contentAttributes.of({ "aria-label": "Script text" }),
      extension,
    ],
  });
}

export function changesOf(patches: readonly LinePatch[], doc: Text): ChangeSet {
  const startOf = (line: number): number => (line > doc.lines ? doc.length : doc.line(line).from);
  return ChangeSet.of(
    patches.map(({ line, remove, insert }) => {
      const ended = Array.from({ length: insert.length }, (_, index) => `${insert.at(index)}\n`).join("");
      // A last line has no end, unless it is blank and would be no line without one.
      const text = line + remove > doc.lines ? ended.replace(/(?<=.)\n$/, "") : ended;
      return { from: startOf(line), to: startOf(line + remove), insert: line > doc.lines ? `\n${text}` : text };
    }),
    doc.length,
  );
}

/** The word or cell at the fault's column, or else its line. */
export function rangeOf({ line, column, reason }: Required<Fault>["place"], doc: Text): { from: number; to: number } {
  const { from, to, text } = doc.line(Math.min(line, doc.lines));
  if (!column) return { from, to };
  const isCell = reason.endsWith(`column ${column})`);
  const start = isCell ? text.split("\t", column - 1).reduce((sum, cell) => sum + cell.length + 1, 0) : column - 1;
  const length = (isCell ? /^[^\t]+/ : /^[^\s;]+/).exec(text.slice(start))?.[0].length;
  return length ? { from: from + start, to: from + start + length } : { from, to };
}

export function markFault(view: EditorView, fault: Fault | undefined): void {
  const place = fault?.place;
  const marks: Diagnostic[] = place
    ? [{ ...rangeOf(place, view.state.doc), severity: "error", message: place.reason }]
    : [];
  view.dispatch(setDiagnostics(view.state, marks));
}
