import type { SwitchButtonName } from "../consoles/switch/buttons.ts";

export const WIRING_VERSION = 1;

/** In the order of their bytes in a state. */
export const AXIS_NAMES = ["left-x", "left-y", "right-x", "right-y"] as const;

export type AxisName = (typeof AXIS_NAMES)[number];

/** Levels are 256ths of the supply, from 0 to 255. `low` may be above `high`, on a stick that is mounted the other way. */
export interface AxisWiring {
  pin: number;
  /** Full tilt to the left, or down. */
  low: number;
  centre: number;
  /** Full tilt to the right, or up. */
  high: number;
}

/** How an ESP32 is joined to an opened controller. Pins are GPIO numbers; a button's is low while it is pressed. */
export interface Wiring {
  version: number;
  buttons: Partial<Record<SwitchButtonName, number>>;
  /** The left stick's two, and then perhaps the right one's. */
  axes: AxisWiring[];
  vsync?: number;
}

/** A wiring that is only being tried gives way to the stored one after this long. */
export const TRIAL_MS = 3000;

/** On the classic chip only. The registers are RTCIO_PAD_DAC1_REG and RTCIO_PAD_DAC2_REG. */
export const Dac = { firstPin: 25, secondPin: 26, firstRegister: 0x3ff48484, secondRegister: 0x3ff48488, shift: 19 };
/** Espruino has this many at its default 5 kHz, and never frees one. */
export const PWM_CHANNELS = 5;
