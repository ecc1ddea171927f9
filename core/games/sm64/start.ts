// A starting state in words, such as `walking at (0, 200, -50) speed 31.5 yaw 0x4000`, and the scene that it makes.

import { ADVICE } from "../../advice.ts";
import { FramestickError } from "../../errors.ts";
import type { Words } from "../../plan/words.ts";
import { decimal, point } from "../../wording.ts";
import { SM64_ACTIONS } from "./mario/action.ts";
import type { Sm64Plan, Sm64PlanStart } from "./plan.ts";
import { FULL_HEALTH, type Sm64Scene, type Sm64Start } from "./scene.ts";

const HEX = /^0x[\da-f]{1,4}$/;

/** Memory viewers show angles and health in hex. */
function takeHex(words: Words): number | undefined {
  const word = words.peek() ?? "";
  return HEX.test(word) && words.take(word) ? Number(word) : undefined;
}

/** In the game's units, signed, unsigned or hex, or else followed by `degrees`. Gives 0 to 65535. */
export function readYaw(words: Words): number {
  const angle = takeHex(words) ?? words.number("a yaw", -65536, 65536);
  if (words.take("degrees")) return Math.round((angle * 65536) / 360) & 0xffff;
  if (!Number.isInteger(angle)) words.fail('a yaw is a whole number, 65536 to a turn, or is followed by "degrees"', 1);
  return angle & 0xffff;
}

function readPosition(words: Words): number[] {
  words.oneOf(["("]);
  return [..."xyz"].map((axis) => {
    const value = words.number(axis);
    words.oneOf([axis === "z" ? ")" : ","]);
    return value;
  });
}

const PARTS: Record<string, (words: Words) => Partial<Sm64PlanStart>> = {
  at: (words) => ({ pos: readPosition(words) }),
  speed: (words) => ({ forwardVel: words.number("a speed") }),
  "vertical-speed": (words) => ({ velY: words.number("a speed") }),
  yaw: (words) => ({ faceYaw: readYaw(words) }),
  health: (words) => ({ health: takeHex(words) ?? words.integer("health, 256 to a wedge", 0, FULL_HEALTH) }),
  "camera-yaw": (words) => ({ cameraYaw: readYaw(words) }),
};

/** `scene`, or an action, or neither; then any of the parts. */
export function startSm64At(plan: Sm64Plan, frame: number, words: Words): Sm64Plan {
  const start: Sm64PlanStart = { frame };
  const action = words.takeAny(SM64_ACTIONS);
  // The scene's speeds belong to its own action.
  if (action) Object.assign(start, { action, forwardVel: 0, velY: 0 });
  else if (!words.take("scene") && !Object.hasOwn(PARTS, words.peek() ?? ""))
    words.expected(`an action such as idle or walking, "scene", or one of ${Object.keys(PARTS).join(", ")}`);
  for (const given = new Set<string>(); words.peek() !== undefined; ) {
    const name = words.oneOf(Object.keys(PARTS));
    if (given.has(name)) words.fail(`"${name}" is given twice`, 1);
    given.add(name);
    Object.assign(start, PARTS[name](words));
  }
  return { ...plan, start };
}

/** A scene's yaws count from the whole script's frame 0. */
function withoutFirstYaws(scene: Sm64Scene, count = 0): Sm64Scene {
  const { cameraYaw, cameraFile: file } = scene;
  if (count === 0 || !Array.isArray(cameraYaw)) return scene;
  const cameraFile = file && {
    ...file,
    frameZero: (file.frameZero ?? 0) + count,
    spans: file.spans.map(([first, last]): [number, number] => [Math.max(0, first - count), last - count]),
  };
  return { ...scene, cameraYaw: cameraYaw.slice(Math.min(count, cameraYaw.length - 1)), cameraFile };
}

/** The scene, with the plan's own start in it. Its camera yaws still count from frame 0. */
export function startedScene(
  { start, scriptRange }: Pick<Sm64Plan, "start" | "scriptRange">,
  given: Sm64Scene,
): Sm64Scene {
  const scene = withoutFirstYaws(given, scriptRange?.[0]);
  // A level's file may give none.
  if (!scene.start && !start?.pos)
    throw new FramestickError(`No script.c beside the level gives a start in this area. ${ADVICE.givePosition}`);
  if (!start) return scene;
  const { frame, cameraYaw, ...mario } = start;
  const camera = cameraYaw !== undefined && { cameraYaw, cameraFile: undefined };
  return { ...scene, start: { ...scene.start, ...mario }, ...camera };
}

export function startText({ action, pos, forwardVel = 0, faceYaw = 0 }: Sm64Start): string {
  return `${action ?? "idle"} at ${point(pos)}, speed ${decimal(forwardVel)}, yaw ${faceYaw & 0xffff}`;
}
