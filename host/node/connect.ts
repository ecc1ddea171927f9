// The library's two ways to a board. Each loads the serial port or the emulator only when it is called.

import type { PadName } from "../../core/consoles/pad.ts";
import { BoardError } from "../../core/errors.ts";
import type { BoardName } from "../../core/verify/trace.ts";
import type { Board } from "../client/boards/board.ts";
import { openBoard } from "../client/boards/open.ts";
import type { VirtualSwitchOptions } from "../virtual/switch/options.ts";
import { portConnection } from "./serial-port.ts";

export interface VirtualBoardOptions {
  /** Default: `pico`. */
  board?: BoardName;
  /** `n64` leaves the Switch unplugged. */
  pad?: PadName;
  console?: VirtualSwitchOptions;
  /** Whether a Pico holds a calibration for its console. Default: true. */
  calibrated?: boolean;
  /** Decides every phase and pause. Default: 1. */
  seed?: number;
}

/** Opens whatever board is on a serial port, such as `/dev/ttyUSB0` or `COM3`. */
export async function openSerialBoard(path: string): Promise<Board> {
  if (!path) throw new BoardError("the serial port's name is empty");
  return openBoard(await portConnection(path));
}

/** Opens an emulated board that is wired to an emulated console. */
export async function openVirtualBoard(options: VirtualBoardOptions = {}): Promise<Board> {
  const { createRig } = await import("../virtual/rig.ts");
  return openBoard(createRig(options).connection);
}
