// The built command and the real serialport binding, on a pty whose far end is the virtual board in real time.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { onTestFinished, vi } from "vitest";
import { createRig } from "../../../../../host/virtual/rig.ts";
import { scratchFolder } from "../../../../support/cli.ts";

export const hasSocat = !spawnSync("socat", ["-V"]).error;

export async function boardOnPty(options = {}, speed = 1) {
  const rig = createRig(options);
  const path = join(scratchFolder(), "tty");
  const socat = spawn("socat", [`PTY,link=${path},raw,echo=0`, "STDIO"]);
  // A pty carries no baud rate, so the adapter simply follows the board.
  const setRate = rig.wire.setBoardBaudRate.bind(rig.wire);
  rig.wire.setBoardBaudRate = (rate) => [setRate(rate), rig.wire.setHostBaudRate(rate)];
  socat.stdout.on("data", (bytes) => rig.wire.toBoard.send(bytes));
  rig.wire.toHost.onData = (bytes) => socat.stdin.write(bytes);
  const nowMs = () => speed * performance.now();
  const offsetMs = nowMs() - rig.simulation.nowMs();
  const pace = setInterval(() => rig.simulation.runFor(nowMs() - offsetMs - rig.simulation.nowMs()), 2);
  onTestFinished(() => {
    clearInterval(pace);
    socat.kill();
  });
  await vi.waitUntil(() => existsSync(path), 10_000);
  return { rig, path };
}

export function start(...args) {
  const child = spawn(process.execPath, ["dist/cli.js", ...args]);
  const finished = Promise.all([once(child, "close"), text(child.stdout), text(child.stderr)]);
  return { child, finished: finished.then(([[status], stdout, stderr]) => ({ status, stdout, stderr })) };
}
