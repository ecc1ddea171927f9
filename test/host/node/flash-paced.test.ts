import { describe, expect, test } from "vitest";
import { PacedFile } from "../../../core/boards/paced-boards.ts";
import { padNamed } from "../../../core/consoles/index.ts";
import { openBoard } from "../../../host/client/boards/open.ts";
import { readBundle } from "../../../host/node/flash/bundles.ts";
import { flashBoard } from "../../../host/node/flash/flash.ts";
import { ESP32_FLASH } from "../../../host/virtual/esp32/spec.ts";
import { ESPRUINO_PICO_FLASH } from "../../../host/virtual/espruino-pico/virtual-espruino-pico.ts";
import { installedFiles, storageImage } from "../../../host/virtual/paced/machine.ts";
import { createRig } from "../../../host/virtual/rig.ts";
import { framestick } from "../../support/cli.ts";
import { busyStates, openRig, PACED_BOARDS } from "../client/boards/rigs.ts";

async function answers({ connection, simulation }) {
  simulation.runFor(1000);
  const board = await openBoard(connection);
  await board.status();
  await board.close();
  return board.name;
}

describe.each(PACED_BOARDS)("flashing the %s board", (board) => {
  const withFiles = (files) =>
    createRig({ board, paced: { flash: storageImage(board === "esp32" ? ESP32_FLASH : ESPRUINO_PICO_FLASH, files) } });
  const build = (number) => Buffer.concat([readBundle(board), Buffer.from(`//${number}`)]);

  test("recognises it, installs its bundle, and leaves that alone the next time", async () => {
    const rig = withFiles({ notes: Buffer.from("mine") });
    await expect(answers(rig)).rejects.toThrow(/no Framestick firmware/);
    expect(await flashBoard(rig.connection)).toMatchObject({ board, outcome: "installed", espruino: "2v29" });
    expect(await answers(rig)).toBe(board);
    expect((await flashBoard(rig.connection)).outcome).toBe("unchanged");
    expect((rig.esp32 ?? rig.espruinoPico).espruino.evaluate('require("Storage").read("notes")')).toBe("mine");
    expect(framestick("flash", "--board", board).stdout).toMatch(/Installed the firmware.*CRC/);
  });

  test("works again and again, and keeps the wiring, though Storage fills", async () => {
    const rig = await openRig(board);
    await rig.board.close();
    if (rig.esp32) rig.paced.espruino.evaluate('(s=require("Storage")).write("old","x",0,880000);s.erase("old")');
    for (let number = 0; number < (rig.esp32 ? 3 : 7); number++)
      expect((await flashBoard(rig.connection, { firmware: build(number) })).outcome).toBe("updated");
    rig.simulation.runFor(1000);
    const { trace } = await (await openBoard(rig.connection)).play(rig.pad, busyStates(rig.pad, 10));
    expect(trace.faults).toEqual([]);
    expect(Math.max(...trace.outputs.frame)).toBe(9);
  });

  test("mends a damaged bundle, which never starts", async () => {
    const files = installedFiles(board);
    const rig = withFiles({ ...files, [PacedFile.firmware]: Buffer.from(files[PacedFile.firmware]).fill(0xff, 4000) });
    await expect(answers(rig)).rejects.toThrow(/no Framestick firmware/);
    await flashBoard(rig.connection);
    expect(await answers(rig)).toBe(board);
  });

  test.each(['"', ")", "A"])("starts again when the prompt loses a %s", async (lost) => {
    const rig = withFiles({});
    let received = 0;
    rig.wire.toBoard.corrupt = (bytes) => {
      received += bytes.length;
      const at = received > 4000 ? bytes.indexOf(lost.charCodeAt(0)) : -1;
      if (at >= 0) rig.wire.toBoard.corrupt = undefined;
      return bytes.filter((_, index) => index !== at);
    };
    expect((await flashBoard(rig.connection)).outcome).toBe("installed");
    expect(rig.wire.toBoard.corrupt).toBeUndefined();
    expect(await answers(rig)).toEqual(board);
  });

  test("erases other boot code only when forced", async () => {
    const rig = withFiles({ ".bootcde": Buffer.from("global.mine=1") });
    await expect(flashBoard(rig.connection)).rejects.toThrow(/".bootcde".*--force/);
    await flashBoard(rig.connection, { force: true });
    expect(await answers(rig)).toBe(board);
  });
});

describe("an ESP32 that restarts when its port is opened", () => {
  const restarting = (autoReset, blank = false) => createRig({ board: "esp32", paced: { autoReset, blank } });

  test.each([{ bootMs: 300 }, { bootMs: 2500 }, { bootMs: 7000 }, { bootMs: 4000, log: "none" }])(
    "is flashed, and then plays, with %o",
    async (autoReset) => {
      const blank = restarting(autoReset, true);
      expect((await flashBoard(blank.connection)).outcome).toBe("installed");
      expect(await answers(blank)).toBe("esp32");

      const { connection, clock } = restarting(autoReset);
      const openedAt = clock.nanos;
      const board = await openBoard(connection);
      expect((clock.nanos - openedAt) / 1e6).toBeGreaterThan(autoReset.bootMs);
      const pad = padNamed(board.pads[0]);
      expect((await board.play(pad, busyStates(pad, 10))).trace.faults).toEqual([]);
    },
  );

  test("is found wherever in a greeting it begins to hear", async () => {
    for (let bootMs = 2000; bootMs < 2600; bootMs += 37) expect(await answers(restarting({ bootMs }))).toBe("esp32");
  });

  test.each([
    [{ bootMs: 0, log: "download" }, /restarted into its boot loader/],
    [{ bootMs: 60_000 }, /restarted, and Espruino did not answer/],
  ])("is not taken for a wrong baud rate, with %o", async (autoReset, message) => {
    await expect(openBoard(restarting(autoReset).connection)).rejects.toThrow(message);
    await expect(flashBoard(restarting(autoReset).connection)).rejects.toThrow(message);
  });
});
