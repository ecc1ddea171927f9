import { PICO_ESPRUINO } from "../espruino/pico-spec.ts";
import type { Costs } from "../espruino/spec.ts";

/**
 * An estimate, for both boards, of their interpreter's time as a share of the RP2040's, which was measured. Espruino's
 * makers give 4 kHz for `while (1) {A0.set();A0.reset();}` on a 72 MHz STM32, where the RP2040's costs give 2.5 kHz.
 * The Espruino Pico runs at 84 MHz. An ESP32 has twice that clock or more, but its build is hardly optimised.
 */
export const ESTIMATED_TIME_SHARE = 0.55;

/** An estimate for each variable. An ESP32's owner measured 0.97 µs on an empty heap, and a full one takes longer. */
const COLLECTION_NANOS = [1000, 1600];

/** The RP2040's costs at `timeShare`, but for a collection, whose time follows the number of variables. */
export function scaledCosts(timeShare: number, variables: number): Costs {
  const { collection: _, ...others } = PICO_ESPRUINO.costs;
  const scaled = Object.fromEntries(Object.entries(others).map(([name, nanos]) => [name, nanos * timeShare]));
  const [least, most] = COLLECTION_NANOS.map((nanos) => nanos * variables);
  return { ...(scaled as typeof others), collection: [least, most] };
}
