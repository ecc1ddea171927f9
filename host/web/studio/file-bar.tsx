// The open file's name, the buttons that open and save, and their dialogs.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { FORMATS, WRITABLE_FORMATS, type WritableFormat } from "../../../core/formats/index.ts";
import { PLAN_HEADER, settingLines } from "../../../core/formats/plan/dialect.ts";
import { GAME_NAMES, GAMES } from "../../../core/games/index.ts";
import { baseName, exportedFile, faultOf, type SavedFile } from "../edit/project.ts";
import { Dialog } from "./dialog.tsx";
import { embedded } from "./studio.ts";
import { download, type Workspace } from "./workspace.ts";

interface Props {
  workspace: Workspace;
  onClose(): void;
}

const SHELVES = {
  "examples/": "Super Mario Odyssey",
  "examples/sm64/": "Super Mario 64",
  "examples/search/": "To try Search on",
};

function Card({ title, text, open }: { title: string; text: string; open(): void }): JSX.Element {
  return (
    <button type="button" onClick={open}>
      <b>{title}</b> <span class="caption">{text}</span>
    </button>
  );
}

function Examples({ workspace, onClose }: Props): JSX.Element {
  const plans = Object.entries(embedded<Record<string, string>>("examples")).filter(([path]) => path.endsWith(".plan"));
  const card = ([path, text]: string[]): JSX.Element => (
    <Card
      key={path}
      title={baseName(path).replace(".plan", "").replaceAll("-", " ")}
      text={/^(?:#.*\n)+/m.exec(text)?.[0].replace(/^# ?|`/gm, "") ?? ""}
      open={() => [onClose(), workspace.openExample(path)]}
    />
  );
  return (
    <Dialog title="Examples" onClose={onClose}>
      {Object.entries(SHELVES).map(([folder, title]) => (
        <>
          <h2>{title}</h2>
          <div class="cards">{plans.filter(([path]) => path === folder + baseName(path)).map(card)}</div>
        </>
      ))}
    </Dialog>
  );
}

function New({ workspace, onClose }: Props): JSX.Element {
  const card = (name: (typeof GAME_NAMES)[number]): JSX.Element | undefined => {
    const { title, console, readScene } = GAMES[name];
    if (!console) return undefined;
    const text = [PLAN_HEADER, ...settingLines(console, name), "", "60 wait", ""].join("\n");
    const hint = readScene ? "Drop a scene on it for a prediction." : "Mario starts at rest, on level ground.";
    return (
      <Card
        key={name}
        title={title}
        text={hint}
        open={() => [onClose(), workspace.openText(text, "untitled.plan", true)]}
      />
    );
  };
  return (
    <Dialog title="New plan" onClose={onClose}>
      <div class="stack cards">{GAME_NAMES.map(card)}</div>
    </Dialog>
  );
}

function Export({ workspace: { editor }, onClose }: Props): JSX.Element {
  const console = editor.plan.value?.console;
  const formats = WRITABLE_FORMATS.filter((each) => (FORMATS[each].console ?? console) === console);
  const written = useSignal<SavedFile | string>();
  const write = async (format: WritableFormat): Promise<void> => {
    written.value = await exportedFile(editor.library, `${editor.doc.peek()}`, format).catch(
      (error) => faultOf(error, editor.library.project).message,
    );
  };
  useEffect(() => void write(formats[0]), []);
  const file = typeof written.value === "object" ? written.value : undefined;
  const losses = file?.losses.join("\n");
  return (
    <Dialog title="Export" onClose={onClose} onSubmit={() => file && [download(file), onClose()]}>
      <label>
        Format
        <select onChange={({ currentTarget }) => write(currentTarget.value as WritableFormat)}>
          {formats.map((format) => (
            <option key={format}>{format}</option>
          ))}
        </select>
      </label>
      <p class={`notice ${file ? (losses ? "unsure" : "good") : "bad"}`} role="status" hidden={!written.value}>
        {file ? losses || "This format holds every frame's input." : `${written.value}`}
      </p>
      <div class="row choices">
        <button type="submit" class="primary" disabled={!file}>
          Export {file?.name}
        </button>
      </div>
    </Dialog>
  );
}

function LeftWork({ workspace, onClose }: Props): JSX.Element {
  return (
    <Dialog title="Unsaved work from closed tabs" onClose={onClose}>
      {workspace.left.value.map((work) => (
        <div key={work.id} class="row choices">
          <p>
            <b>{work.project.name}</b> <span class="muted">{new Date(work.storedAt).toLocaleString()}</span>
          </p>
          <button type="button" class="primary" onClick={() => [onClose(), workspace.restore(work)]}>
            Restore
          </button>
          <button type="button" onClick={() => workspace.discard(work)}>
            Discard
          </button>
        </div>
      ))}
    </Dialog>
  );
}

const KEYS = {
  Anywhere: "Ctrl+O opens, Ctrl+S saves, Ctrl+Z undoes, and Ctrl+Shift+Z redoes. Tab goes from pane to pane.",
  Text: "Ctrl+F finds and replaces. In TSV-TAS, Tab types a tab, and Escape then Tab leaves.",
  Frames:
    "Click or drag in a button's column to paint it, and elsewhere to select. Arrows, Page Up, Page Down, Home and End move, and select with Shift. Space presses or releases. I inserts, Delete deletes, Ctrl+D repeats, and Ctrl+X, C and V cut, copy and paste.",
  Stick:
    "It sets every selected frame. Drag it, with Shift for steps of 15°. Left and right turn it, up and down tilt it, and 0 centres it.",
  "A plan":
    "Each line is a number of frames and what is held: 12 a stick 90, or 5 wait. Angles run counter-clockwise from right, so 90 is forward. The examples show the rest.",
};

function Help({ onClose }: Props): JSX.Element {
  return (
    <Dialog title="Help" onClose={onClose}>
      <table>
        {Object.entries(KEYS).map(([place, text]) => (
          <tr key={place}>
            <th>{place}</th>
            <td>{text}</td>
          </tr>
        ))}
      </table>
      <p class="muted">This page works offline, and sends nothing anywhere. On a Mac, ⌘ stands for Ctrl.</p>
      <details>
        <summary>Licences</summary>
        <pre>{embedded<string>("licences")}</pre>
      </details>
    </Dialog>
  );
}

function Question({ workspace: { question, editor } }: Pick<Props, "workspace">): JSX.Element | null {
  const answer = question.value;
  if (!answer) return null;
  return (
    <Dialog title="Save your work first?" onClose={() => answer("cancel")} onSubmit={() => answer("save")}>
      <p>{editor.library.project.name} has changes that are not saved.</p>
      <div class="row choices">
        <button type="button" onClick={() => answer("cancel")}>
          Cancel
        </button>
        <button type="button" class="danger" onClick={() => answer("discard")}>
          Discard them
        </button>
        <button type="submit" class="primary">
          Save
        </button>
      </div>
    </Dialog>
  );
}

export function FileBar({ workspace }: Pick<Props, "workspace">): JSX.Element {
  const { editor, left, canKeep } = workspace;
  const Open = useSignal<typeof Help>();
  const chooser = useRef<HTMLInputElement>(null);
  const { name } = editor.library.project;
  const isUnsaved = editor.looksUnsaved.value;
  useLayoutEffect(() => {
    document.title = `${isUnsaved ? "• " : ""}${name} - Framestick studio`;
  }, [name, isUnsaved]);
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      if (!(event.ctrlKey || event.metaKey) || event.defaultPrevented || document.querySelector("dialog[open]")) return;
      const key = event.key.toLowerCase();
      const isEditing = editor.text.dom.offsetParent !== null;
      if (key === "s") void workspace.save(event.shiftKey);
      else if (key === "o") chooser.current?.click();
      else if (isEditing && (key === "y" || (key === "z" && event.shiftKey))) editor.text.redo();
      else if (isEditing && key === "z") editor.text.undo();
      else return;
      event.preventDefault();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
  const take = async ({ currentTarget: field }: { currentTarget: HTMLInputElement }): Promise<void> => {
    const files = [...(field.files ?? [])];
    field.value = "";
    if (files.length > 0) await workspace.take(files);
  };
  const button = (label: string, onClick: () => unknown, style = "quiet"): JSX.Element => (
    <button type="button" class={style} onClick={onClick}>
      {label}
    </button>
  );
  const opener = (label: string, dialog: typeof Help, style?: string): JSX.Element =>
    button(label, () => (Open.value = dialog), style);
  return (
    <>
      <p class="file-name one-line">
        <b>{name}</b>{" "}
        {isUnsaved && (
          <span class="caption">{canKeep.value ? "not saved" : "not saved, and this browser will not keep it"}</span>
        )}
      </p>
      <div class="row files">
        {left.value.length > 0 && opener(`Unsaved work (${left.value.length})`, LeftWork, "notice unsure")}
        {opener("New", New)}
        {button("Open", () => chooser.current?.click())}
        {opener("Examples", Examples)}
        {opener("Export", Export)}
        {globalThis.showSaveFilePicker && button("Save as", () => workspace.save(true))}
        {button("Save", () => workspace.save(), isUnsaved ? "primary" : "quiet")}
        {opener("Help", Help)}
      </div>
      <input type="file" multiple hidden ref={chooser} onChange={take} />
      {Open.value && <Open.value workspace={workspace} onClose={() => (Open.value = undefined)} />}
      <Question workspace={workspace} />
    </>
  );
}
