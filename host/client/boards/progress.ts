import type { Progress } from "./board.ts";

const VERBS = { upload: "Uploading", play: "Playing", download: "Downloading" };

/** How far a board has come, or what the user must do with the N64. */
export function progressText({ phase, done, total }: Progress): string {
  if (phase === "switch-off") return "The console is already on, and this plays from power-on. Switch the console off.";
  if (phase === "switch-on") return "Armed. Switch the console on; if it is on already, check the wiring.";
  const share = `${Math.floor((100 * done) / total)}%${phase === "play" ? `, frame ${done} of ${total}` : ""}`;
  return `${VERBS[phase]}: ${total === Infinity ? `frame ${done}` : share}`;
}
