import { describe, expect, test } from "vitest";
import { proPad } from "../../core/consoles/switch/pads/pro.ts";
import { WATCHDOG_TIMEOUT } from "../../host/virtual/pico/watchdog.ts";
import { HANGS } from "../firmware/pico/hangs.ts";
import { busyPlan, picoRig } from "../support/rig.ts";
import { images } from "./boards.ts";
import { RealEspruino } from "./real-espruino.ts";

describe.skipIf(!images)("on real Espruino,", { timeout: 600_000 }, () => {
  test("the watchdog ends an endless loop in mid-run, and the same pad comes back neutral", async () => {
    const rig = await picoRig({ pico: { interpreter: (circuit, flash) => new RealEspruino(circuit, flash, images) } });
    const { uncaught } = rig.pico.interpreter;
    rig.onFrame(20, () => HANGS["the interpreter is in an endless loop"](rig));
    expect((await rig.run(busyPlan(600), { pad: proPad })).verdict).toBe("mismatch");
    rig.simulation.runFor(5000);
    expect(uncaught).toEqual([WATCHDOG_TIMEOUT]);
    expect(rig.staysNeutral()).toBe(true);
    await rig.reopen();
    expect(await rig.board.status()).toMatchObject({ pad: "pro", console: "ready", playing: false });
  });
});
