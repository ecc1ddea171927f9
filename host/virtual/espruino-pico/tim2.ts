import { RCC_APB1ENR, RCC_TIM2EN, TIM2_CLOCK_MHZ, Tim2 } from "../../../core/boards/paced-boards.ts";
import { MICROSECOND, type VirtualClock } from "../clock.ts";

/** Counts only while it is clocked and enabled, and takes a new prescaler only at an update event. */
export class VirtualTim2 {
  private readonly registers = new Map<number, number>();
  private divider = 1;
  private startedAt = 0;

  constructor(private readonly clock: VirtualClock) {}

  read(address: number): number | undefined {
    if (address === RCC_APB1ENR) return this.value(address);
    if (address !== Tim2.CNT) return undefined;
    const cycles = ((this.clock.nanos - this.startedAt) * TIM2_CLOCK_MHZ) / MICROSECOND;
    return this.value(Tim2.CR1) & 1 ? Math.floor(cycles / this.divider) % (this.value(Tim2.ARR) + 1) : 0;
  }

  write(address: number, value: number): boolean {
    if (address !== RCC_APB1ENR && !Object.values<number>(Tim2).includes(address)) return false;
    if (address !== RCC_APB1ENR && !(this.value(RCC_APB1ENR) & RCC_TIM2EN)) return true;
    this.registers.set(address, value);
    if (address === Tim2.EGR) this.divider = this.value(Tim2.PSC) + 1;
    if (address === Tim2.CR1) this.startedAt = this.clock.nanos;
    return true;
  }

  reset(): void {
    this.registers.clear();
    this.divider = 1;
  }

  private value(address: number): number {
    return this.registers.get(address) ?? 0;
  }
}
