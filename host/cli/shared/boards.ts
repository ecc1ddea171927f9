// Choosing a board, and holding it open while a command works.

import { type Command, InvalidArgumentError, Option } from "commander";
import { consoleOf } from "../../../core/consoles/index.ts";
import type { Pad, PadName } from "../../../core/consoles/pad.ts";
import { BOARD_NAMES, type BoardName } from "../../../core/verify/trace.ts";
import type { Board, Progress, Waiting } from "../../client/boards/board.ts";
import { openBoard } from "../../client/boards/open.ts";
import { portConnection } from "../../node/serial-port.ts";
import type { Rig } from "../../virtual/rig.ts";
import type { VirtualGameOptions, VirtualSwitchOptions } from "../../virtual/switch/options.ts";
import { numberIn } from "./options.ts";
import { notice } from "./output.ts";
import { startGuard } from "./port-guard.ts";
import { holdStopSignals } from "./stop-signals.ts";
import { progressDisplay } from "./terminal.ts";
import { showWait } from "./waits.ts";

const PAD_CHOICES: PadName[] = ["hori", "pro", "n64"];

export interface BoardOptions extends Omit<VirtualGameOptions, "lag" | "rumbleLatencyMs"> {
  consoleLag?: VirtualGameOptions["lag"];
  port?: string;
  board?: BoardName;
  pad?: PadName;
  vsync?: boolean;
  consolePoll?: number;
  consoleDrift?: number;
  consoleJump?: VirtualSwitchOptions["phaseJump"];
  seed?: number;
  json?: boolean;
}

export function addPortOption(command: Command): Command {
  return command.option("--port <device>", "the board's serial port (default: a virtual board and console)");
}

export function addPadOption(command: Command): Command {
  const help =
    "the controller to be: hori has 8-bit sticks; pro has 12-bit sticks and motion; n64 is for the N64 (default: the one that the board is, if it suits the script)";
  return command.addOption(new Option("--pad <name>", help).choices(PAD_CHOICES));
}

function parseJump(text: string): BoardOptions["consoleJump"] {
  const parts = text.split("@");
  if (parts.length !== 2) throw new InvalidArgumentError("Give milliseconds and a time in seconds, such as 5@30.");
  return { byUs: 1000 * numberIn(-8.3, 8.3)(parts[0]), atMs: 1000 * numberIn(0, 1e6)(parts[1]) };
}

function parseLag(text: string): BoardOptions["consoleLag"] {
  const parts = text.split("@");
  if (parts.length !== 2)
    throw new InvalidArgumentError("Give a number of frames and the first of them, such as 8@120.");
  const [frames, after] = parts.map(numberIn(1, 1e6, "whole number"));
  return { frames, after };
}

export function addBoardOptions(command: Command): Command {
  const virtual = (flags: string, help: string): Option => new Option(flags, help).conflicts("port");
  return addPadOption(addPortOption(command))
    .option(
      "--no-vsync",
      "ignore VSYNC, so that a Pico follows the console's USB clock; a virtual console then has no VSYNC wire",
    )
    .addOption(virtual("--board <name>", "the virtual board (default: pico)").choices(BOARD_NAMES))
    .addOption(
      virtual("--console-poll <ms>", "the virtual console's poll period (default: 8)").argParser(numberIn(1, 64)),
    )
    .addOption(
      virtual(
        "--console-drift <ppm>",
        "how much faster the virtual console's USB runs than its video (default: 0)",
      ).argParser(numberIn(-1000, 1000)),
    )
    .addOption(
      virtual("--console-jump <ms@s>", "move the virtual console's video by that many ms, at that second").argParser(
        parseJump,
      ),
    )
    .addOption(
      virtual(
        "--console-lag <frames@frame>",
        "with the pro pad, freeze the virtual game that long, on that frame after its first input",
      ).argParser(parseLag),
    )
    .addOption(virtual("--no-rumble", "turn the virtual game's rumble off"))
    .addOption(virtual("--background-rumble", "have the virtual game hum faintly at random"))
    .addOption(
      virtual("--lost-rumble <share>", "the share of the virtual game's rumbles that never come").argParser(
        numberIn(0, 1),
      ),
    )
    .addOption(
      virtual("--stray-rumble <count>", "how many times a minute the virtual game rumbles with no cause").argParser(
        numberIn(0, 600),
      ),
    )
    .addOption(
      virtual("--seed <number>", "the virtual console's phases and read offset (default: 1)").argParser(
        numberIn(0, 2 ** 31 - 1, "whole number"),
      ),
    );
}

export interface BoardContext {
  board: Board;
  /** Aborted by Ctrl-C. */
  signal: AbortSignal;
  onProgress: (progress: Progress) => void;
  /** Call it before printing anything while the board plays. */
  clearProgress: () => void;
  /** Says what the board waits for, and takes a key. */
  onWait: (waiting: Waiting) => void;
  /** Present when the board is virtual. */
  rig?: Rig;
}

async function virtualRig(options: BoardOptions & { calibrated?: boolean }, pad?: Pad): Promise<Rig> {
  const { board, seed, vsync, consolePoll: pollMs, calibrated } = options;
  const { consoleDrift: usbClockPpm, consoleJump: phaseJump } = options;
  const { rumble, backgroundRumble, lostRumble, strayRumble, consoleLag: lag } = options;
  const { createRig } = await import("../../virtual/rig.ts");
  return createRig({
    board,
    seed,
    calibrated,
    pad: pad?.name ?? options.pad,
    console: { vsync, pollMs, usbClockPpm, phaseJump, rumble, backgroundRumble, lostRumble, strayRumble, lag },
  });
}

/** Opens the board that the options name, and closes it after `work`. Ctrl-C asks `work` to stop. */
export async function withBoard<Result>(
  options: BoardOptions & { calibrated?: boolean },
  pad: Pad | undefined,
  work: (context: BoardContext) => Promise<Result>,
): Promise<Result> {
  if (options.port === undefined) return withConnection(await virtualRig(options, pad), work);
  return withConnection(options.port, async (context) => {
    const [current, ...others] = context.board.pads;
    if (pad && consoleOf(pad).pads.length > 1 && others.includes(pad.name))
      notice(
        `The board changes from the ${current} pad to ${pad.name}. A game ignores it until \`framestick press --pair\`.`,
      );
    return work(context);
  });
}

/** Like `withBoard`, on a serial port or on a rig that is ready. */
export async function withConnection<Result>(
  where: string | Rig,
  work: (context: BoardContext) => Promise<Result>,
): Promise<Result> {
  const rig = typeof where === "string" ? undefined : where;
  const board = await openBoard(rig?.connection ?? (await portConnection(where as string)));
  const progress = progressDisplay(rig !== undefined);
  const { signal, boardClosed } = holdStopSignals((text) => {
    progress.clear();
    notice(text);
  });
  const dismissGuard = typeof where === "string" && board.name === "swicc" ? startGuard(where) : undefined;
  const noKeyboard = new AbortController();
  const onWait = (waiting: Waiting): void => {
    progress.clear();
    showWait(waiting, () => noKeyboard.abort(), rig);
  };
  try {
    return await work({
      board,
      rig,
      signal: AbortSignal.any([signal, noKeyboard.signal]),
      onProgress: progress.show,
      clearProgress: progress.clear,
      onWait,
    });
  } finally {
    progress.clear();
    await board.close().finally(() => {
      dismissGuard?.();
      boardClosed();
    });
  }
}
