import type { Pad } from "../../core/consoles/pad.ts";
import type { Board, Progress } from "../client/boards/board.ts";
import { openBoard } from "../client/boards/open.ts";
import { portConnection } from "../node/serial-port.ts";
import type { Rig } from "../virtual/rig.ts";
import type { BoardOptions } from "./board-options.ts";
import { notice } from "./output.ts";
import { startGuard } from "./port-guard.ts";
import { progressDisplay } from "./progress.ts";
import { holdStopSignals } from "./stop-signals.ts";

export interface BoardContext {
  board: Board;
  /** Aborted by Ctrl-C. */
  signal: AbortSignal;
  onProgress: (progress: Progress) => void;
  /** Present when the board is virtual. */
  rig?: Rig;
}

async function virtualRig(options: BoardOptions & { calibrated?: boolean }, pad?: Pad): Promise<Rig> {
  const { board, seed, vsync, consolePoll: pollMs, calibrated } = options;
  const { createRig } = await import("../virtual/rig.ts");
  return createRig({ board, seed, calibrated, pad: pad?.name ?? options.pad, console: { vsync, pollMs } });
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
    if (pad?.console === "switch" && others.includes(pad.name))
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
  try {
    return await work({ board, rig, signal, onProgress: progress.show });
  } finally {
    progress.clear();
    await board.close().finally(() => {
      dismissGuard?.();
      boardClosed();
    });
  }
}
