import type { BasePeripheral, RP2040 } from "rp2040js";
import { RuleViolation } from "../espruino/machine.ts";

const PSM_WDSEL = 0x40010008;
const ALL_BUT_OSCILLATORS = 0x1fffc;
const WATCHDOG_PAGE = 0x40058;
const CTRL = 0x0;
const REASON = 0x8;
const ENABLE = 1 << 30;
const REASON_TIMER = 1;

/** A restart hides the fault behind it, so each is listed among the uncaught exceptions, where tests look. */
export const WATCHDOG_TIMEOUT = "the watchdog restarted the chip";

type Counter = BasePeripheral & { scratchData: Uint32Array; onWatchdogTrigger(): void };

/** rp2040js's watchdog, which counts twice a tick as erratum E1 has it, with the restart that it leaves to its user. */
export class Watchdog {
  /** Once set, whatever runs the chip must restart it. */
  fired = false;
  /** Called when it fires for want of feeding, and not because software asked. */
  onTimeout?: () => void;
  private readonly counter: Counter;

  constructor(chip: RP2040) {
    this.counter = chip.peripherals[WATCHDOG_PAGE] as Counter;
    this.counter.onWatchdogTrigger = () => {
      // Left enabled at 0, it would fire without end.
      this.counter.writeUint32(CTRL, 0);
      if ((chip.readUint32(PSM_WDSEL) & ALL_BUT_OSCILLATORS) !== ALL_BUT_OSCILLATORS)
        throw new RuleViolation("the watchdog fired, but PSM.WDSEL does not let it reset the whole chip");
      this.fired = true;
      if (this.counter.readUint32(REASON) & REASON_TIMER) this.onTimeout?.();
    };
  }

  get enabled(): boolean {
    return (this.counter.readUint32(CTRL) & ENABLE) !== 0;
  }

  /** The eight words that outlast a restart, but not a power cut. */
  get scratch(): Uint32Array {
    return this.counter.scratchData;
  }
}
