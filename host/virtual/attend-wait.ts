// Stands in for the person or the circuit that ends a wait.

import { PicoPin } from "../../core/boards/pico-pins.ts";
import type { Waiting } from "../client/boards/board.ts";
import { MILLISECOND } from "./clock.ts";
import type { Rig } from "./rig.ts";

export const REACTION_MS = 1000;
const PRESS_MS = 100;

/** Presses the button or sets the pin after a second. Rumble is left to the virtual game, and a key to the caller. */
export function attendWait({ clock, pico }: Rig, { until, over }: Waiting): void {
  clock.after(REACTION_MS * MILLISECOND, () => {
    if (over.aborted) return;
    if (until === "pin high" || until === "pin low") pico?.circuit.drive(PicoPin.wait, until === "pin high");
    if (until !== "button") return;
    pico?.holdButton(true);
    clock.after(PRESS_MS * MILLISECOND, () => pico?.holdButton(false));
  });
}
