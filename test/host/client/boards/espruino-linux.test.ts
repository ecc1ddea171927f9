import { spawn } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { PacedFile } from "../../../../core/boards/paced-boards.ts";
import { padNamed } from "../../../../core/consoles/index.ts";
import { FRAME_US } from "../../../../core/verify/time.ts";
import { IDLE_FRAME } from "../../../../core/verify/trace.ts";
import { sleep, wallClock } from "../../../../host/client/boards/connection.ts";
import { openBoard } from "../../../../host/client/boards/open.ts";
import { Repl } from "../../../../host/client/boards/repl.ts";
import { Serial } from "../../../../host/client/boards/serial.ts";
import { runPlan } from "../../../../host/client/run-plan.ts";
import { readBundle } from "../../../../host/node/flash/bundles.ts";
import { FLASH_TARGETS } from "../../../../host/node/flash/flash.ts";
import { readScript } from "../../../../host/node/scripts.ts";
import { portConnection } from "../../../../host/node/serial-port.ts";
import { scratchFolder } from "../../../support/cli.ts";
import { from, hex, playedStates } from "../../../support/playback.ts";
import { busyStates, PACED_BOARDS } from "./rigs.ts";
import { STAND_INS } from "./stand-ins.ts";

const espruino = process.env.FRAMESTICK_ESPRUINO_LINUX;
/** Espruino for Linux exits at a second Ctrl-C within 5 s, and each visit to its prompt begins with one. */
const BETWEEN_VISITS_MS = 5500;

/** Espruino for Linux, with its console on a pty and its Storage in a scratch folder. */
async function startEspruino() {
  const cwd = scratchFolder();
  const path = join(cwd, "port");
  const socat = spawn("socat", [`PTY,link=${path},raw,echo=0`, `EXEC:${resolve(espruino)}`], { cwd, stdio: "ignore" });
  onTestFinished(() => void socat.kill());
  await vi.waitUntil(() => existsSync(path), 5000);
  return portConnection(path);
}

async function atPrompt(connection, work) {
  const serial = await Serial.open(connection, 115200);
  const result = await work(await Repl.attach(serial));
  await serial.close();
  return result;
}

describe.skipIf(!espruino).each(PACED_BOARDS)("the %s bundle on Espruino for Linux", (name) => {
  test("is installed, and plays the frames that Node encoded", { timeout: 120_000 }, async () => {
    const connection = await startEspruino();
    await atPrompt(connection, async (repl) => {
      const target = FLASH_TARGETS.find(({ board }) => board === name);
      expect(await target.install(repl, readBundle(name), {})).toBe("installed");
      for (const line of STAND_INS[name]) repl.send(line);
      await repl.evaluate(`eval(require("Storage").read("${PacedFile.boot}"))`);
    });
    await sleep(wallClock, BETWEEN_VISITS_MS);
    const board = await openBoard(connection);
    const pad = padNamed(board.pads[0]);
    expect(board.name).toBe(name);
    const wiring = JSON.parse(readFileSync("test/fixtures/boards/wiring-v1.json", "utf8"));
    await board.saveWiring?.({ ...wiring, buttons: { a: 4, b: 5, x: 13, y: 14, zl: 21 }, vsync: undefined });

    for (const pattern of ["rotate", "sweep", "two-angle"]) {
      const result = await runPlan((await readScript(`examples/spin-${pattern}.plan`)).plan, board);
      // A desktop system may make any frame late.
      expect(result.problems.filter(({ kind }) => kind !== "late")).toEqual([]);
      expect(result.predicted.simulation.validations).toHaveLength(1);
      expect(result.observed.simulation.validations).toEqual(result.predicted.simulation.validations);
    }

    const states = busyStates(pad, 1500);
    const { trace, upload } = await board.play(pad, states);
    expect(trace.faults).toEqual([]);
    expect(upload.frames).toBeLessThan(1500);
    expect(hex(playedStates(pad, trace))).toBe(hex(states));
    const offsets = trace.edges.timeUs.map((timeUs, edge) => timeUs - edge * FRAME_US);
    expect(Math.abs(Math.min(...offsets.slice(0, 200)) - Math.min(...offsets.slice(-200)))).toBeLessThan(300);

    const stopper = new AbortController();
    const stopped = await board.play(pad, states, { signal: stopper.signal, ...from(30, () => stopper.abort()) });
    expect(stopped.trace.faults[0].kind).toBe("stopped");
    expect(stopped.trace.outputs.frame.at(-1)).toEqual(IDLE_FRAME);
    // Its input thread shares a queue with no lock, and loses a byte now and then.
    expect((await board.status()).linkErrors).toBeLessThan(5);
    await board.close();

    if (name === "esp32")
      expect(await atPrompt(connection, (repl) => repl.evaluate("[levels[25],levels[26],buttons]"))).toEqual([
        128, 130, -1,
      ]);
    else {
      const sent = (await atPrompt(connection, (repl) => repl.evaluate("sent"))).split(",");
      const reports = Buffer.concat(sent.map((text) => Buffer.from(text, "base64")));
      expect(hex(pad.statesOfReports(reports))).toMatch(new RegExp(`${hex(states)}.*${hex(pad.neutralState)}$`));
    }
  });
});
