import { existsSync, mkdirSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createTemporaryFile } from "../../node/temporary-file.ts";
import { notice } from "./output.ts";

const RETRY_MS = 100;
const QUIET_MS = 1000;

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** Another process's claim, if there is one. Those of processes that were killed are removed. */
function rivalClaim(folder: string, prefix: string): string | undefined {
  for (const name of readdirSync(folder)) {
    const pid = name.startsWith(prefix) ? Number(name.slice(prefix.length)) : NaN;
    if (!(pid > 0) || pid === process.pid) continue;
    if (isRunning(pid)) return join(folder, name);
    rmSync(join(folder, name), { force: true });
  }
  return undefined;
}

/** Runs `work` while no other command has the file. Each stakes a claim first, and withdraws it if it then sees another. */
export async function withFileLock<Result>(file: string, work: () => Promise<Result>): Promise<Result> {
  const target = existsSync(file) ? realpathSync(file) : file;
  const [folder, prefix] = [dirname(target), `.${basename(target).slice(0, 60)}.lock-`];
  const claim = join(folder, `${prefix}${process.pid}`);
  for (let noticeAtMs = performance.now() + QUIET_MS; ; await sleep(RETRY_MS * Math.random())) {
    let withdraw: () => void;
    try {
      mkdirSync(folder, { recursive: true });
      rmSync(claim, { force: true });
      withdraw = createTemporaryFile(claim);
    } catch {
      // Where no claim can be written, neither can the file, and writing it says why.
      return work();
    }
    const rival = rivalClaim(folder, prefix);
    if (!rival) return work().finally(withdraw);
    withdraw();
    if (performance.now() < noticeAtMs) continue;
    notice(`Waiting for another command that uses ${file}. If none is running, delete ${rival}.`);
    noticeAtMs = Infinity;
  }
}
