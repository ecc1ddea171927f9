import type { RP2040 } from "rp2040js";

const FIRST_IRQ_EXCEPTION = 16;

/**
 * The NVIC's pending bits, which rp2040js treats as levels. They are latches: one stays set when its line falls, until
 * its handler is entered or software clears it. So a handler can be entered with nothing left to do.
 */
export class InterruptLines {
  private high = 0;
  /** A line sets no pending bit while its own handler runs, unless it falls and rises again. */
  private active = 0;

  constructor(private readonly core: RP2040["core"]) {
    const enter = core.exceptionEntry.bind(core);
    const leave = core.exceptionReturn.bind(core);
    const bitOf = (exception: number): number =>
      exception < FIRST_IRQ_EXCEPTION ? 0 : 1 << (exception - FIRST_IRQ_EXCEPTION);
    core.exceptionEntry = (exception) => {
      this.active |= bitOf(exception);
      core.pendingInterrupts &= ~bitOf(exception);
      enter(exception);
    };
    core.exceptionReturn = (returnCode) => {
      this.active &= ~bitOf(core.IPSR);
      leave(returnCode);
      this.clearPending(0);
    };
  }

  set(irq: number, high: boolean): void {
    const bit = 1 << irq;
    const rises = high && !(this.high & bit);
    this.high = high ? this.high | bit : this.high & ~bit;
    if (rises) this.core.setInterrupt(irq, true);
  }

  /** A line that is still high is pending again at once. */
  clearPending(bits: number): void {
    this.core.pendingInterrupts = (this.core.pendingInterrupts & ~bits) | (this.high & ~this.active);
    this.core.interruptsUpdated = true;
  }
}
