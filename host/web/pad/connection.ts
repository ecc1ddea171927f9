// The one pad that the page reads, which practice and pass-through share.

import { signal } from "@preact/signals";
import { openGamepad } from "./gamepad.ts";
import { openProController } from "./pro-controller.ts";
import type { PadListener, UserPad } from "./samples.ts";

export type PadApi = "gamepad" | "hid";

export interface PadStatus {
  pad?: UserPad;
  /** The API by which a pad is being sought. */
  seeking?: PadApi;
  /** Why there is none. */
  trouble?: string;
}

export const padStatus = signal<PadStatus>({});

const listeners = new Set<PadListener>();
let search = new AbortController();
let hasUsedGamepadApi = false;

/** Until the returned function is called. No sample comes while the page is hidden. */
export function listenToPad(listener: PadListener): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function tellLoss(reason: string): void {
  for (const listener of listeners) listener.onLost(reason);
}

export function disconnectPad(trouble?: string): void {
  const { pad } = padStatus.value;
  search.abort();
  pad?.close();
  padStatus.value = { trouble };
  if (pad) tellLoss(trouble ?? "The pad was disconnected.");
}

/** Why the page cannot read a pad that way. */
export function obstacleTo(api: PadApi): string | undefined {
  if (api === "gamepad") return navigator.getGamepads === undefined ? "This browser has no Gamepad API." : undefined;
  if (!navigator.hid) return "This browser has no WebHID. Chrome and Edge on a computer have it.";
  // Once started, the browser's own driver sets the pad up again, and turns its motion off.
  return hasUsedGamepadApi ? "Reload the page to change from the Gamepad API to WebHID." : undefined;
}

const everyListener: PadListener = {
  onSample(sample): void {
    if (!document.hidden) for (const listener of listeners) listener.onSample(sample);
  },
  onLost: disconnectPad,
};

/** Must be called from a click. */
export async function connectPad(api: PadApi): Promise<void> {
  disconnectPad();
  search = new AbortController();
  const { signal: cancelled } = search;
  hasUsedGamepadApi ||= api === "gamepad";
  padStatus.value = { seeking: api };
  try {
    const pad = await (api === "gamepad" ? openGamepad(everyListener, cancelled) : openProController(everyListener));
    if (cancelled.aborted) pad?.close();
    else padStatus.value = { pad };
  } catch (error) {
    if (!cancelled.aborted) padStatus.value = { trouble: (error as Error).message };
  }
}

// The Gamepad API freezes while the page is hidden, with whatever was held.
document.addEventListener("visibilitychange", () => document.hidden && tellLoss("The page is hidden."));
