import { expect, it } from "vitest";
import { proPad } from "../../../core/consoles/switch/pads/pro.ts";
import {
  applySample,
  FAINTEST_LEVEL,
  formOf,
  RUMBLE_FORMS,
  silentMotor,
} from "../../../core/consoles/switch/pads/rumble-codes.ts";
import { seededRandom } from "../../../core/random.ts";
import { rumbleEvents } from "../../../core/verify/rumble/events.ts";
import { Field, RUMBLE_LEVELS, STATE } from "../../../firmware/pico/memory-map.ts";
import { Irq, Nvic } from "../../../firmware/pico/registers.ts";
import { busyPlan, picoRig } from "../../support/rig.ts";
import { expectEveryReportKept, NOISY, poundsPlan, watchOutputs } from "../../support/rumble.ts";

const PRO = { pad: proPad };

it("keeps every output report in every form, on time, through uploads, collections and requests", async () => {
  const rig = await picoRig({ console: { ...NOISY, strayRumble: 600 }, pico: { collectEveryMs: 100 } });
  const sent = watchOutputs(rig);
  rig.onFrame(100, () => rig.console.sendSubcommand(0x30, 1));
  const { trace, verdict, timing } = await rig.run(busyPlan(1200), PRO);
  const words = expectEveryReportKept(trace, sent);
  expect(new Set(words.map(formOf)).size).toBe(RUMBLE_FORMS.length);
  expect(trace.rumble.reports.filter((id, at) => at % 12 === 0 && id === 0x01)).toHaveLength(1);
  expect(verdict).toBe("match");
  expect(timing.jitterUs).toBeLessThanOrEqual(3);
  expect(rig.complaints()).toEqual([]);
});

it("keeps the rumble of a request that comes as SET_REPORT", async () => {
  const rig = await picoRig({ console: { setReport: true } });
  rig.onFrame(5, () => rig.console.sendSubcommand(0x30, 1));
  const { rumble } = (await rig.run(busyPlan(20), PRO)).trace;
  expect(rumble.reports.filter((id, at) => at % 12 === 0 && id === 0x01)).toHaveLength(1);
});

it("has no rumble as the hori pad", async () => {
  const rig = await picoRig();
  expect((await rig.run(await poundsPlan(1))).trace.rumble).toBeUndefined();
});

it("follows the levels as the host does, and notices rumble that begins after silence", async () => {
  const rig = await picoRig({ console: { outputIntervalMs: 15 } });
  await rig.run(busyPlan(2), PRO);
  const { chip } = rig.pico.circuit;
  const arena = chip.readUint32(chip.readUint32(Nvic.VTOR) + 4 * (16 + Irq.USBCTRL)) & ~1;
  const random = seededRandom(1);
  const motors = [silentMotor(), silentMotor()];
  const isSilent = () => motors.flat().every(({ level }) => level < FAINTEST_LEVEL);
  const seen = [];
  let began = 0;
  rig.console.port.settings.game.words = () => {
    const levels = [0, 1, 2, 3].map((band) => chip.readUint32(arena + RUMBLE_LEVELS + 4 * band));
    expect(levels).toEqual(motors.flat().map(({ level }) => level));
    expect(chip.readUint32(arena + STATE + Field.rumbled)).toBe(began);
    seen.push(began);
    chip.writeUint32(arena + STATE + Field.rumbled, 0);
    const [wasSilent, quiets] = [isSilent(), random() < 0.3];
    began = 0;
    return motors.map((motor) => {
      const { mask, bits } = RUMBLE_FORMS[Math.floor(random() * RUMBLE_FORMS.length)];
      const word = quiets ? 0x40400100 : ((random() * 2 ** 32) & ~mask) | bits;
      for (const sample of formOf(word).samples) {
        applySample(motor, word, sample);
        if (wasSilent && !isSilent()) began = 1;
      }
      return word;
    });
  };
  rig.simulation.runFor(20_000);
  expect(seen.filter(Boolean).length).toBeGreaterThan(100);
});

it("saves the rumble of a run that its button began", async () => {
  const rig = await picoRig();
  const plan = await poundsPlan(2);
  await rig.board.storage.save("pounds", proPad, proPad.encode(plan.frames, proPad.defaultProfile));
  await rig.run(plan, PRO);
  rig.pico.holdButton(true);
  rig.simulation.runFor(100);
  rig.pico.holdButton(false);
  rig.simulation.runFor(12_000);
  const { trace } = await rig.board.storage.savedTrace();
  expect(rumbleEvents(trace).map(({ frame }) => Math.floor(frame / 100))).toEqual([0, 1]);
});
