import { BasePeripheral } from "rp2040js";

/** The system clock runs at 125 MHz. */
export const CYCLE_NANOS = 8;

/** A hardware block that RESETS can put back in its power-on state. */
export abstract class Block extends BasePeripheral {
  abstract reset(): void;
}
