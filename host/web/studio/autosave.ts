// Keeps the open script in the browser's storage. Each load of the page writes under a name of its own, and holds a
// lock of that name, so no tab overwrites or clears what another is using.

import { createStore, del, get, set, values } from "idb-keyval";
import type { Project } from "../edit/project.ts";

export interface Work {
  id: string;
  project: Project;
  text: string;
  isSaved: boolean;
  /** Stands for the script that came in the page. */
  pageStamp?: string;
  storedAt: number;
}

/** Saved work is kept only so that a reload finds it. */
const SAVED_LIFE_MS = 86_400_000;

const store = createStore("framestick-studio", "work");
const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
/** The session's storage outlives a reload, and each tab has its own. */
const TAB_KEY = `framestick ${location.pathname}`;
const LAST_TEXT_KEY = `${TAB_KEY} text`;
/** The page before a reload may be slow to give up its lock. */
const LOCK_WAIT_MS = 3000;

/** What this tab had before it was reloaded. It rejects, as do the others, where the browser keeps nothing. */
export async function ownWork(): Promise<Work | undefined> {
  await new Promise<void>((locked, refused) => {
    navigator.locks.request(id, () => new Promise(() => locked())).catch(refused);
  });
  const earlier = sessionStorage.getItem(TAB_KEY);
  const work = earlier ? await get<Work>(earlier, store) : undefined;
  const text = sessionStorage.getItem(LAST_TEXT_KEY);
  return work && text !== null ? { ...work, text, isSaved: false } : work;
}

/** For a page that is going, and may not last until `keep` ends. False if the text is too long for this. */
export function keepAtOnce(text: string): boolean {
  try {
    sessionStorage.setItem(LAST_TEXT_KEY, text);
    return true;
  } catch {
    return false;
  }
}

/** Unsaved work that no open tab has, the latest first. */
export async function leftWork(): Promise<Work[]> {
  const { held = [] } = await navigator.locks.query();
  const left = (await values<Work>(store)).filter((work) => !held.some(({ name }) => name === work.id));
  for (const work of left) if (work.isSaved && Date.now() - work.storedAt > SAVED_LIFE_MS) await del(work.id, store);
  return left.filter(({ isSaved }) => !isSaved).sort((a, b) => b.storedAt - a.storedAt);
}

export async function keep(work: Omit<Work, "id" | "storedAt">): Promise<void> {
  const last = sessionStorage.getItem(LAST_TEXT_KEY);
  await set(id, { ...work, id, storedAt: Date.now() }, store);
  // Only now, as the page may be going; and not a text that came since.
  if (sessionStorage.getItem(LAST_TEXT_KEY) === last) sessionStorage.removeItem(LAST_TEXT_KEY);
  sessionStorage.setItem(TAB_KEY, id);
}

/** Unless it is another open tab's, as it is when this tab is a duplicate of that one. */
export async function forget(work: Work): Promise<void> {
  const signal = AbortSignal.timeout(LOCK_WAIT_MS);
  await navigator.locks.request(work.id, { signal }, () => del(work.id, store)).catch(() => undefined);
}
