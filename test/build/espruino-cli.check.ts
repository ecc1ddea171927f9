// The Espruino CLI comes from the npm registry, so `npm test` leaves this out.

import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { scratchFile } from "../support/cli.ts";
import { plainBoard, REGISTER } from "./plain-board.ts";

/** Uploads a bundle to a virtual board whose console is on a loopback socket. */
async function upload(alter = (text) => text) {
  const { usb, simulation, chip } = plainBoard();
  const server = createServer((socket) => {
    usb.onOpenChange(true);
    usb.toHost.onData = (bytes) => socket.writable && socket.write(bytes);
    socket.on("error", () => {});
    socket.on("data", (bytes) => {
      usb.toBoard.send(Buffer.from(alter(bytes.toString("latin1")), "latin1"));
      simulation.runFor(2000);
    });
  });
  onTestFinished(() => void server.close());
  await once(server.listen(0, "127.0.0.1"), "listening");
  const bundle = scratchFile("bundle.js", `poke32(${REGISTER},7)/*${"1".repeat(3000)}*/`);
  const command = ["run", "--silent", "upload:ram", "--", `tcp://127.0.0.1:${server.address().port}`, bundle];
  const result = await promisify(execFile)("npm", command).catch((error) => error);
  return { ...result, started: chip.writes.map(({ value }) => value) };
}

test("the Espruino CLI uploads a bundle, which starts", async () => {
  expect(await upload()).toMatchObject({ stdout: expect.stringContaining("its CRC holds"), started: [7] });
});

test("a damaged upload fails, and does not start", async () => {
  expect(await upload((text) => text.replace("MTEx", "MTEy"))).toMatchObject({ code: 1, started: [] });
});
