import { type Command, Option } from "commander";
import { AXIS_NAMES, type Wiring } from "../../../core/boards/wiring.ts";
import { FramestickError } from "../../../core/errors.ts";
import { table } from "../../../core/wording.ts";
import { Esp32Board } from "../../client/boards/esp32/board.ts";
import { ESP32_CHIPS, type Esp32Chip } from "../../client/boards/esp32/chips.ts";
import { changePins, defaultPins, type PinMap, pinsByControl, pinsOf } from "../../client/boards/esp32/pin-map.ts";
import {
  calibrateSticks,
  HIGHEST_LEVEL,
  type StickCalibrationOptions,
  type StickQuestion,
} from "../../client/calibration/calibrate-sticks.ts";
import { virtualOperator } from "../../virtual/esp32/controller.ts";
import { createRig } from "../../virtual/rig.ts";
import { type BoardContext, withConnection } from "../shared/boards.ts";
import { addHelp } from "../shared/help.ts";
import { addJsonOption } from "../shared/options.ts";
import { notice, print } from "../shared/output.ts";
import { type Lines, prompt, typedLines } from "../shared/terminal.ts";

interface WireOptions {
  port?: string;
  pins?: string;
  show?: boolean;
  json?: boolean;
}

const HELP = `
Only an ESP32 that is wired to a real controller needs this. It asks you to bring each stick to its centre and to its
edges, on the console's Calibrate Control Sticks screen, and stores nothing until the end. With no options it keeps the
pins, and calibrates every axis.

Examples:
  framestick wire --port /dev/ttyUSB0
  framestick wire --pins right-x=32,right-y=33,vsync=34,minus=none`;

const INSTRUCTIONS = `On the console, open System Settings, Controllers and Sensors, Calibrate Control Sticks, which shows where a stick is.
At each question, type a level from 0 to ${HIGHEST_LEVEL}, or a change such as +10 or -1. An empty line accepts the level.`;

function goalText({ axis, goal }: StickQuestion): string {
  const [stick, letter] = axis.split("-");
  const [low, high] = letter === "x" ? ["left", "right"] : ["bottom", "top"];
  if (goal === "centre") return `Bring the ${stick} stick midway between ${low} and ${high}`;
  return `Make the ${stick} stick just touch the ${goal === "low" ? low : high} edge`;
}

export function askUser(lines: Lines): StickCalibrationOptions["ask"] {
  return async (question) => {
    if (question.objection) notice(question.objection);
    for (;;) {
      const line = (await prompt(lines, `${goalText(question)} [${question.level}]:`)).replaceAll(" ", "");
      if (line === "") return "accept";
      if (/^[+-]\d*$/.test(line)) return question.level + Number(line.length > 1 ? line : `${line}1`);
      if (/^\d+$/.test(line) && Number(line) <= HIGHEST_LEVEL) return Number(line);
      notice(`Type a level from 0 to ${HIGHEST_LEVEL}, a change such as +10, or nothing.`);
    }
  };
}

function pinTable(chip: Esp32Chip, pins: PinMap, wiring?: Wiring): string {
  const rows = [...pinsByControl(pins)].map(([control, pin], index) => {
    const row = [control, `GPIO${pin}`];
    if (AXIS_NAMES[index] === control) row.push(chip.dacs.includes(pin) ? "DAC" : "PWM");
    const axis = wiring?.axes[index];
    if (!axis) return row;
    const { low, centre, high } = axis;
    return [
      ...row,
      `low ${low}, centre ${centre}, high ${high}`,
      `${Math.abs(low - centre)} and ${Math.abs(high - centre)} steps`,
    ];
  });
  return table(rows);
}

async function guide(context: BoardContext, chip: Esp32Chip, pins: PinMap, keep?: Wiring): Promise<Wiring> {
  const { signal, rig } = context;
  const board = context.board as Esp32Board;
  if (rig?.esp32) return calibrateSticks(board, pins, { keep, signal, ask: virtualOperator(rig.esp32.controller) });
  const lines = typedLines(signal);
  try {
    if (pins.axes.some((pin, index) => pin !== keep?.axes[index]?.pin)) {
      notice(`${pinTable(chip, pins)}\n\n${INSTRUCTIONS}`);
      await prompt(lines, "Press Enter to drive these pins, once each axis has its voltage divider.");
    }
    return await calibrateSticks(board, pins, { keep, signal, ask: askUser(lines) });
  } finally {
    await lines.return();
  }
}

async function wire({ port, pins: changes, show, json }: WireOptions): Promise<void> {
  const paced = show ? undefined : { wired: false, pins: changes ?? "" };
  await withConnection(port ?? createRig({ board: "esp32", paced }), async (context) => {
    const { board } = context;
    if (!(board instanceof Esp32Board))
      throw new FramestickError(`only an ESP32 is wired to a controller, and this board is a ${board.name}`);
    const stored = await board.readWiring();
    const chip = ESP32_CHIPS[stored.chip];
    if (!chip) throw new FramestickError(`the pins of Espruino's board ${stored.chip} are not known`);
    const pins = changePins(chip, stored.wiring ? pinsOf(stored.wiring) : defaultPins(chip), changes ?? "");
    const wiring = show ? stored.wiring : await guide(context, chip, pins, changes ? stored.wiring : undefined);
    if (!wiring) throw new FramestickError("this ESP32 has no wiring yet; `framestick wire` gives it one");
    const heading = `${show ? "The" : "Stored this"} wiring of the ${chip.title} (${board.evidence}):`;
    print(
      json ? JSON.stringify({ ...wiring, evidence: board.evidence }) : `${heading}\n${pinTable(chip, pins, wiring)}`,
    );
  });
}

export function define(command: Command): void {
  addJsonOption(addHelp(command, HELP), "the wiring")
    .option("--port <device>", "the ESP32's serial port (default: a virtual board, controller and user)")
    .option(
      "--pins <list>",
      "pins to change, such as a=4,vsync=34,zl=none. The controls are left-x, left-y, right-x, right-y, vsync and a plan's buttons. Only axes on new pins are calibrated again",
    )
    .addOption(new Option("--show", "print the stored wiring, and change nothing").conflicts("pins"))
    .action(wire);
}
