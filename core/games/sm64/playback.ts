// A plan's frames played in a scene, by the plan's own frame numbers.

import type { N64Frames } from "../../plan/frames.ts";
import type { Sm64Plan } from "./plan.ts";
import type { Sm64Scene } from "./scene.ts";
import { startedScene } from "./start.ts";
import { withSticks } from "./steering.ts";
import { World } from "./world.ts";

export class Playback {
  readonly world: World;
  readonly frames: N64Frames;
  /** The frame after the last one to run. */
  readonly end: number;

  constructor(
    plan: Pick<Sm64Plan, "frames" | "start" | "heldButtons" | "scriptRange">,
    scene: Sm64Scene,
    last = Infinity,
  ) {
    const first = plan.start?.frame ?? 0;
    this.world = new World(startedScene(plan, scene), first);
    this.frames = withSticks(plan, scene);
    this.end = Math.min(last + 1, plan.frames.length);
    // A button that was already down is no new press.
    this.world.mario.pad.down = this.frames.buttons[first - 1] ?? plan.heldButtons ?? 0;
  }

  /** Runs the next frame. Returns false at the end, and where the world stops. */
  advance(): boolean {
    const { world } = this;
    const { frame, met: reason } = world;
    const { buttons, stick } = this.frames;
    if (frame >= this.end) return false;
    if (reason) world.stop = { frame, kind: "unmodelled", reason };
    return !reason && world.advance(buttons[frame], stick[2 * frame], stick[2 * frame + 1]);
  }
}
