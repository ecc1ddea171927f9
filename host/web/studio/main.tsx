// The studio's shell: its tabs, and what it gives to them.

import { computed, signal } from "@preact/signals";
import { type JSX, render } from "preact";
import "../theme.css";
import { EditTab } from "../edit/index.tsx";
import { PlayTab } from "../play/index.tsx";
import { PractiseTab } from "../practise/index.tsx";
import { FileBar } from "./file-bar.tsx";
import type { Studio, TabName } from "./studio.ts";
import { Workspace } from "./workspace.ts";
import "./studio.css";

const tab = signal<TabName>("Edit");
const isDropping = signal(false);
const workspace = new Workspace(() => (tab.value = "Edit"));
const { editor } = workspace;

const studio: Studio = {
  tab,
  script: computed(() => editor.predictor.value.script.value),
  open: (text, name) => workspace.openText(text, name, false),
  show(result): void {
    editor.run.value = result;
    tab.value = "Edit";
  },
};

const TABS: Record<TabName, JSX.Element> = {
  Edit: <EditTab editor={editor} />,
  Practise: <PractiseTab studio={studio} />,
  Play: <PlayTab studio={studio} />,
};
const NAMES = Object.keys(TABS) as TabName[];
const visited = new Set<TabName>();

function onTabKey({ key, currentTarget }: KeyboardEvent): void {
  const step = { ArrowLeft: NAMES.length - 1, ArrowRight: 1 }[key];
  if (!step) return;
  const index = (NAMES.indexOf(tab.value) + step) % NAMES.length;
  tab.value = NAMES[index];
  ((currentTarget as Element).children[index] as HTMLElement).focus();
}

function Shell(): JSX.Element {
  visited.add(tab.value);
  return (
    <>
      <header>
        <h1>Framestick</h1>
        <div role="tablist" onKeyDown={onTabKey}>
          {NAMES.map((name) => (
            <button
              key={name}
              type="button"
              role="tab"
              aria-selected={tab.value === name}
              onClick={() => (tab.value = name)}
            >
              {name}
            </button>
          ))}
        </div>
        <FileBar workspace={workspace} />
      </header>
      <main>
        {[...visited].map((name) => (
          <div key={name} role="tabpanel" aria-label={name} hidden={tab.value !== name}>
            {TABS[name]}
          </div>
        ))}
      </main>
      <p class="drop-here" hidden={!isDropping.value}>
        Drop a script, a scene, or the files that they name
      </p>
    </>
  );
}

/** Before the text editor, which would paste a file's content. */
function onDrag(event: DragEvent): void {
  const { type, dataTransfer, relatedTarget } = event;
  if (!dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  event.stopPropagation();
  isDropping.value = type === "dragover" || (type === "dragleave" && relatedTarget !== null);
  if (type === "drop" && !document.querySelector("dialog[open]")) void workspace.take([...dataTransfer.files]);
}

void workspace.start().then(() => {
  for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, onDrag, true);
  const root = document.getElementById("studio") as HTMLElement;
  root.replaceChildren();
  render(<Shell />, root);
});
