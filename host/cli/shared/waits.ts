// Tells the user what the board waits for, and takes their key.

import { WAITS } from "../../../core/plan/waits.ts";
import type { Waiting } from "../../client/boards/board.ts";
import { attendWait, REACTION_MS } from "../../virtual/attend-wait.ts";
import { MILLISECOND } from "../../virtual/clock.ts";
import type { Rig } from "../../virtual/rig.ts";
import { notice } from "./output.ts";
import { nextLine } from "./terminal.ts";

async function awaitKey({ resume, over }: Waiting, stop: () => void, rig?: Rig): Promise<void> {
  // Virtual time would use up the limit in a moment.
  const speedUp = rig?.simulation.keepToWallClock();
  const line = await nextLine(over);
  speedUp?.();
  if (over.aborted) return;
  if (line !== undefined) resume();
  else if (rig) {
    notice("There is no keyboard, so a virtual user presses it.");
    rig.clock.after(REACTION_MS * MILLISECOND, resume);
  } else {
    notice("The input has ended, so no key can come. Stopping, with the pad neutral.");
    stop();
  }
}

export function showWait(waiting: Waiting, stop: () => void, rig?: Rig): void {
  const { until, frame } = waiting;
  const how =
    until === "key" ? " Press Enter to go on." : rig && until !== "rumble" ? " A virtual user does that." : "";
  notice(`Frame ${frame} waits for ${WAITS[until].noun}.${how}`);
  if (until === "key") void awaitKey(waiting, stop, rig);
  else if (rig) attendWait(rig, waiting);
}
