// Real processes, real signals and real limits on files.

import { spawn, spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { openSerialBoard } from "../../../../host/node/connect.ts";
import { readTrace } from "../../../../host/node/traces.ts";
import { framestick, scratchFile, scratchFolder } from "../../../support/cli.ts";
import { boardOnPty, hasSocat, start } from "../../client/boards/link/pty.ts";

const holding = () => scratchFile("hold.plan", "framestick 1\n36000 zl stick 0\n");
const buttonsOf = (rig) => rig.console.framesRead().buttons.at(-1);
const until = (condition) => vi.waitUntil(condition, { timeout: 30_000, interval: 5 });
const faultsOf = async (file) => (await readTrace(file)).faults.map(({ kind }) => kind);

async function boardAndCommand(board, command) {
  const { rig, path } = await boardOnPty({ board });
  if (board === "swicc") rig.wire.setHostBaudRate(115200);
  const plan = holding();
  if (command === "play") expect((await start("upload", plan, "--port", path).finished).status).toBe(0);
  const trace = `${plan}.trace`;
  return {
    rig,
    path,
    trace,
    args: [...(command === "run" ? ["run", plan] : ["play"]), "--port", path, "--trace", trace],
  };
}

describe.skipIf(!hasSocat && !process.env.CI)("on a pty,", () => {
  it("a stored plan is stopped, and its trace kept, under a hail of signals", async () => {
    const { rig, trace, args } = await boardAndCommand("pico", "play");
    const { child, finished } = start(...args);
    await until(() => buttonsOf(rig));
    for (let count = 0; child.kill(["SIGHUP", "SIGINT", "SIGTERM"][count % 3]); count++) await sleep(1);
    await finished;
    expect(await faultsOf(trace)).toEqual(["stopped"]);
    await until(() => buttonsOf(rig) === 0);
  });

  it("a SwiCC is released, and its trace kept, when the terminal closes", async () => {
    const { rig, trace, args } = await boardAndCommand("swicc", "run");
    // The shell passes the terminal's signal on, as an interactive one does.
    const script = `"${process.execPath}" dist/cli.js "${args.join('" "')}" &
      trap 'kill -HUP $!; sleep 0.002; kill -HUP $!' HUP; wait $!; wait $!; echo $? >"${trace}.status"`;
    const terminal = spawn("socat", ["STDIO", `EXEC:sh ${scratchFile("run.sh", script)},pty,setsid,ctty,stderr`]);
    onTestFinished(() => terminal.kill());
    await until(() => buttonsOf(rig));
    terminal.kill("SIGKILL");
    const status = await until(() => existsSync(`${trace}.status`) && readFileSync(`${trace}.status`, "utf8"));
    expect(buttonsOf(rig)).toBe(0);
    expect(await faultsOf(trace)).toEqual(["stopped"]);
    expect(status).toBe("2\n");
  });

  it("a SwiCC is released when the command is killed outright", async () => {
    const { rig, args } = await boardAndCommand("swicc", "run");
    const { child } = start(...args);
    await until(() => buttonsOf(rig));
    child.kill("SIGKILL");
    await until(() => buttonsOf(rig) === 0);
  });

  it("`stop` says that it stopped a SwiCC whose queue had run dry on a button", async () => {
    const { rig, path } = await boardAndCommand("swicc", "run");
    rig.wire.toBoard.send(Buffer.from("+Q 00400880808080\n"));
    await until(() => buttonsOf(rig));
    expect((await start("stop", "--port", path).finished).stdout).toBe("Stopped.\n");
    expect(buttonsOf(rig)).toBe(0);
    expect((await start("stop", "--port", path).finished).stdout).toBe("Nothing was playing.\n");
  });
});

it.each(["SIGINT", "SIGHUP"])("%s during --csv leaves the old file, and no other", async (signal) => {
  const plan = scratchFile("long.plan", "framestick 1\n400000 stick 0 step 7\n");
  const folder = scratchFolder();
  writeFileSync(join(folder, "out.csv"), "frame,buttons,old");
  const { child, finished } = start("simulate", plan, "--csv", join(folder, "out.csv"));
  await until(() => readdirSync(folder).length > 1);
  child.kill(signal);
  await finished;
  expect(child.signalCode).toBe(signal);
  expect(readdirSync(folder)).toEqual(["out.csv"]);
  expect(readFileSync(join(folder, "out.csv"), "utf8")).toBe("frame,buttons,old");
});

it.each([
  'convert "$1" --to nx-tas >"$2"',
  'convert "$1" --to nx-tas --json >"$2"',
  'simulate "$1" --json >"$2"',
  'run --help >"$2"',
  'simulate "$1" --csv - >"$2"',
  'simulate "$1" --csv "$2"',
  'convert "$1" --to nx-tas -o "$2"',
])("a write that is cut short is an error: %s", (command) => {
  const plan = scratchFile("big.plan", "framestick 1\n2000 stick 0 step 70\n");
  const line = `ulimit -f 1; "$0" dist/cli.js ${command}`;
  const { status, stderr } = spawnSync("sh", ["-c", line, process.execPath, plan, `${plan}.out`], { encoding: "utf8" });
  expect(stderr).toMatch(/cannot be written.*too large/);
  expect(status).toBe(2);
  expect(readdirSync(dirname(plan)).length).toBe(command.includes(">") ? 2 : 1);
});

it("keeps every one of several virtual uploads at once, past the lock of a killed command", async () => {
  const folder = scratchFolder();
  vi.stubEnv("FRAMESTICK_VIRTUAL_FLASH", join(folder, "flash.bin"));
  writeFileSync(join(folder, `.flash.bin.lock-${spawnSync("true").pid}`), "");
  const names = ["a", "b", "c"];
  await Promise.all(names.map((name) => start("upload", "examples/spin-rotate.plan", "--name", name).finished));
  const { plans } = JSON.parse(framestick("list", "--json").stdout);
  expect(plans.map(({ name }) => name).sort()).toEqual(names);
  expect(readdirSync(folder)).toEqual(["flash.bin"]);
});

it("refuses an empty port in a sentence", async () => {
  for (const command of [["run", "examples/spin-rotate.plan"], ["flash"], ["stop"]])
    expect(framestick(...command, "--port", "")).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/^framestick: the serial port's name is empty.*\n$/),
    });
  await expect(openSerialBoard("")).rejects.toThrow(/name is empty/);
});
