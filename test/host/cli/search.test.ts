import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { search as searchHere } from "../../../host/client/index.ts";
import { parseScript, search } from "../../../host/index.ts";
import { framestick, scratchFile } from "../../support/cli.ts";

const START = "framestick 1\r\n# run up\r\nrepeat 2\r\n  5 stick 90\r\nend\r\n";
const startFile = () => scratchFile("start.plan", START);

test("adds frames after the file's own lines, and the result meets the goal", () => {
  const { status, stdout, stderr } = framestick(
    "search",
    startFile(),
    "--goal",
    "y >= 300",
    "--goal",
    "height > 20",
    "--steps",
    "5",
  );
  expect(status, stderr).toBe(0);
  expect(stdout.startsWith(START)).toBe(true);
  expect(stderr).toContain("not proven best");
  expect(
    framestick("simulate", scratchFile("found.plan", `${stdout}expect y >= 300\nexpect height > 20\n`)).status,
  ).toBe(0);
});

test("a goal that is not reached gives the closest attempt, and by how much it missed", () => {
  const { status, stdout } = framestick("search", startFile(), "--goal", "height >= 9000", "--steps", "5", "--json");
  const { reached, misses, script } = JSON.parse(stdout);
  expect(status).toBe(1);
  expect(reached).toBe(false);
  expect(misses[0].by + misses[0].actual).toBeCloseTo(9000);
  expect(framestick("simulate", scratchFile("near.plan", `${script}expect height ${misses[0].actual}\n`)).status).toBe(
    0,
  );
});

test("adds nothing to a plan that ends at the goal", () => {
  expect(framestick("search", startFile(), "--goal", "y > 1")).toMatchObject({ status: 0, stdout: START });
});

test("refuses to overwrite its input before it searches", () => {
  const file = startFile();
  const { status, stderr } = framestick("search", file, "--goal", "y > 900", "--seconds", "1000", "-o", file);
  expect(status).toBe(2);
  expect(stderr).toContain("would overwrite the input");
});

test("shows its best so far, and Ctrl-C ends it with that", async () => {
  const child = spawn(process.execPath, [
    "dist/cli.js",
    "search",
    startFile(),
    "--maximize",
    "distance",
    "--max-frames",
    "200",
    "--seconds",
    "1000",
  ]);
  const [script, exit] = [text(child.stdout), once(child, "exit")];
  let said = "";
  child.stderr.on("data", (chunk) => {
    said += chunk;
    if (said.includes("best so far") && !child.killed) child.kill("SIGINT");
  });
  expect(await exit).toEqual([0, null]);
  expect((await parseScript(await script, "found.plan")).plan.frames.length).toBeGreaterThan(10);
});

test("a seed and a number of steps give one answer, on threads or on one thread", async () => {
  const { plan } = await parseScript(START, "start.plan");
  const options = { goal: ["x >= 500", "y <= -200"], seed: 7, steps: 6, threads: 3 };
  const threaded = await search(plan, options);
  expect(threaded.frames).toBeGreaterThan(0);
  expect(await searchHere(plan, options)).toEqual(threaded);
  expect((await search(plan, { ...options, ...threaded.repeat })).plan).toEqual(threaded.plan);
});
