import { execFileSync, fork } from "node:child_process";
import { availableParallelism } from "node:os";

const PROBES = "test/bench/probes";
/** A program is run again for as long as this allows, and its best time counts. */
const BUDGET_MS = 2200;

/** The time and peak memory of `node ARGS...`, which must end with one of `statuses`. */
export function timeNode(args, { statuses = [0], budgetMs = BUDGET_MS } = {}) {
  const result = JSON.parse(execFileSync(process.execPath, [`${PROBES}/stopwatch.cjs`, budgetMs, ...args]).toString());
  if (!statuses.includes(result.status)) throw new Error(`node ${args.join(" ")}: ${result.status}\n${result.stderr}`);
  return result;
}

export const timeCommand = (args, options) => timeNode(["dist/cli.js", ...args], options);

export const timeStartUp = () => timeNode(["-e", "0"]);

export const timeSplitting = (...files) => timeNode([`${PROBES}/split-file.cjs`, ...files], { budgetMs: 1000 });

export function timeLibraryCall(name, ...files) {
  const { stdout, megabytes } = timeNode([`${PROBES}/library-call.js`, name, ...files], { budgetMs: 0 });
  return { ms: Number(stdout), megabytes };
}

/** The best time of a call in this process, once it is compiled. */
export function bestMs(call, runs = 5) {
  let best = Infinity;
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    call();
    best = Math.min(best, performance.now() - start);
  }
  return best;
}

let freeCores = availableParallelism();
const waiting = [];

/** Calls a module's exported function in another process, one to a core. For figures in simulated time. */
export async function onFreeCore(moduleUrl, { name }, ...args) {
  if (--freeCores < 0) await new Promise((resolve) => waiting.push(resolve));
  try {
    return await new Promise((resolve, reject) => {
      const child = fork("test/bench/task.ts", { serialization: "advanced" });
      child.on("message", resolve).on("close", (code) => reject(new Error(`${name} ended with ${code}`)));
      child.send({ moduleUrl, name, args });
    });
  } finally {
    freeCores++;
    waiting.shift()?.();
  }
}
