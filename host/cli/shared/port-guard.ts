// A SwiCC holds its last state for ever, and a process that is killed cannot release it. So a second process waits to.

import { spawn } from "node:child_process";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { openBoard } from "../../client/boards/open.ts";
import { portConnection } from "../../node/serial-port.ts";

const ATTEMPTS = 3;
const RETRY_MS = 100;

/** Starts the guard of a port, and gives the function that dismisses it. */
export function startGuard(port: string): () => void {
  const guard = spawn(process.execPath, [...process.execArgv, process.argv[1], "guard", "--", port], {
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
    windowsHide: true,
  });
  // The run is no worse off for a guard that could not start.
  guard.on("error", () => undefined).unref();
  return (): void => void guard.kill();
}

/** The guard's own work. Its input ends when the process that started it does. */
export async function guardPort(port: string): Promise<void> {
  await text(process.stdin);
  for (let attempt = 1; ; attempt++)
    try {
      const board = await openBoard(await portConnection(port));
      return await board.stop().finally(() => board.close());
    } catch (error) {
      // The port stays locked until the last bytes of the process that died have gone out.
      if (attempt === ATTEMPTS) throw error;
      await sleep(RETRY_MS * 4 ** attempt);
    }
}
