// `toward YAW [degrees] [magnitude M]`: the input that steers by world direction.

import { ADVICE } from "../../advice.ts";
import { FramestickError } from "../../errors.ts";
import type { N64Frames } from "../../plan/frames.ts";
import type { Words } from "../../plan/words.ts";
import type { Steering } from "../game.ts";
import { cameraOf, cameraText, cameraYawsOf, missingYawText, yawOn } from "./camera.ts";
import type { Sm64Plan } from "./plan.ts";
import type { Sm64Scene } from "./scene.ts";
import { readYaw, startedScene } from "./start.ts";
import { FULL_MAGNITUDE, stickToward } from "./sticks.ts";

/** An aim holds its yaw in the low 16 bits, and above them its magnitude in these parts of a unit. */
const PARTS = 1000;
const yawOfAim = (aim: number): number => aim & 0xffff;
const magnitudeOfAim = (aim: number): number => (aim >>> 16) / PARTS;

function readAim(words: Words): number {
  const yaw = readYaw(words);
  if (words.peek() === "radius") words.fail(`"toward" takes a magnitude, from 0 to ${FULL_MAGNITUDE}, not a radius`);
  const magnitude = words.take("magnitude") ? words.number("a magnitude", 1 / PARTS, FULL_MAGNITUDE) : FULL_MAGNITUDE;
  return (Math.round(magnitude * PARTS) << 16) | yaw;
}

function spellAim(aim: number): string {
  const magnitude = magnitudeOfAim(aim);
  return `${yawOfAim(aim)}${magnitude < FULL_MAGNITUDE ? ` magnitude ${magnitude}` : ""}`;
}

function required(scene: Sm64Scene | undefined): Sm64Scene {
  if (scene) return scene;
  throw new FramestickError(
    `the plan steers by world direction, and has no scene to give the camera's yaw. ${ADVICE.giveScene}`,
  );
}

/** The plan's frames with the nearest stick for each aim, under the scene's camera. */
export function withSticks(plan: Pick<Sm64Plan, "frames" | "start">, given: Sm64Scene): N64Frames {
  const { length, buttons, aims } = plan.frames;
  if (!aims) return plan.frames;
  const scene = startedScene(plan, given);
  const yaws = cameraYawsOf(scene);
  const stick = plan.frames.stick.slice();
  for (let frame = 0; frame < length; frame++) {
    const aim = aims[frame];
    if (aim === 0) continue;
    const cameraYaw = yawOn(yaws, frame);
    if (Number.isNaN(cameraYaw) && frame >= (plan.start?.frame ?? 0))
      throw new FramestickError(
        `the plan steers by world direction on frame ${frame}, but ${missingYawText(scene.cameraFile, frame)}`,
      );
    const { x, y } = stickToward(yawOfAim(aim), cameraYaw, magnitudeOfAim(aim));
    stick[2 * frame] = x;
    stick[2 * frame + 1] = y;
  }
  return { length, buttons, stick };
}

export const SM64_STEERING: Steering<Sm64Plan, { scene?: Sm64Scene }> = {
  word: "toward",
  read: readAim,
  spell: spellAim,
  resolve: (plan, { scene }) => withSticks(plan, required(scene)),
  cameraText: ({ frames }, { scene }) => cameraText(cameraOf(required(scene), frames.length - 1)),
};
