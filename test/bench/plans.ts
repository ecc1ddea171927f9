import { readdirSync } from "node:fs";
import { join } from "node:path";
import { SwitchButton } from "../../core/consoles/switch/buttons.ts";
import { odysseyPlan } from "../../core/games/odyssey/plan.ts";
import { neutralSwitchFrames, STICK_MAX } from "../../core/plan/frames.ts";
import { seededRandom } from "../../core/random.ts";
import { readScript } from "../../host/node/scripts.ts";

export const HOUR = 216_000;

const SCRIPTS_FOLDER = process.env.FRAMESTICK_SCRIPTS;

const tiltAt = (radians, radius = 1) => [Math.cos(radians), Math.sin(radians)].map((part) => part * radius * STICK_MAX);

/**
 * Moves as a TAS has them: held, steered or spun sticks, with taps and holds over them, and waits between. They are
 * about as dense as real scripts, which compress to half a byte a frame or less.
 */
function generatedFrames(length) {
  const random = seededRandom(1);
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  const { a, b, x, y, zl } = SwitchButton;
  const frames = neutralSwitchFrames(length + 120);
  for (let frame = 0; frame < length; ) {
    const move = pick(["wait", "wait", "hold", "hold", "hold", "hold", "hold", "steer", "spin"]);
    const count = move === "spin" ? 12 : 1 + Math.floor((move === "steer" ? 40 : 120) * random() ** 2);
    const turn = { steer: 0.2 * random() - 0.1, spin: Math.PI / 2 }[move] ?? 0;
    const [angle, buttons, held] = [2 * Math.PI * random(), pick([0, a, b, x, y, zl, zl | y]), pick([1, 2, count])];
    const camera = random() < 0.1 ? tiltAt(2 * Math.PI * random()) : [0, 0];
    for (let step = 0; step < count; step++, frame++) {
      if (step < held) frames.buttons[frame] = buttons;
      if (move !== "wait") frames.leftStick.set(tiltAt(angle + turn * step), 2 * frame);
      frames.rightStick.set(camera, 2 * frame);
    }
  }
  return frames;
}

let realFrames: Promise<unknown[]> | undefined;

function realScripts() {
  realFrames ??= Promise.all(
    readdirSync(SCRIPTS_FOLDER)
      .filter((name) => name.endsWith(".txt"))
      .sort()
      .map(async (name) => (await readScript(join(SCRIPTS_FOLDER, name), { shakeKeys: "buttons" })).plan.frames),
  );
  return realFrames;
}

export async function scriptsInWords() {
  if (!SCRIPTS_FOLDER) return "generated from a seed; FRAMESTICK_SCRIPTS names a folder of real nx-TAS scripts";
  const scripts = await realScripts();
  const frames = scripts.reduce((sum, { length }) => sum + length, 0);
  return `${scripts.length} real nx-TAS scripts of ${frames} frames in all, end to end and repeated as needed`;
}

/** The real scripts end to end, or else generated ones. */
export async function scriptPlan(length) {
  const parts = SCRIPTS_FOLDER ? await realScripts() : [generatedFrames(length)];
  const frames = neutralSwitchFrames(length);
  for (let index = 0, filled = 0; filled < length; index++) {
    const part = parts[index % parts.length];
    const count = Math.min(part.length, length - filled);
    frames.buttons.set(part.buttons.subarray(0, count), filled);
    for (const stick of ["leftStick", "rightStick"]) frames[stick].set(part[stick].subarray(0, 2 * count), 2 * filled);
    filled += count;
  }
  return odysseyPlan(frames);
}

/** The scripts without the stick clicks and d-pad, for which an ESP32 has too few pins. */
export async function fewButtonsPlan(length) {
  const { frames } = await scriptPlan(length);
  return odysseyPlan({ ...frames, buttons: frames.buttons.map((buttons) => buttons & (SwitchButton.plus - 1)) });
}

/** The left stick turns by a random step on every frame. Wide steps give a spin or a near miss all the time. */
export function wanderingPlan(length, leastStep = -1, mostStep = 1) {
  const random = seededRandom(2);
  const frames = neutralSwitchFrames(length);
  for (let frame = 0, angle = 0; frame < length; frame++, angle += leastStep + (mostStep - leastStep) * random())
    frames.leftStick.set(tiltAt(angle), 2 * frame);
  return odysseyPlan(frames);
}

/** Random buttons and sticks on every frame, with random motion if asked. It does not compress. */
export function noisePlan(length, withMotion = false) {
  const random = seededRandom(3);
  const frames = neutralSwitchFrames(length);
  const noise = (values, most) => values.map(() => (2 * random() - 1) * most);
  return odysseyPlan({
    length,
    buttons: frames.buttons.map(() => 1 + 1023 * random()),
    leftStick: noise(frames.leftStick, 23000),
    rightStick: noise(frames.rightStick, 23000),
    motion: withMotion ? noise(new Int16Array(6 * length), 8000) : undefined,
  });
}
