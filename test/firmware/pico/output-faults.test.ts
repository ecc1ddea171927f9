// Faults put into the chip itself, behind the firmware's back: a trace that echoed the plan would pass them all.

import { expect, it } from "vitest";
import { busyPlan, picoRig, statesOf } from "../../support/rig.ts";

const [IN_CONTROL, IN_BUFFER] = [0x88, 0x180];
const FRAME = 25;

/** Acts on USB's memory just after the frame is armed. `last` is the report before it. */
const onceArmed = (change) => (rig) => {
  const { circuit } = rig.pico;
  const last = circuit.chip.usbDPRAM.slice(IN_BUFFER, IN_BUFFER + 8);
  circuit.onArm = () => {
    circuit.onArm = undefined;
    rig.after(0.0001, () => change(circuit.chip.usbDPRAM, last));
  };
};

function withholdPolls(rig) {
  const { circuit } = rig.pico;
  rig.after(14, () => {
    circuit.in = () => "nak";
  });
  rig.after(34, () => delete circuit.in);
}

function maskInterrupts(rig) {
  const { core } = rig.pico.circuit.chip;
  const enabled = core.enabledInterrupts;
  rig.after(15, () => {
    core.enabledInterrupts = 0;
  });
  rig.after(28.5, () => {
    core.enabledInterrupts = enabled;
  });
}

it.each([
  ["dropped", "dropped", withholdPolls],
  ["repeated", "wrong", onceArmed((memory, last) => memory.set(last, IN_BUFFER))],
  ["torn", "wrong", onceArmed((memory, last) => memory.set(last.subarray(4), IN_BUFFER + 4))],
  ["late", "late", maskInterrupts],
  [
    "sent with the wrong DATA toggle",
    "toggle",
    onceArmed((memory) => memory.set([memory[IN_CONTROL + 1] ^ 0x20], IN_CONTROL + 1)),
  ],
])("gives a mismatch at a frame that is %s", async (_, kind, inject) => {
  const rig = await picoRig();
  const plan = busyPlan(60);
  rig.onFrame(FRAME - 1, () => inject(rig));
  const { verdict, problems } = await rig.run(plan);
  expect(verdict).toBe("mismatch");
  expect(problems[0].frame).toEqual(FRAME);
  expect(rig.gameRead(statesOf(plan)), "the game read the plan").toBe(false);
  expect(problems.map((problem) => problem.kind)).toContain(kind);
});
