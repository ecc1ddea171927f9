import { expect, it, vi } from "vitest";
import { proPad } from "../../../core/consoles/switch/pads/pro.ts";
import { busyPlan, picoRig } from "../../support/rig.ts";

it("plays nothing when the board restarts as another pad just before the run is prepared", async () => {
  const rig = await picoRig();
  const { link } = rig.board;
  const request = link.request.bind(link);
  vi.spyOn(link, "request").mockImplementation((command, ...rest) => {
    if (command === "prepare") {
      rig.pico.cutPower();
      rig.pico.restorePower();
    }
    return request(command, ...rest);
  });
  await expect(rig.run(busyPlan(60), { pad: proPad })).rejects.toThrow(/restarted as the hori pad/);
  expect(rig.console.framesRead().buttons.some(Boolean)).toBe(false);
});
