import { GPIOPinState } from "rp2040js";
import type { VirtualClock } from "../clock.ts";
import type { SerialWire } from "../serial-wire.ts";
import type { Handshake, UsbDevice, UsbPacket } from "../usb/device.ts";
import type { StartOfFrames } from "../usb/start-of-frame.ts";
import { type ChipOptions, PicoChip } from "./chip.ts";
import { BusEvent } from "./usb-controller.ts";

const VBUS_PIN = 24;

/** A Pico's sockets and pins, which stay wired while its chip loses power and starts again. */
export class PicoCircuit implements UsbDevice {
  chip: PicoChip;
  onAttachChange?: () => void;
  /** Called at each change in what the chip does with a pin. */
  onPin?: (pin: number, state: GPIOPinState) => void;
  /** Called when an IN buffer is armed. */
  onArm?: (endpoint: number) => void;
  /** Called when the watchdog finds the firmware hung. */
  onWatchdogTimeout?: () => void;
  private readonly watchers: ((state: GPIOPinState) => void)[][] = [];
  /** What the outside holds each pin at. */
  private readonly driven = new Map<number, boolean>([[VBUS_PIN, true]]);

  constructor(
    readonly clock: VirtualClock,
    private readonly uartWire: SerialWire,
    private readonly options: ChipOptions = {},
  ) {
    this.chip = this.newChip();
  }

  get attached(): boolean {
    return this.chip.usb.attached;
  }

  /** Puts a fresh chip in place of the old one, of which only the watchdog's scratch registers remain. */
  restart(): void {
    const { scratch } = this.chip.watchdog;
    this.chip.powerOff();
    this.chip = this.newChip();
    this.chip.watchdog.scratch.set(scratch);
  }

  cutPower(): void {
    this.chip.powerOff();
    this.chip.watchdog.scratch.fill(0);
  }

  /** Holds a pin high or low from outside, or lets go of it. */
  drive(pin: number, high: boolean | undefined): void {
    if (high === undefined) this.driven.delete(pin);
    else this.driven.set(pin, high);
    this.settle(this.chip, pin);
  }

  /** Wires something to one pin, and leaves `onPin` free for a probe. */
  watch(pin: number, listener: (state: GPIOPinState) => void): void {
    this.watchers[pin] = [...(this.watchers[pin] ?? []), listener];
  }

  busReset(): void {
    this.chip.usb.signal(BusEvent.reset);
  }

  suspend(): void {
    this.chip.usb.signal(BusEvent.suspended);
  }

  resume(): void {
    this.chip.usb.signal(BusEvent.resumed);
  }

  hear(sofs: StartOfFrames): void {
    this.chip.usb.hear(sofs);
  }

  setup(address: number, packet: Uint8Array): "ack" | "timeout" {
    return this.chip.usb.setup(address, packet);
  }

  in(address: number, endpoint: number): UsbPacket | Exclude<Handshake, "ack"> {
    return this.chip.usb.in(address, endpoint);
  }

  out(address: number, endpoint: number, packet: UsbPacket): Handshake {
    return this.chip.usb.out(address, endpoint, packet);
  }

  private newChip(): PicoChip {
    const chip = new PicoChip(this.clock, this.uartWire, this.options);
    chip.usb.onAttachChange = () => this.onAttachChange?.();
    chip.usb.onArm = (endpoint) => this.onArm?.(endpoint);
    chip.watchdog.onTimeout = () => this.onWatchdogTimeout?.();
    for (const [pin, gpio] of chip.gpio.entries()) {
      gpio.addListener((state) => {
        this.settle(chip, pin);
        this.onPin?.(pin, state);
        for (const listener of this.watchers[pin] ?? []) listener(state);
      });
      this.settle(chip, pin);
    }
    return chip;
  }

  /** A pin is low if the chip pulls it low; else as the outside holds it; else as the chip leaves it. */
  private settle(chip: PicoChip, pin: number): void {
    const state = chip.gpio[pin].value;
    const left = state === GPIOPinState.High || state === GPIOPinState.InputPullUp;
    chip.gpio[pin].setInputValue(state !== GPIOPinState.Low && (this.driven.get(pin) ?? left));
  }
}
