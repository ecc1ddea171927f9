import { MICROSECOND, MILLISECOND } from "../clock.ts";
import { PICO_ESPRUINO } from "../espruino/pico-spec.ts";
import type { Costs } from "../espruino/spec.ts";

/**
 * An estimate, for both boards, of their interpreter's time as a share of the RP2040's, which was measured. Espruino's
 * makers give 4 kHz for `while (1) {A0.set();A0.reset();}` on a 72 MHz STM32, where the RP2040's costs give 2.5 kHz.
 * The Espruino Pico runs at 84 MHz. An ESP32 has twice that clock or more, but its build is hardly optimised.
 */
export const ESTIMATED_TIME_SHARE = 0.55;

/** An estimate for each variable that is not in an array. An ESP32's owner measured 0.97 µs on an empty heap. */
const COLLECTED_FREE_VARIABLE = MICROSECOND;
/** An estimate for the thousand variables in use, which must also be marked. */
const COLLECTED_FIRMWARE = [1.5 * MILLISECOND, 3 * MILLISECOND] as const;

/** The RP2040's costs at `timeShare`, but for a collection. */
export function scaledCosts(timeShare: number): Costs {
  const { collection: _, ...others } = PICO_ESPRUINO.costs;
  const scaled = Object.fromEntries(Object.entries(others).map(([name, nanos]) => [name, nanos * timeShare]));
  return {
    ...(scaled as typeof others),
    collection: COLLECTED_FIRMWARE,
    collectedFreeVariable: COLLECTED_FREE_VARIABLE,
  };
}
