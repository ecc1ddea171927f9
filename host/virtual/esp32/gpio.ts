import { Dac, PWM_CHANNELS } from "../../../core/boards/wiring.ts";
import { clamp } from "../../../core/numbers.ts";
import type { Esp32Chip } from "../../client/boards/esp32/chips.ts";
import { MICROSECOND } from "../clock.ts";
import { type PinMode, RuleViolation } from "../espruino/machine.ts";
import type { Runtime } from "../espruino/runtime.ts";
import type { Peripherals } from "../paced/machine.ts";

const PWM_STEPS = 1024;
const DAC_STEPS = 256;
/** Estimates of ESP-IDF's drivers, beyond the call itself. */
const DIGITAL_PIN = 6 * MICROSECOND;
const ANALOG_PIN = 40 * MICROSECOND;
const LONGEST_INTERRUPT_LATENCY = 30 * MICROSECOND;

/** An ESP32's pins, as Espruino 2v29 drives them (targets/esp32/jshardware.c). */
export class Esp32Gpio implements Peripherals {
  onChange?: () => void;
  /** Pins that something outside holds high or low, whatever the chip drives. */
  readonly shorted = new Map<number, boolean>();
  /** Each pin's mean voltage as a share of the supply, once it is driven. */
  private readonly driven = new Map<number, number>();
  private readonly pwmPins = new Set<number>();
  private readonly outputs = new Set<number>();
  private watches = new Map<number, () => void>();

  constructor(private readonly chip: Esp32Chip) {}

  /** Undefined while the pin floats. */
  voltage(pin: number): number | undefined {
    return this.shorted.has(pin) ? Number(this.shorted.get(pin)) : this.driven.get(pin);
  }

  /** A rising edge from outside. */
  pulse(pin: number): void {
    this.watches.get(pin)?.();
  }

  setMode(pin: number, mode: PinMode): void {
    if (mode === "output") this.outputs.add(pin);
  }

  read(pin: number): boolean {
    // Without a mode of its own, a pin that is read becomes an input.
    if (!this.outputs.has(pin)) this.driven.delete(pin);
    return this.voltage(pin) !== 0;
  }

  write(pin: number, high: boolean): void {
    this.drive(pin, Number(high));
  }

  readRegister(address: number): number | undefined {
    const pin = this.chip.dacs[[Dac.firstRegister, Dac.secondRegister].indexOf(address)];
    return pin === undefined ? undefined : ((this.driven.get(pin) ?? 0) * DAC_STEPS) << Dac.shift;
  }

  writeRegister(): boolean {
    return false;
  }

  reset(): void {
    for (const pins of [this.driven, this.pwmPins, this.outputs, this.watches]) pins.clear();
    this.onChange?.();
  }

  /** The pin functions that differ from a Pico's. `secondsNow` is what `getTime` would give. */
  globals({ meter, spec, random, events }: Runtime, secondsNow: () => number): Record<string, unknown> {
    const listed = (pins: number | number[]): number[] => {
      const list = Array.isArray(pins) ? pins : [pins];
      meter.pay(spec.costs.nativeCall + list.length * DIGITAL_PIN);
      return list;
    };
    this.watches = new Map();
    return {
      digitalWrite: (pins: number | number[], bits: number): void => {
        const list = listed(pins);
        for (let bit = 0; bit < list.length; bit++) this.write(list[list.length - 1 - bit], ((bits >> bit) & 1) === 1);
      },
      digitalRead: (pins: number | number[]): number => {
        let bits = 0;
        for (const pin of listed(pins)) bits = (bits << 1) | Number(this.read(pin));
        return bits;
      },
      analogWrite: (pin: number, share: number): void => {
        meter.pay(spec.costs.nativeCall + ANALOG_PIN);
        this.analogWrite(pin, clamp(share, 0, 1));
      },
      setWatch: (listener: (event: object) => void, pin: number): void => {
        this.watches.set(pin, () => {
          const time = secondsNow() + (random() * LONGEST_INTERRUPT_LATENCY) / 1e9;
          // The falling edge is queued too, and thrown away.
          events.push(
            () => listener({ time }),
            () => undefined,
          );
        });
      },
      clearWatch: () => this.watches.clear(),
    };
  }

  private analogWrite(pin: number, share: number): void {
    if (this.chip.dacs.includes(pin)) {
      if (!this.chip.dacsAreDead) this.drive(pin, (Math.trunc(share * DAC_STEPS) % DAC_STEPS) / DAC_STEPS);
      return;
    }
    if (this.pwmPins.add(pin).size > PWM_CHANNELS) throw new RuleViolation("Espruino has no PWM channel left");
    this.drive(pin, Math.trunc(share * PWM_STEPS) / PWM_STEPS);
  }

  private drive(pin: number, voltage: number): void {
    if (this.driven.get(pin) === voltage) return;
    if (!this.chip.outputs.includes(pin))
      throw new RuleViolation(`GPIO${pin} of an ${this.chip.title} must not be driven`);
    this.driven.set(pin, voltage);
    this.onChange?.();
  }
}
