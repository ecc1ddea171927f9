// The table of consoles. Code that serves them all asks it, and never branches on a name.

import { FramestickError } from "../errors.ts";
import type { ConsoleName } from "../plan/plan.ts";
import type { Console } from "./console.ts";
import { n64Console } from "./n64/index.ts";
import type { Pad, PadName } from "./pad.ts";
import { switchConsole } from "./switch/index.ts";

export const CONSOLES: Record<ConsoleName, Console> = { switch: switchConsole, n64: n64Console };

/** Of a plan or a pad. */
export function consoleOf({ console }: { console: ConsoleName }): Console {
  return CONSOLES[console];
}

export const PADS = Object.fromEntries(
  Object.values(CONSOLES).flatMap(({ pads }) => pads.map((pad) => [pad.name, pad])),
) as Record<PadName, Pad>;

export function padNamed(name: PadName): Pad {
  if (!Object.hasOwn(PADS, name))
    throw new FramestickError(`there is no pad "${name}"; the pads are ${Object.keys(PADS).join(", ")}`);
  return PADS[name];
}

/** The console that is meant when nothing says which. */
export const DEFAULT_CONSOLE: ConsoleName = "switch";

/** Whether each of the game's polls takes the next frame, so that the board keeps no time of its own. */
export function isPacedByPolls(planOrPad: { console: ConsoleName }): boolean {
  return consoleOf(planOrPad).framesPerSecond === undefined;
}
