// The values of each frame, which the CSV lists and the page plots.

import { N64Button, SwitchButton } from "../consoles/switch/buttons.ts";
import { MARIO_STATES } from "../games/odyssey/subjects.ts";
import { sweptArea } from "../games/odyssey/swept-area.ts";
import { Sm64Flag } from "../games/sm64/events.ts";
import type { Sm64Columns } from "../games/sm64/simulate-plan.ts";
import { SM64_ACTIONS } from "../games/sm64/subjects.ts";
import { MOTION_AXES } from "../plan/frames.ts";
import type { OdysseySide, Sm64Side } from "../verify/judgement.ts";
import type { Column, Quantity } from "./page-data.ts";
import type { ReportSubject } from "./subject.ts";

/** A quantity, and how to get its column from one side of a run. */
type Source<Side> = [Quantity, (side: Side) => Column | undefined];

function axisOf(interleaved: Int8Array | Int16Array, axis: number, width: number): Int16Array {
  const values = new Int16Array(interleaved.length / width);
  for (let frame = 0; frame < values.length; frame++) values[frame] = interleaved[frame * width + axis];
  return values;
}

function stickSources<Side>(name: string, label: string, of: (side: Side) => Int8Array | Int16Array): Source<Side>[] {
  return ["x", "y"].map((axis, index) => [{ key: `${name}_${axis}`, label }, (side) => axisOf(of(side), index, 2)]);
}

const MOTION_SOURCES = ["accel_x", "accel_y", "accel_z", "gyro_x", "gyro_y", "gyro_z"].map(
  (key, axis): Source<OdysseySide> => [
    { key, label: axis < 3 ? "Accelerometer" : "Gyroscope" },
    ({ input }) => input.motion && axisOf(input.motion, axis, MOTION_AXES),
  ],
);

const ODYSSEY_INPUT: Source<OdysseySide>[] = [
  [{ key: "buttons", label: "Buttons", bits: SwitchButton }, ({ input }) => input.buttons],
  ...stickSources<OdysseySide>("stick", "Stick", ({ input }) => input.leftStick),
  ...stickSources<OdysseySide>("camera", "Camera", ({ input }) => input.rightStick),
  ...MOTION_SOURCES,
];

function marioSource(quantity: Quantity, name: keyof OdysseySide["simulation"]["mario"]): Source<OdysseySide> {
  return [quantity, ({ simulation }) => simulation.mario[name]];
}

const ODYSSEY_SIMULATION: Source<OdysseySide>[] = [
  [
    { key: "area", label: "Swept area", decimals: 6 },
    ({ input, simulation }) => sweptArea(input.leftStick, simulation.validations),
  ],
  marioSource({ key: "state", label: "State", words: MARIO_STATES }, "state"),
  marioSource({ key: "speed", label: "Speed" }, "speed"),
  marioSource({ key: "velocity_x" }, "velocityX"),
  marioSource({ key: "velocity_y" }, "velocityY"),
  marioSource({ key: "vertical_speed", label: "Vertical speed" }, "verticalSpeed"),
  marioSource({ key: "facing", label: "Facing", unit: "°" }, "facing"),
  marioSource({ key: "x", label: "Displacement" }, "x"),
  marioSource({ key: "y", label: "Displacement" }, "y"),
];

const SM64_INPUT: Source<Sm64Side>[] = [
  [{ key: "buttons", label: "Buttons", bits: N64Button }, ({ input }) => input.buttons],
  ...stickSources<Sm64Side>("stick", "Stick", ({ input }) => input.stick),
];

/** Cut where the simulation stopped: the zeros after that would read as a Mario at rest. */
function sm64Source(quantity: Quantity, name: Exclude<keyof Sm64Columns, "length">): Source<Sm64Side> {
  return [quantity, ({ simulation }) => simulation?.[name].subarray(0, simulation.length)];
}

const SM64_SIMULATION: Source<Sm64Side>[] = [
  sm64Source({ key: "action", label: "Action", words: SM64_ACTIONS }, "action"),
  sm64Source({ key: "x", label: "X" }, "x"),
  sm64Source({ key: "y", label: "Y" }, "y"),
  sm64Source({ key: "z", label: "Z" }, "z"),
  sm64Source({ key: "speed", label: "Speed" }, "speed"),
  sm64Source({ key: "de_facto_speed", label: "De facto" }, "deFactoSpeed"),
  sm64Source({ key: "vertical_speed", label: "Vertical speed" }, "verticalSpeed"),
  sm64Source({ key: "yaw", label: "Yaw" }, "yaw"),
  sm64Source({ key: "floor_height", label: "Floor height" }, "floorHeight"),
  sm64Source({ key: "flags", label: "Events", bits: Sm64Flag }, "flags"),
];

function read<Side>(sources: Source<Side>[], sides: { predicted: Side; observed?: Side }): Quantity[] {
  return sources
    .map(([quantity, of]) => ({
      ...quantity,
      predicted: of(sides.predicted),
      observed: sides.observed && of(sides.observed),
    }))
    .filter(({ predicted, observed }) => predicted ?? observed);
}

export function inputQuantities(subject: ReportSubject): Quantity[] {
  return subject.game === "odyssey" ? read(ODYSSEY_INPUT, subject) : read(SM64_INPUT, subject);
}

export function simulatedQuantities(subject: ReportSubject): Quantity[] {
  return subject.game === "odyssey" ? read(ODYSSEY_SIMULATION, subject) : read(SM64_SIMULATION, subject);
}
