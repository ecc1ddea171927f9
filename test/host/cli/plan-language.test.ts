import { spawn } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { framestick, scratchFolder } from "../../support/cli.ts";

const FILES = {
  "a.plan": "framestick 1\nlet gap = 5\n$gap wait\nlabel spin\ninclude moves\\Spin.plan\nlabel jump\n1 b\n60 wait\n",
  "moves/Spin.plan": "\uFEFFinclude rotate.plan\r\n",
  "moves/rotate.plan": "pattern rotate\n",
};

function folder() {
  const root = scratchFolder();
  mkdirSync(join(root, "moves"));
  for (const [name, text] of Object.entries(FILES)) writeFileSync(join(root, name), text);
  return (name) => join(root, name);
}

const spinFrames = (...args) => JSON.parse(framestick(...args, "--json").stdout).validations.map(({ frame }) => frame);

test("--set moves the labels that options name", () => {
  const at = folder();
  const file = at("a.plan");
  framestick("simulate", file, "--set", "gap=10", "--range", "jump-2-jump+1", "--csv", at("out.csv"));
  expect(readFileSync(at("out.csv"), "utf8").match(/^\d+/gm)).toEqual(["39", "40", "41", "42"]);
  expect(framestick("explain", file, "--frame", "Jump - 1").stdout).toBe(
    framestick("explain", file, "--frame", "35").stdout,
  );
});

test("optimize takes labels, and leaves the lines before them", () => {
  const at = folder();
  framestick("optimize", at("a.plan"), "--keep", "0-jump", "--on", "jump+50", "-o", at("b.plan"));
  expect(readFileSync(at("b.plan"), "utf8")).toContain(FILES["a.plan"].replace("60 wait\n", ""));
  expect(spinFrames("simulate", at("b.plan"))).toEqual([35, 86]);
});

test.each([
  ["simulate --frame jmup", 'no label "jmup": the script has spin, jump'],
  ["simulate --range jump-3", "jump-3 runs backwards, from frame 36 to 3"],
  ["run --set gpa=1", 'no variable "gpa" to set: the script has gap'],
  ["convert --to plan --set gap", "such as gap=3"],
  ["convert --to plan -o moves/rotate.plan", "would overwrite the input"],
  ["optimize -o moves/rotate.plan", "would overwrite the input"],
  ["simulate --csv moves/rotate.plan", "rotate.plan"],
])("%s is refused", (line, cause) => {
  const at = folder();
  const [command, ...words] = line.split(" ").map((word) => (word in FILES ? at(word) : word));
  expect(framestick(command, at("a.plan"), ...words)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(cause),
  });
  expect(readFileSync(at("moves/rotate.plan"), "utf8")).toBe(FILES["moves/rotate.plan"]);
});

test("--watch follows included files, through a circle and one that is missing", async () => {
  const at = folder();
  const child = spawn(process.execPath, ["dist/cli.js", "simulate", at("a.plan"), "--watch"]);
  onTestFinished(() => child.kill("SIGKILL"));
  let shown = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (shown += text));
  const shows = (text) => expect.poll(() => shown.includes("Watching") && shown, { timeout: 30_000 }).toContain(text);
  await shows("rotate.plan");
  for (const [name, text, outcome] of [
    ["moves/rotate.plan", "include ../a.plan", "rotate.plan:1: the includes form a circle"],
    ["moves/rotate.plan", "include new.plan", "new.plan: cannot be read"],
    ["moves/new.plan", "1000 wait", "1066 frames"],
  ]) {
    shown = "";
    writeFileSync(at(name), text);
    await shows(outcome);
  }
});
