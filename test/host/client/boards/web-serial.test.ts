import { expect, test } from "vitest";
import { sleep } from "../../../../host/client/boards/connection.ts";
import { openBoard, PADS, runPlan, webSerialTransport } from "../../../../host/client/index.ts";
import { MILLISECOND } from "../../../../host/virtual/clock.ts";
import { createRig } from "../../../../host/virtual/rig.ts";
import { busyPlan, statesOf } from "../../../rig.ts";
import { fakeSerialPort, farEnd } from "../../web/fake-serial.ts";

function wired({ reopenMs = 20, ...options } = {}) {
  const rig = createRig(options);
  const far = farEnd(rig, (bytes) => port.receive(bytes), { reopen: () => sleep(rig.simulation, reopenMs) });
  const port = fakeSerialPort(far);
  const open = () => openBoard({ ...rig.connection, transport: webSerialTransport(port) });
  const gameRead = (plan) => Buffer.from(rig.console.statesRead()).includes(statesOf(plan));
  return { rig, far, port, open, gameRead };
}

test("a run reopens the port at the fast rate and back, and survives framing errors", async () => {
  const { rig, far, port, open, gameRead } = wired();
  const board = await open();
  for (const ms of [900, 2100, 3300]) rig.clock.after(ms * MILLISECOND, port.framingError);
  const plan = busyPlan(300);
  expect((await runPlan(plan, board)).verdict).toBe("match");
  expect(gameRead(plan)).toBe(true);
  expect(far.rates).toEqual([115200, 921600, 115200]);
  await board.close();
  expect(far.isOpen()).toBe(false);
});

test("a reopening so slow that the board gives up the rate still ends in a match", async () => {
  const { open, gameRead } = wired({ reopenMs: 1500 });
  const plan = busyPlan(100);
  expect((await runPlan(plan, await open())).verdict).toBe("match");
  expect(gameRead(plan)).toBe(true);
});

test("an ESP32 that restarts when its port opens is opened only once", async () => {
  const { far, open } = wired({ board: "esp32", paced: { autoReset: { bootMs: 2500 } } });
  const { problems } = await runPlan(busyPlan(30), await open());
  expect(problems).toEqual([]);
  expect(far.rates).toEqual([115200]);
});

test("a port that is open elsewhere is refused with the likely causes", async () => {
  const { open } = wired();
  await open();
  await expect(open()).rejects.toThrow("another tab or program has it open");
});

test.each(["pico", "2wicc", "esp32", "espruino-pico"])("a pulled cable leaves the %s board neutral", async (name) => {
  const { rig, port, open } = wired({ board: name });
  const board = await open();
  const pad = (await runPlan(busyPlan(1), board)).trace.pad;
  rig.clock.after(4000 * MILLISECOND, port.unplug);
  const { problems } = await runPlan(busyPlan(20_000), board);
  expect(problems.map(({ kind }) => kind)).toContain("board-lost");
  const log = rig.esp32?.controller.log ?? rig.espruinoPico?.computer.log;
  const { neutralState, stateBytes } = PADS[pad];
  const held = () => [...(log?.latest ?? rig.console.statesRead().slice(-stateBytes))];
  expect(held()).not.toEqual([...neutralState]);
  // A 2wiCC plays out its queue.
  rig.simulation.runFor(name === "2wicc" ? 18_000 : 8500);
  expect(held()).toEqual([...neutralState]);
  await board.close();
});
