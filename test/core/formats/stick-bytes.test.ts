import { expect, test, vi } from "vitest";
import { horiPad } from "../../../core/consoles/switch/pads/hori.ts";
import { writeScript } from "../../../core/formats/write.ts";
import { planThroughProfile, stickProfile } from "../../../core/games/odyssey/library.ts";
import { openBoard } from "../../../host/client/boards/open.ts";
import { encodePlan } from "../../../host/client/encode-plan.ts";
import { runPlan } from "../../../host/client/index.ts";
import { readTrace } from "../../../host/node/traces.ts";
import { createRig } from "../../../host/virtual/rig.ts";
import { framestick, scratchFile } from "../../support/cli.ts";
import { hex } from "../../support/playback.ts";
import { planOf } from "./helpers.ts";

const CORNERS = "{A} (255 0 255 255) 10\n{A} (250 5 250 250) 2\n{} (255 64 128 128) 5\n{} (128 128 128 128) 2\n";
const STATES = "040008ff00ffff".repeat(10) + "040008fa05fafa".repeat(2) + "000008ff408080".repeat(5);
const digits = (states) => Buffer.from(states).toString("hex");

test("every pair of bytes comes back from a plan, and reaches the pad under any 8-bit profile", async () => {
  const pairs = Array.from({ length: 65536 }, (_, at) => [at >> 8, at & 255, 255 - (at & 255), at >> 8]);
  const text = pairs.map((bytes) => `{} (${bytes.join(" ")}) 1\n`).join("");
  const plan = await planOf((await writeScript(await planOf(text), "plan")).data);
  const { data, losses } = await writeScript(plan, "swicc");
  expect(data === text).toBe(true);
  expect(losses).toEqual([]);
  for (const name of ["8-bit", "8-bit-127", "8-bit-128"]) {
    const profile = stickProfile(name);
    const states = encodePlan(plan, horiPad, profile);
    expect(hex(states.filter((_, at) => at % 7 >= 3)) === hex(Uint8Array.from(pairs.flat()))).toBe(true);
    const predicted = planThroughProfile(plan, profile).frames.leftStick;
    expect(predicted.join() === horiPad.decode(states, profile).leftStick.join()).toBe(true);
  }
});

test.each(["pico", "swicc"])("the console reads the bytes as written from a %s", async (name) => {
  const rig = createRig({ board: name });
  const { problems } = await runPlan(await planOf(CORNERS), await openBoard(rig.connection));
  expect(problems).toEqual([]);
  expect(digits(rig.console.statesRead())).toContain(STATES);
});

test("a stored plan keeps them", async () => {
  const script = scratchFile("corners.txt", CORNERS);
  vi.stubEnv("FRAMESTICK_VIRTUAL_FLASH", `${script}.flash`);
  expect(framestick("upload", script).status).toBe(0);
  expect(framestick("play", "--trace", `${script}.trace`).status).toBe(0);
  expect(digits(horiPad.statesOfReports((await readTrace(`${script}.trace`)).outputs.reports))).toContain(STATES);
});

test("bytes can be held, and give way to a game value", async () => {
  const plan = await planOf("framestick 1\nhold stick bytes (255, 255)\n1\n1 stick 0\n1 camera bytes (0, 0)\n");
  plan.frames.rightStick.set([0, 32767], 4);
  expect(digits(encodePlan(plan, horiPad))).toBe("000008ffff8080000008ff808080000008ffff8000");
});

test("a format without bytes names the frames that it changes", async () => {
  const { losses } = await writeScript(await planOf("(255 128) 2\n(255 255) 1"), "nx-tas");
  expect(losses).toEqual([expect.stringMatching(/no stick bytes.*: frame 2\./)]);
});

test("optimize leaves them as they are", () => {
  const { stdout } = framestick("optimize", scratchFile("corners.txt", CORNERS));
  expect(stdout).toContain(" 255 255) ");
});
