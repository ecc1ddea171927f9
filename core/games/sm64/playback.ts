// A plan's frames played in a scene, by the plan's own frame numbers.

import type { N64Frames } from "../../plan/frames.ts";
import { cameraYawsOf, firstMissingYaw } from "./camera.ts";
import type { Sm64Plan } from "./plan.ts";
import type { Sm64Scene } from "./scene.ts";
import { startedScene } from "./start.ts";
import { withSticks } from "./steering.ts";
import { isTilted } from "./sticks.ts";
import { type Sm64Stop, World } from "./world.ts";

export class Playback {
  readonly world: World;
  readonly frames: N64Frames;
  /** The next frame to run. */
  frame: number;
  /** The frame after the last one to run. */
  readonly end: number;
  stop: Sm64Stop | undefined;
  private readonly cameraYaws: readonly number[];
  private readonly missingYaw: ReturnType<typeof firstMissingYaw>;

  constructor(plan: Pick<Sm64Plan, "frames" | "start">, given: Sm64Scene, last = Infinity) {
    const scene = startedScene(plan, given);
    const first = plan.start?.frame ?? 0;
    this.frame = first;
    this.end = Math.min(last + 1, plan.frames.length);
    const { cameraYaw } = scene;
    const later = first > 0 && Array.isArray(cameraYaw) && cameraYaw.slice(Math.min(first, cameraYaw.length - 1));
    this.world = new World(later ? { ...scene, cameraYaw: later } : scene);
    this.frames = withSticks(plan, given);
    this.cameraYaws = cameraYawsOf(scene);
    const { buttons, stick } = this.frames;
    // A button that was already down is no new press.
    this.world.mario.pad.down = buttons[first - 1] ?? 0;
    // The game reads the camera's yaw only while the stick is tilted.
    this.missingYaw = firstMissingYaw(scene, first, this.end, (at) => isTilted(stick[2 * at], stick[2 * at + 1]));
  }

  cameraYawAt(frame: number): number {
    return this.cameraYaws[Math.min(frame, this.cameraYaws.length - 1)] & 0xffff;
  }

  /** Runs the next frame. Returns false at the end, and where the frame cannot be finished, which sets `stop`. */
  advance(): boolean {
    const { world, frame, missingYaw } = this;
    const { buttons, stick } = this.frames;
    if (frame >= this.end) return false;
    const reason = frame === missingYaw?.frame ? missingYaw.reason : world.mario.probe.meetingAt(world.mario);
    if (reason) this.stop = { frame, kind: "unmodelled", reason };
    else if (world.advance(buttons[frame], stick[2 * frame], stick[2 * frame + 1])) this.frame++;
    else this.stop = world.stop && { ...world.stop, frame };
    return this.frame > frame;
  }
}
