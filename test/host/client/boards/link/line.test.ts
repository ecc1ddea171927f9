import { expect, it } from "vitest";
import { horiPad } from "../../../../../core/consoles/switch/pads/hori.ts";
import { openBoard } from "../../../../../host/client/boards/open.ts";
import { resultText } from "../../../../../host/index.ts";
import { blankPicoImage } from "../../../../../host/virtual/pico/flashed-image.ts";
import { createRig } from "../../../../../host/virtual/rig.ts";
import { virtualConnection } from "../../../../../host/virtual/transport.ts";
import { planOf } from "../../../../support/plans.ts";
import { busyPlan, picoRig, statesOf } from "../../../../support/rig.ts";
import { expectUploadToOutliveOverwrites } from "./overwrites.ts";

/** Damages one burst in twenty above that rate, so that short packets often pass and long ones do not. */
function limitAdapter({ wire }, fastestBaud) {
  let bursts = 0;
  wire.toBoard.corrupt = wire.toHost.corrupt = (bytes, baudRate) =>
    baudRate > 1.03 * fastestBaud && ++bursts % 20 === 0 ? bytes.map((byte) => byte ^ 0x10) : bytes;
}

it.each([460800, 115200])("falls back to %i baud on an adapter that carries no more, and streams", async (baudRate) => {
  const rig = await picoRig();
  limitAdapter(rig, baudRate);
  const plan = busyPlan(5000);
  const { verdict, upload } = await rig.run(plan);
  expect(verdict).toBe("match");
  expect((await rig.board.status()).baudRate).toEqual(baudRate);
  expect(rig.gameRead(statesOf(plan)), "the game read the plan").toBe(true);
  expect(upload.frames).toBeLessThan(5000);
});

it("falls back in the middle of a run without losing a frame or an event", async () => {
  const rig = await picoRig();
  rig.onFrame(300, () => limitAdapter(rig, 115200));
  expect((await rig.run(busyPlan(5000))).verdict).toBe("match");
});

it("does not act on a request that noise overwrites after its CRC was checked", async () => {
  await expectUploadToOutliveOverwrites(await picoRig());
});

it("skips a rate that the adapter refuses to be set to", async () => {
  const rig = await picoRig();
  const setRate = rig.wire.setHostBaudRate.bind(rig.wire);
  rig.wire.setHostBaudRate = (rate) => {
    if (rate > 460800) throw new Error("Invalid argument");
    setRate(rate);
  };
  expect((await rig.run(busyPlan(50))).verdict).toBe("match");
  expect((await rig.board.status()).baudRate).toBe(460800);
});

it("is found by a new host straight after one was killed at the fast rate, and lets it play", async () => {
  const rig = await picoRig();
  rig.onFrame(30, () => rig.board.close());
  expect((await rig.run(busyPlan(2000))).trace.faults).toMatchObject([{ kind: "board-lost" }]);
  await rig.reopen();
  expect((await rig.run(busyPlan(20))).verdict).toBe("match");
});

it("tells of the lost link when it comes back after the board has let go", async () => {
  const rig = await picoRig();
  rig.onFrame(30, () => [rig.cutSerial(), rig.after(9000, () => rig.cutSerial(false))]);
  const { trace } = await rig.board.play(horiPad, statesOf(busyPlan(2000)));
  expect(trace.faults).toMatchObject([{ kind: "link-lost" }]);
});

it("takes another connection number after a power cut, so that an old calibration is not trusted too far", async () => {
  const rig = await picoRig();
  const before = await rig.board.status();
  rig.pico.cutPower();
  rig.pico.restorePower();
  rig.simulation.runFor(3000);
  expect((await rig.board.status()).connectionId).not.toBe(before.connectionId);
});

it.each([
  [/TX and RX are not swapped/, ({ wire }) => Object.assign(wire.toBoard, { cut: true })],
  [
    /only with noise: the baud rate is wrong/,
    ({ wire }) => Object.assign(wire.toHost, { corrupt: (bytes) => bytes.map((byte) => byte >> 1) }),
  ],
  [
    /wired to each other/,
    ({ wire }) => Object.assign(wire.toBoard, { onData: (bytes) => wire.toHost.onData?.(bytes) }),
  ],
])("says %s", async (message, miswire) => {
  const rig = createRig();
  miswire(rig);
  await expect(openBoard(rig.connection)).rejects.toThrow(message);
});

it("tells a plain Espruino from a flashed one", async () => {
  const rig = createRig({ pico: { flash: blankPicoImage() } });
  await expect(openBoard(virtualConnection(rig.simulation, rig.pico.usbWire))).rejects.toThrow(
    /no Framestick firmware/,
  );
});

it("claims nothing of the frames after the cable was pulled, which the board may well have played", async () => {
  const rig = await picoRig();
  const plan = await planOf("200 a", "pattern rotate", "expect spin");
  rig.onFrame(60, () => rig.cutSerial());
  const result = await rig.run(plan);
  expect(rig.gameRead(statesOf(plan))).toBe(true);
  expect(result.verdict).toBe("mismatch");
  expect(result.problems.map(({ kind }) => kind)).toEqual(["board-lost"]);
  expect(resultText(result, "plan")).not.toMatch(/never reached|is lost/);
});
