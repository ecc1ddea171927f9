import { HALF_TURN } from "./arithmetic.ts";
import { Halt } from "./events.ts";
import { runFrame } from "./frame.ts";
import { Grid } from "./grid.ts";
import { Mario } from "./mario.ts";
import { Platforms } from "./platforms.ts";
import { Probe } from "./probe.ts";
import { checkScene, type Sm64Scene } from "./scene.ts";

/** Where and why a simulation ended before its input did. That frame has no state. */
export interface Sm64Stop {
  frame: number;
  kind: Halt["kind"];
  reason: string;
}

/** A search runs many short inputs on one scene, and should index it once. */
const grids = new WeakMap<Sm64Scene["triangles"], Grid>();

function checkedGridOf(scene: Sm64Scene): Grid {
  const known = grids.get(scene?.triangles);
  if (known?.holds(scene.triangles)) {
    checkScene({ ...scene, triangles: [] });
    return known;
  }
  checkScene(scene);
  const grid = new Grid(scene.triangles);
  grids.set(scene.triangles, grid);
  return grid;
}

/** Mario in a scene, advanced a frame at a time. */
export class World {
  readonly mario: Mario;
  /** The next frame to run. */
  frame = 0;
  stop: Sm64Stop | undefined;
  private readonly cameraYaws: readonly number[];

  constructor(scene: Sm64Scene) {
    const grid = checkedGridOf(scene);
    const platforms = scene.platforms?.length ? new Platforms(scene.platforms) : undefined;
    this.mario = new Mario(scene, new Probe(grid, platforms));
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
