import { AXIS_NAMES, type Wiring } from "../../../../core/boards/wiring.ts";
import { SwitchButton } from "../../../../core/consoles/switch/buttons.ts";
import { FramestickError } from "../../../../core/errors.ts";
import type { Esp32Chip } from "./chips.ts";

/** A wiring without its calibration. */
export type PinMap = Pick<Wiring, "buttons" | "vsync"> & { axes: number[] };

const CONTROLS: readonly string[] = [...AXIS_NAMES, ...Object.keys(SwitchButton), "vsync"];

export function pinsOf({ buttons, axes, vsync }: Wiring): PinMap {
  return { buttons, axes: axes.map(({ pin }) => pin), vsync };
}

export function pinsByControl({ buttons, axes, vsync }: PinMap): Map<string, number> {
  const pins = new Map<string, number>([
    ...axes.map((pin, index) => [AXIS_NAMES[index], pin] as const),
    ...Object.entries(buttons),
  ]);
  return vsync === undefined ? pins : pins.set("vsync", vsync);
}

function checkPin(chip: Esp32Chip, control: string, pin: number): void {
  const isAxis = AXIS_NAMES.some((name) => name === control);
  const usable = [...chip.outputs, ...(control === "vsync" ? chip.inputsOnly : [])].filter(
    (each) => !(isAxis && chip.dacsAreDead && chip.dacs.includes(each)),
  );
  if (!usable.includes(pin))
    throw new FramestickError(
      `${control} cannot use GPIO${pin} on this ${chip.title}; it can use ${usable.join(", ")}`,
    );
}

function checkedMap(chip: Esp32Chip, pins: Map<string, number>): PinMap {
  const users = new Map<number, string>();
  for (const [control, pin] of pins) {
    checkPin(chip, control, pin);
    const other = users.get(pin);
    if (other) throw new FramestickError(`${other} and ${control} are both on GPIO${pin}; \`${other}=none\` frees it`);
    users.set(pin, control);
  }
  const axisCount = pins.has("right-x") || pins.has("right-y") ? 4 : 2;
  const axes = AXIS_NAMES.slice(0, axisCount).map((name) => {
    const pin = pins.get(name);
    if (pin === undefined) throw new FramestickError(`${name} needs a pin: only a whole right stick may go without`);
    return pin;
  });
  const buttons = Object.fromEntries([...pins].filter(([control]) => Object.hasOwn(SwitchButton, control)));
  return { buttons, axes, vsync: pins.get("vsync") };
}

/** `changes` is a list such as `a=4,vsync=34,zl=none`. */
export function changePins(chip: Esp32Chip, map: PinMap, changes: string): PinMap {
  const pins = pinsByControl(map);
  for (const change of changes
    .toLowerCase()
    .replace(/\s*=\s*/g, "=")
    .split(/[\s,]+/)
    .filter(Boolean)) {
    const [, control, pin] = /^(.+)=(?:(?:gpio|d)?(\d+)|none)$/.exec(change) ?? [];
    if (control === undefined)
      throw new FramestickError(`"${change}" is not a control and its pin, such as a=4, or a=none`);
    if (!CONTROLS.includes(control))
      throw new FramestickError(`there is no control "${control}"; the controls are ${CONTROLS.join(", ")}`);
    if (pin === undefined) pins.delete(control);
    else pins.set(control, Number(pin));
  }
  return checkedMap(chip, pins);
}

export function defaultPins(chip: Esp32Chip): PinMap {
  return changePins(chip, { buttons: {}, axes: [] }, chip.defaultPins);
}
