// Times `node ARGS...`. It is a process of its own because a child inherits its parent's peak memory.
const { spawnSync } = require("node:child_process");

const [budgetMs, ...args] = process.argv.slice(2);
const MOST_RUNS = 20;

function run(preload) {
  const start = performance.now();
  const options = { stdio: ["ignore", "pipe", "pipe", "pipe"], maxBuffer: 2 ** 30 };
  const { status, output } = spawnSync(process.execPath, [...preload, ...args], options);
  const [, stdout, stderr, megabytes] = output.map((bytes) => bytes?.subarray(-2000).toString());
  return { ms: performance.now() - start, status, stdout, stderr, megabytes: Number(megabytes) };
}

const first = run(["--require", require.resolve("./peak-memory.cjs")]);
const repeats = Math.min(MOST_RUNS, Math.floor(budgetMs / first.ms)) - 1;
const times = Array.from({ length: repeats }, () => run([]).ms);
console.log(JSON.stringify({ ...first, ms: Math.min(first.ms, ...times) }));
