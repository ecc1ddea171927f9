// The game a frame at a time, for a caller's own search.

import { FramestickError } from "../../errors.ts";
import type { Mario } from "./mario/mario.ts";
import type { Sm64Scene } from "./scene.ts";
import { buttonsOf, checkStick, type Sm64State, stateOf } from "./simulate.ts";
import { type Sm64Stop, World } from "./world.ts";

export class Sm64Game {
  /** Mario as he is now, to read without allocating. `action` is an index into `SM64_ACTIONS`. */
  readonly mario: Readonly<
    Pick<Mario, "frame" | "x" | "y" | "z" | "speed" | "velY" | "yaw" | "pitch" | "health"> & { action: number }
  >;
  /** The floats that a saved state takes. */
  readonly saveLength: number;

  constructor(private readonly world: World) {
    this.mario = world.mario;
    this.saveLength = world.saveLength;
  }

  /** Why `step` returned false. Only `restore` goes on from there. */
  get stop(): Sm64Stop | undefined {
    return this.world.stop;
  }

  /** Set once Mario has come to one of the scene's objects or whirlpools. Later steps go on as if it were not there. */
  get met(): string | undefined {
    return this.world.met;
  }

  /**
   * Runs a frame with the raw stick and the buttons that are down, as `N64Button` bits or letters of `ABZ`.
   * The camera's yaw defaults to the scene's. Returns false where the simulation stops.
   */
  step(x: number, y: number, buttons: number | string = 0, cameraYaw = this.world.cameraYaw): boolean {
    const { world } = this;
    checkStick(x, y, world.frame);
    return world.stop === undefined && world.advance(buttonsOf(buttons, world.frame), x, y, cameraYaw);
  }

  state(): Sm64State {
    this.checkRunning();
    return stateOf(this.world.mario);
  }

  /** Writes the whole state to `saveLength` floats from `at`. Any game of the same scene can restore it. */
  save(into: Float32Array = new Float32Array(this.saveLength), at = 0): Float32Array {
    this.checkRunning();
    this.checkRoom(into, at);
    this.world.save(into, at);
    return into;
  }

  restore(saved: Float32Array, at = 0): void {
    this.checkRoom(saved, at);
    this.world.restore(saved, at);
  }

  private checkRunning(): void {
    const { stop } = this.world;
    if (stop) throw new FramestickError(`there is no state after the stop on frame ${stop.frame}: ${stop.reason}`);
  }

  private checkRoom(row: Float32Array, at: number): void {
    if (!(row instanceof Float32Array && at >>> 0 === at && at + this.saveLength <= row.length))
      throw new FramestickError(`a saved state needs a Float32Array with ${this.saveLength} floats from index ${at}`);
  }
}

/** Throws a `SceneError` if the scene is malformed. */
export function createSm64(scene: Sm64Scene): Sm64Game {
  return new Sm64Game(new World(scene));
}
