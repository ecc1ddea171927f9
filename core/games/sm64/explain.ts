import type { N64Frames } from "../../plan/frames.ts";
import type { FrameDetail } from "./events.ts";
import type { Sm64PlanStart } from "./plan.ts";
import { Playback } from "./playback.ts";
import type { Sm64Scene } from "./scene.ts";
import { type Sm64State, stateOf } from "./simulate.ts";
import type { Sm64Stop } from "./world.ts";

export interface Sm64FrameExplanation {
  frame: number;
  /** `strength` is the square of the stick's share of full tilt. */
  input: { buttons: number; stick: [number, number]; strength: number; intendedYaw: number; cameraYaw: number };
  before: Sm64State;
  /** In the order that the game did them. */
  details: FrameDetail[];
  /** Absent if the simulation stopped partway through the frame. */
  after?: Sm64State;
  stop?: Sm64Stop;
}

/** The wall checks and steps of the frames asked for, in one pass. Frames before the start or after a stop are left out. */
export function explainSm64Frames(
  frames: N64Frames,
  scene: Sm64Scene,
  wanted: readonly number[],
  start?: Sm64PlanStart,
): Sm64FrameExplanation[] {
  const playback = new Playback({ frames, start }, scene);
  const { buttons, stick } = playback.frames;
  const { world } = playback;
  const { mario } = world;
  const remaining = new Set(wanted);
  const explanations: Sm64FrameExplanation[] = [];
  for (let frame = world.frame; frame < playback.end && remaining.size > 0 && !world.stop; frame++) {
    const before = remaining.delete(frame) && stateOf(mario);
    const details: FrameDetail[] = [];
    mario.probe.details = before ? details : undefined;
    const { cameraYaw } = world;
    const finished = playback.advance();
    if (!before) continue;
    const { strength, intendedYaw } = mario.pad;
    explanations.push({
      frame,
      input: {
        buttons: buttons[frame],
        stick: [stick[2 * frame], stick[2 * frame + 1]],
        strength,
        intendedYaw,
        cameraYaw,
      },
      before,
      details,
      after: finished ? stateOf(mario) : undefined,
      stop: world.stop,
    });
  }
  return explanations;
}
