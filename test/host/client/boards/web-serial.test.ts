import { describe, expect, test } from "vitest";
import { sleep } from "../../../../host/client/boards/connection.ts";
import { openBoard, PADS, runPlan, webSerialTransport } from "../../../../host/client/index.ts";
import { MILLISECOND } from "../../../../host/virtual/clock.ts";
import { createRig } from "../../../../host/virtual/rig.ts";
import { busyPlan, statesOf } from "../../../support/rig.ts";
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

test("a cable that is pulled while the port is closed for a change of rate is noticed", async () => {
  const { far, port, open } = wired();
  const board = await open();
  const { close } = far;
  far.close = () => close().then(port.unplug);
  await expect(runPlan(busyPlan(10), board)).rejects.toThrow("was unplugged");
});

describe.each(["pico", "2wicc", "esp32", "espruino-pico"])("the %s board lets go", (name) => {
  // With only its cable pulled, a 2wiCC plays out its queue.
  test.each([
    ["after its cable is pulled", false, name === "2wicc" ? 18_000 : 8500],
    ["at once, if a closing page got its last word out", true, 500],
  ])("%s", async (_, hasLastWord, withinMs) => {
    const { rig, far, port, open } = wired({ board: name });
    const board = await open();
    const { neutralState, stateBytes } = PADS[board.pads[0]];
    const log = rig.esp32?.controller.log ?? rig.espruinoPico?.computer.log;
    const held = () => [...(log?.latest ?? rig.console.statesRead().slice(-stateBytes))];
    const onProgress = ({ phase, done }) => phase === "play" && done > 0 && port.unplug();
    const { problems } = await runPlan(busyPlan(2000), board, { onProgress });
    expect(problems.map(({ kind }) => kind)).toContain("board-lost");
    expect(held()).not.toEqual([...neutralState]);
    if (hasLastWord) far.write(Buffer.from(board.stopCommand, "latin1"));
    rig.simulation.runFor(withinMs);
    expect(held()).toEqual([...neutralState]);
  });
});
