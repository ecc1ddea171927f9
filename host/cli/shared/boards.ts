// Choosing a board, and holding it open while a command works.

import { type Command, InvalidArgumentError } from "commander";
import { consoleOf } from "../../../core/consoles/index.ts";
import type { Pad, PadName } from "../../../core/consoles/pad.ts";
import { BOARD_NAMES, type BoardName } from "../../../core/verify/trace.ts";
import type { Board, Progress, Waiting } from "../../client/boards/board.ts";
import { openBoard } from "../../client/boards/open.ts";
import { portConnection } from "../../node/serial-port.ts";
import type { Rig } from "../../virtual/rig.ts";
import type { VirtualGameOptions, VirtualSwitchOptions } from "../../virtual/switch/options.ts";
import { addGroup, Group, option } from "./help.ts";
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
  const help =
    "the board's serial port, such as /dev/ttyUSB0 or COM3; `framestick ports` lists them (default: a virtual board and console)";
  return addGroup(command, Group.board, option("--port <device>", help));
}

export function addPadOption(command: Command): Command {
  const help =
    "the controller that the board acts as: hori has 8-bit sticks; pro has 12-bit sticks, motion and rumble; n64 is for the N64 (default: the one that it is now, if that suits the script)";
  return addGroup(command, Group.board, option("--pad <name>", help).choices(PAD_CHOICES));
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
  const noVsync =
    "ignore VSYNC, the video's frame signal: a Pico then locks to the console's USB clock, and a virtual console has no VSYNC wire";
  addGroup(addPadOption(addPortOption(command)), Group.board, option("--no-vsync", noVsync));
  const virtual = [
    option("--board <name>", "which board to simulate (default: pico)").choices(BOARD_NAMES),
    option(
      "--seed <number>",
      "picks the console's random timing, such as when the game reads (default: 1)",
      numberIn(0, 2 ** 31 - 1, "whole number"),
    ),
    option("--console-poll <ms>", "how often it polls the pad (default: 8)", numberIn(1, 64)),
    option(
      "--console-drift <ppm>",
      "how much faster its USB clock runs than its video (default: 0)",
      numberIn(-1000, 1000),
    ),
    option(
      "--console-jump <ms@s>",
      "shift its video by up to 8.3 ms either way at that second, such as 5@30",
      parseJump,
    ),
    option(
      "--console-lag <frames@at>",
      "with the pro pad, make the game lag: 8@120 freezes it for 8 frames, 120 frames after its first input",
      parseLag,
    ),
    option("--no-rumble", "turn the game's rumble off"),
    option("--background-rumble", "add faint rumble at random"),
    option("--lost-rumble <share>", "the share of rumbles that never come (default: 0)", numberIn(0, 1)),
    option("--stray-rumble <count>", "rumbles a minute that have no cause (default: 0)", numberIn(0, 600)),
  ];
  return addGroup(command, Group.virtual, ...virtual.map((each) => each.conflicts("port")));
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
        `The board changes from the ${current} pad to ${pad.name}. The game ignores it until you pair it, with \`framestick press --pair\`.`,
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
