import { expect } from "vitest";
import { horiPad } from "../../../../../core/consoles/switch/pads/hori.ts";
import { busyPlan, statesOf } from "../../../../support/rig.ts";

/** Follows one long packet in three with a ring's worth of noise, timed to land while the board works on it. */
export async function expectUploadToOutliveOverwrites(rig) {
  const send = rig.wire.toBoard.send.bind(rig.wire.toBoard);
  let [packets, noises] = [0, 0];
  rig.wire.toBoard.send = (bytes) => {
    send(bytes);
    if (bytes.length > 3000 && packets++ % 3 === 0) rig.after(62 + 3 * noises++, () => send(Buffer.alloc(8192, "A")));
  };
  await rig.board.storage.save("plan", horiPad, statesOf(busyPlan(6000)));
  expect(noises).toBeGreaterThan(3);
  expect((await rig.board.storage.list()).plans).toHaveLength(1);
}
