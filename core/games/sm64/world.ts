import { HALF_TURN } from "./arithmetic.ts";
import { Halt } from "./events.ts";
import { runFrame } from "./frame.ts";
import { Mario } from "./mario.ts";
import type { Sm64Scene } from "./scene.ts";
import { probeIn } from "./scene-cache.ts";

/** Where and why a simulation ended before its input did. That frame has no state. */
export interface Sm64Stop {
  frame: number;
  kind: Halt["kind"];
  reason: string;
}

/** Mario in a scene, advanced a frame at a time. */
export class World {
  readonly mario: Mario;
  /** The next frame to run. */
  frame = 0;
  stop: Sm64Stop | undefined;
  private readonly cameraYaws: readonly number[];

  constructor(scene: Sm64Scene) {
    this.mario = new Mario(scene, probeIn(scene));
    const cameraYaw = scene.cameraYaw ?? this.mario.yaw + HALF_TURN;
    this.cameraYaws = typeof cameraYaw === "number" ? [cameraYaw] : cameraYaw;
  }

  /** Returns false, and sets `stop`, if the frame could not be finished. */
  advance(buttons: number, rawX: number, rawY: number): boolean {
    const { mario, cameraYaws, frame } = this;
    mario.probe.flags = 0;
    mario.pad.read(buttons, rawX, rawY, cameraYaws[Math.min(frame, cameraYaws.length - 1)], mario.yaw);
    try {
      runFrame(mario);
    } catch (halt) {
      if (!(halt instanceof Halt)) throw halt;
      this.stop = { frame, kind: halt.kind, reason: halt.reason };
      return false;
    }
    this.frame++;
    return true;
  }
}
