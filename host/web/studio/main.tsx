import { signal } from "@preact/signals";
import { type JSX, render } from "preact";
import { parseScript } from "../../../core/formats/read.ts";
import { PlayTab } from "../play/index.tsx";
import { PractiseTab } from "../practise/index.tsx";
import { embedded } from "./embedded.ts";
import type { OpenScript, Studio, TabName } from "./studio.ts";
import "../theme.css";

const tab = signal<TabName>("Edit");
const script = signal<OpenScript>();
const visited = new Set<TabName>();

async function load(content: string | Uint8Array, name: string): Promise<boolean> {
  script.value = { script: await parseScript(content, name), setting: {} };
  tab.value = "Edit";
  return true;
}

const studio: Studio = {
  tab,
  script,
  open: load,
  show: () => {
    tab.value = "Edit";
  },
};

const TABS = { Edit: () => <h2>{script.value?.script.file}</h2>, Practise: PractiseTab, Play: PlayTab };

function Shell(): JSX.Element {
  visited.add(tab.value);
  const names = Object.keys(TABS) as TabName[];
  return (
    <>
      <div role="tablist">
        {names.map((name) => (
          <button type="button" role="tab" aria-selected={tab.value === name} onClick={() => (tab.value = name)}>
            {name}
          </button>
        ))}
      </div>
      {[...visited].map((name) => {
        const Tab = TABS[name];
        return (
          <div key={name} role="tabpanel" aria-label={name} hidden={tab.value !== name}>
            <Tab studio={studio} />
          </div>
        );
      })}
    </>
  );
}

async function start(): Promise<void> {
  const opened = embedded<{ name: string; files: string[][] } | null>("opened");
  if (opened)
    await load(
      Uint8Array.from(atob(opened.files[0][1]), (each) => each.charCodeAt(0)),
      opened.name,
    );
  const root = document.getElementById("studio") as HTMLElement;
  root.replaceChildren();
  render(<Shell />, root);
}

void start();
