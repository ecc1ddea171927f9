import { PICO_ESPRUINO } from "../espruino/pico-spec.ts";
import type { Costs } from "../espruino/spec.ts";

/**
 * An estimate, for both boards, of their interpreter's time as a share of the RP2040's, which was measured. Espruino's
 * makers give 4 kHz for `while (1) {A0.set();A0.reset();}` on a 72 MHz STM32, where the RP2040's costs give 2.5 kHz.
 * The Espruino Pico runs at 84 MHz. An ESP32 has twice that clock or more, but its build is hardly optimised.
 */
export const ESTIMATED_TIME_SHARE = 0.55;

/** The RP2040's costs at `timeShare`. A collection visits every variable, so it also follows their number. */
export function scaledCosts(timeShare: number, variables: number): Costs {
  const { collection, ...others } = PICO_ESPRUINO.costs;
  const scaled = Object.fromEntries(Object.entries(others).map(([name, nanos]) => [name, nanos * timeShare]));
  // The RP2040's figure is for a heap that is nearly empty; these are fuller, which doubles the work.
  const share = (2 * timeShare * variables) / PICO_ESPRUINO.heap.variables;
  return { ...(scaled as typeof others), collection: [collection[0] * share, collection[1] * share] };
}
