// Bus events that are over, or follow one another, before the firmware gets to them.

import { expect, it } from "vitest";
import { createRig } from "../../../host/virtual/rig.ts";
import { busyPlan, picoRig } from "../../support/rig.ts";

const [USB, SIE_STATUS, EP_ABORT_DONE, EP_STALL_ARM, INTS] = [0x50110000, 0x50, 0x64, 0x68, 0x98];
const SUSPENDED = 0x10;

const usbRegister = (rig, offset) => rig.pico.circuit.chip.readUint32(USB + offset);

it("ends a run at a suspend that is over before the handler runs, and plays the next", async () => {
  const rig = await picoRig();
  rig.onFrame(20, () => {
    rig.console.suspend();
    rig.console.resume();
  });
  const { verdict, problems } = await rig.run(busyPlan(60));
  expect(verdict).toBe("mismatch");
  expect(problems.map(({ kind }) => kind)).toContain("suspended");
  expect(usbRegister(rig, INTS)).toBe(0);
  expect(rig.staysNeutral()).toBe(true);
  expect((await rig.run(busyPlan(10))).verdict).toBe("match");
  expect(rig.complaints()).toEqual([]);
});

it("enumerates after the suspend that the host's wait before its first reset causes", () => {
  const rig = createRig();
  const { circuit } = rig.pico;
  const suspendedAtResets = [];
  const busReset = circuit.busReset.bind(circuit);
  circuit.busReset = () => {
    suspendedAtResets.push(usbRegister(rig, SIE_STATUS) & SUSPENDED);
    busReset();
  };
  rig.pico.cutPower();
  rig.pico.restorePower();
  rig.simulation.runFor(2000);
  expect(suspendedAtResets[0]).toBe(SUSPENDED);
  expect(rig.console.state).toBe("ready");
  expect(rig.console.errors).toEqual([]);
});

it.each([
  ["suspended", ["suspend"]],
  ["ready", ["suspend", "resume"]],
  ["suspended", ["suspend", "resume", "suspend"]],
  ["ready", ["suspend", "busReset"]],
])("reports the console as %s after %j at one instant", async (state, events) => {
  const rig = await picoRig();
  for (const event of events) rig.console[event]();
  rig.simulation.runFor(1000);
  expect((await rig.board.status()).console).toBe(state);
  expect(rig.complaints()).toEqual([]);
});

it("leaves no finished abort latched, for the next one to trust", () => {
  expect(usbRegister(createRig(), EP_ABORT_DONE)).toBe(0);
});

it("does not stall a request in place of the one before it", () => {
  const rig = createRig();
  const { circuit } = rig.pico;
  const { chip } = circuit;
  const address = usbRegister(rig, 0);
  const getDescriptor = (type) => circuit.setup(address, Uint8Array.of(0x80, 6, 0, type, 0, 0, 8, 0));
  const readUint16 = chip.readUint16.bind(chip);
  // The host gives up on the device qualifier just as the firmware has read that request's last field.
  chip.readUint16 = (at) => {
    const value = readUint16(at);
    if (at === 0x50100006) {
      chip.readUint16 = readUint16;
      getDescriptor(1);
    }
    return value;
  };
  getDescriptor(6);
  rig.simulation.runFor(50);
  expect(usbRegister(rig, EP_STALL_ARM)).toBe(0);
  expect(circuit.in(address, 0).data).toHaveLength(8);
});
