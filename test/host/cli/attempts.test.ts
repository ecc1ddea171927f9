import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { framestick, scratchFile, scratchFolder } from "../../support/cli.ts";

const plan = (lines, name = "a.plan") => scratchFile(name, `framestick 1\n${lines}`);
const WINDOW = "let gap = 1\n1 stick 90\n$gap wait\n13 stick 90 step 90";

it("sweeps a variable that only one of its files has, asks, and writes every output", () => {
  const folder = scratchFolder();
  const [csv, trace, report] = ["a.csv", "a.trace", "a.html"].map((name) => join(folder, name));
  const files = [plan("3 a\n70 wait", "mark.plan"), plan(WINDOW)];
  const outputs = ["--json", "--csv", csv, "--trace", trace, "--report", report];
  const command = ["dist/cli.js", "run", ...files, "--sweep", "gap=16:17", "--ask", ...outputs];
  const { status, stdout } = spawnSync(process.execPath, command, { input: "what\nN\nyes\n", encoding: "utf8" });
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    verdict: "match",
    attempts: [
      { values: { gap: 16 }, outcome: "failed", observed: { validations: [] } },
      { values: { gap: 17 }, outcome: "worked", observed: { validations: [{ frame: 103 }] } },
    ],
  });
  expect(readFileSync(csv, "utf8")).toMatch(/^attempt,gap,.*\n1,16,.*,match,failed,.*\n2,17,.*,match,worked,.*\n$/);
  expect(readFileSync(report, "utf8")).toContain("Attempt 1 (gap=16)");
  expect(framestick("compare", ...files, join(folder, "a-2.trace"), "--set", "gap=17").status).toBe(0);
});

it("keeps the attempts of a series that is killed", async () => {
  const csv = join(scratchFolder(), "a.csv");
  const child = spawn(process.execPath, ["dist/cli.js", "run", plan("5 a"), "--repeat", "forever", "--csv", csv]);
  let shown = "";
  child.stdout.on("data", (chunk) => {
    shown += chunk;
    if (shown.includes("Attempt 4:")) child.kill("SIGKILL");
  });
  await once(child, "close");
  expect(readFileSync(csv, "utf8")).toMatch(/\n3,.*,match,/);
});

it("plays a range alone, though the pad could not play the rest", () => {
  const file = plan("1 shake\nlabel go\n40 stick 0 step 60");
  const trace = join(scratchFolder(), "a.trace");
  const { stdout } = framestick("run", file, "--range", "go-go+19", "--lead-in", "10", "--trace", trace, "--json");
  const expected = { verdict: "unverified", frames: 20, range: [1, 20], doubts: [{ kind: "lead-in" }] };
  expect(JSON.parse(stdout)).toMatchObject(expected);
  expect(JSON.parse(framestick("compare", file, trace, "--range", "1-20", "--json").stdout)).toMatchObject(expected);
});

it("overwrites no script with an attempt's trace", () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, "a-1.plan"), "framestick 1\n1 a");
  const { stderr } = framestick("run", join(folder, "a-1.plan"), "--repeat", "2", "--trace", join(folder, "a.plan"));
  expect(stderr).toContain("would overwrite the input");
});
