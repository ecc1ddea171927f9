import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { findSpins } from "../../../../../core/games/odyssey/spin.ts";
import { Serial } from "../../../../../host/client/boards/serial.ts";
import { portConnection } from "../../../../../host/node/serial-port.ts";
import { framestick, scratchFolder } from "../../../../support/cli.ts";
import { boardOnPty, hasSocat, start } from "./pty.ts";

describe.skipIf(!hasSocat && !process.env.CI)("on a pty, which socat makes,", () => {
  it("runs a plan to a match", async () => {
    const { path } = await boardOnPty();
    const { status, stdout } = await start("run", "examples/spin-rotate.plan", "--port", path, "--json").finished;
    const observed = { validations: [{ frame: 30, direction: "ccw" }] };
    expect(JSON.parse(stdout)).toMatchObject({ verdict: "match", evidence: "board on a serial port", observed });
    expect(status).toBe(0);
  });

  it("leaves the pad neutral at Ctrl-C", async () => {
    const { rig, path } = await boardOnPty();
    const plan = join(scratchFolder(), "hold.plan");
    writeFileSync(plan, "framestick 1\n36000 zl stick 0\n");
    const { child, finished } = start("run", plan, "--port", path, "--json");
    await vi.waitUntil(() => rig.console.framesRead().buttons.at(-1), 30_000);
    child.kill("SIGINT");
    const { status, stdout } = await finished;
    expect(status).toBe(1);
    expect(JSON.parse(stdout).problems[0].kind).toBe("stopped");
    expect(rig.console.framesRead().buttons.at(-1)).toBe(0);
  });

  it("calibrates from typed answers, past a slip and a repeat", async () => {
    const { rig, path } = await boardOnPty({ calibrated: false, seed: 5 }, 4);
    const child = spawn(process.execPath, ["dist/cli.js", "calibrate", "--port", path, "--json"]);
    onTestFinished(() => child.kill());
    const slips = ["what?", "", "R"];
    let [asked, seenSpins] = ["", 0];
    child.stderr.on("data", (chunk) => {
      asked += chunk;
      const spins = findSpins(rig.console.framesRead().leftStick).length;
      if (asked.endsWith("to begin. ")) child.stdin.write("\r\n");
      if (!asked.endsWith("to repeat] ")) return;
      child.stdin.write(`${slips.shift() ?? (spins > seenSpins ? " Yes" : "n")}\r\n`);
      seenSpins = spins;
    });
    const [[status], stdout] = await Promise.all([once(child, "close"), text(child.stdout)]);
    expect(status, asked).toBe(0);
    const apartUs = Math.abs(JSON.parse(stdout).calibration.delayUs - rig.console.idealCalibration().delayUs);
    expect(Math.min(apartUs, 16_667 - apartUs)).toBeLessThan(1000);
  }, 120_000);

  it("names a port that is busy, and a board that is silent", async () => {
    const { rig, path } = await boardOnPty();
    const run = () => start("run", "examples/spin-rotate.plan", "--port", path).finished;
    const other = await Serial.open(await portConnection(path), 115200);
    expect(await run()).toMatchObject({ status: 2, stderr: expect.stringMatching(/^framestick: .*it is busy/) });
    await other.close();
    rig.pico.cutPower();
    expect(await run()).toMatchObject({ status: 2, stderr: expect.stringMatching(/^framestick: nothing answers/) });
  });
});

it("names a port that is missing, and a file that is no port", () => {
  const run = (port) => framestick("run", "examples/spin-rotate.plan", "--port", port);
  const file = join(scratchFolder(), "file");
  expect(run(file)).toMatchObject({ status: 2, stderr: expect.stringMatching(/^framestick: .*no such port/) });
  writeFileSync(file, "");
  expect(run(file)).toMatchObject({ status: 2, stderr: expect.stringMatching(/^framestick: .*not a serial port/) });
});
