// What the shell gives to each tab.

import type { ReadonlySignal } from "@preact/signals";
import type { Script } from "../../../core/formats/script.ts";
import type { PredictOptions } from "../../../core/games/predict.ts";
import type { Reportable } from "../../../core/results/text.ts";

export type TabName = "Edit" | "Practise" | "Play";

export interface OpenScript {
  /** Its `plan` can be posted to a worker. */
  script: Script;
  /** The scene, ready for `predict` or `judge`. */
  setting: PredictOptions;
}

export interface Studio {
  /** The tab in sight. A tab is first rendered when it is first chosen, and then stays, hidden. */
  tab: ReadonlySignal<TabName>;
  /** The script in the editor. Undefined while its text has a fault. */
  script: ReadonlySignal<OpenScript | undefined>;
  /** Opens a text in the editor, as unsaved work. False if the user chose to keep what is there. */
  open(text: string, name: string): Promise<boolean>;
  /** Shows a run in the editor's views, until the next edit. */
  show(result: Reportable): void;
}

export function embedded<Value>(id: string): Value {
  return JSON.parse(document.getElementById(id)?.textContent ?? "");
}

const workerUrls = new Map<string, string>();

/** Starts `NAME.worker.ts`, from any folder of `host/web/`. Its code is not parsed until then. */
export function startWorker(name: string): Worker {
  const url =
    workerUrls.get(name) ??
    URL.createObjectURL(new Blob([embedded<string>(`worker-${name}`)], { type: "text/javascript" }));
  workerUrls.set(name, url);
  return new Worker(url, { name });
}
