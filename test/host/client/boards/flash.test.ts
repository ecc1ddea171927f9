import { describe, expect, test } from "vitest";
import { variablesNeeded } from "../../../../build/firmware/heap.ts";
import { checkSize } from "../../../../build/firmware/index.ts";
import { Esp32Memory, PacedFile } from "../../../../core/boards/paced-boards.ts";
import { openBoard } from "../../../../host/client/boards/open.ts";
import { readBundle } from "../../../../host/node/flash/bundles.ts";
import { flashBoard } from "../../../../host/node/flash/flash.ts";
import { ESP32_FLASH } from "../../../../host/virtual/esp32/spec.ts";
import { ESPRUINO_PICO_FLASH } from "../../../../host/virtual/espruino-pico/virtual-espruino-pico.ts";
import { installedFiles } from "../../../../host/virtual/paced/installed.ts";
import { storageImage } from "../../../../host/virtual/paced/machine.ts";
import { createRig } from "../../../../host/virtual/rig.ts";
import { framestick } from "../../../cli.ts";
import { busyStates, openRig, PACED_BOARDS } from "./rigs.ts";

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
    expect([trace.faults, Math.max(...trace.outputs.frame)]).toEqual([[], 9]);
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
    expect([rig.wire.toBoard.corrupt, await answers(rig)]).toEqual([undefined, board]);
  });

  test("erases other boot code only when forced", async () => {
    const rig = withFiles({ ".bootcde": Buffer.from("global.mine=1") });
    await expect(flashBoard(rig.connection)).rejects.toThrow(/".bootcde".*--force/);
    await flashBoard(rig.connection, { force: true });
    expect(await answers(rig)).toBe(board);
  });
});

test("the build refuses a bundle that would fit in Storage but not in the heap", () => {
  const check = (bytes) => checkSize("esp32", variablesNeeded(bytes, Esp32Memory), Esp32Memory.variables, "variables");
  expect(() => check(readBundle("esp32").length)).not.toThrow();
  expect(() => check(20_000)).toThrow(/variables, over its budget of 2250/);
});
