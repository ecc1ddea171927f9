import { AXIS_NAMES, type AxisWiring, WIRING_VERSION, type Wiring } from "../../../core/boards/wiring.ts";
import { SwitchButton, type SwitchButtonName } from "../../../core/consoles/switch/buttons.ts";
import { ANALOG_BUTTON_BYTES, analogPad, setAnalogButtons } from "../../../core/consoles/switch/pads/analog.ts";
import { HORI_STICK_CENTRE } from "../../../core/consoles/switch/pads/hori-usb.ts";
import type { Random } from "../../../core/random.ts";
import { wholeBetween } from "../../../core/random.ts";
import type { PinMap } from "../../client/boards/esp32/pin-map.ts";
import type { StickCalibrationOptions } from "../../client/calibration/calibrate-sticks.ts";
import type { VirtualClock } from "../clock.ts";
import { StateLog } from "../paced/state-log.ts";
import type { Esp32Gpio } from "./gpio.ts";

/** An opened controller. Each stick axis has its own centre and travel, and one of them runs backwards. */
export class VirtualController {
  /** What it would tell the console, as states of the analog pad. */
  readonly log: StateLog;
  /** How it is really wired: what a perfect calibration would find. */
  readonly wiring: Wiring;
  private readonly buttons: [bit: number, pin: number][];

  constructor(
    clock: VirtualClock,
    private readonly gpio: Esp32Gpio,
    pins: PinMap,
    random: Random,
  ) {
    const between = (least: number, most: number): number => wholeBetween(random, least, most);
    const axes = pins.axes.map((pin, index): AxisWiring => {
      const [centre, sign] = [between(118, 138), index === 1 ? -1 : 1];
      return { pin, low: centre - sign * between(80, 110), centre, high: centre + sign * between(80, 110) };
    });
    this.wiring = { version: WIRING_VERSION, ...pins, axes };
    this.buttons = Object.entries(pins.buttons).map(([name, pin]) => [SwitchButton[name as SwitchButtonName], pin]);
    this.log = new StateLog(clock, analogPad.neutralState);
    gpio.onChange = () => this.log.add(this.state());
  }

  /** From -1, full left or down, to 1. */
  tilt(axis: number): number {
    const wired = this.wiring.axes[axis];
    const voltage = wired && this.gpio.voltage(wired.pin);
    if (voltage === undefined) return 0;
    const offset = 256 * voltage - wired.centre;
    const towardHigh = offset / (wired.high - wired.centre);
    return towardHigh >= 0 ? Math.min(1, towardHigh) : -Math.min(1, offset / (wired.low - wired.centre));
  }

  private state(): Uint8Array {
    const state = new Uint8Array(analogPad.stateBytes);
    let pressed = 0;
    for (const [bit, pin] of this.buttons) if (this.gpio.voltage(pin) === 0) pressed |= bit;
    setAnalogButtons(state, 0, pressed);
    for (let axis = 0; axis < AXIS_NAMES.length; axis++) {
      const tilt = axis % 2 ? -this.tilt(axis) : this.tilt(axis);
      state[ANALOG_BUTTON_BYTES + axis] = HORI_STICK_CENTRE + Math.round(tilt * (tilt < 0 ? 128 : 127));
    }
    return state;
  }
}

const GOAL_TILTS = { low: -1, centre: 0, high: 1 };
/** Fewer steps than any virtual stick has, so that a move never passes its goal. */
const CAUTIOUS_STEPS = 70;

/** Answers a stick calibration as a person would, who sees only where the stick is. */
export function virtualOperator(controller: VirtualController): StickCalibrationOptions["ask"] {
  let [task, direction, lastError] = ["", 1, Infinity];
  return async ({ axis, goal, level }) => {
    const error = Math.abs(GOAL_TILTS[goal] - controller.tilt(AXIS_NAMES.indexOf(axis)));
    if (error === 0) return "accept";
    if (task === axis + goal && error >= lastError) direction = -direction;
    [task, lastError] = [axis + goal, error];
    return level + direction * Math.max(1, Math.floor(Math.min(1, error) * CAUTIOUS_STEPS));
  };
}
