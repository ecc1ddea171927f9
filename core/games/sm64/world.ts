import { cameraYawsOf, missingYawText, yawOn } from "./camera.ts";
import type { CameraFile } from "./camera-file.ts";
import { Halt } from "./events.ts";
import { runFrame } from "./mario/frame.ts";
import { Mario } from "./mario/mario.ts";
import { restoreMario, SNAPSHOT_LENGTH, saveMario } from "./mario/snapshot.ts";
import { NO_OBJECT, type Objects } from "./objects.ts";
import type { Sm64Scene, Vector } from "./scene.ts";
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
  stop: Sm64Stop | undefined = undefined;
  /** The floats that `save` writes. */
  readonly saveLength: number;
  private readonly cameraYaws: readonly number[];
  private readonly cameraFile: CameraFile | undefined;
  private readonly hasObject: boolean;
  private readonly objects: Objects | undefined;
  /** The first of the scene's objects that Mario has come to. */
  private metObject = NO_OBJECT;

  /** `firstFrame` is the script's number for the first frame that is run, by which camera yaws and stops count. */
  constructor(
    scene: Sm64Scene,
    private readonly firstFrame = 0,
  ) {
    const probe = probeIn(scene);
    this.mario = new Mario(scene, probe);
    this.cameraYaws = cameraYawsOf(scene);
    this.cameraFile = scene.cameraFile;
    this.hasObject = this.mario.isHolding;
    this.objects = probe.surroundings.objects;
    this.saveLength =
      SNAPSHOT_LENGTH + (this.hasObject ? 3 : 0) + (probe.platforms?.saveLength ?? 0) + (this.objects ? 1 : 0);
    this.watchForObjects();
  }

  /** Set once Mario has come to something that the scene lists: from the next frame on, the game may differ. */
  get met(): string | undefined {
    return this.metObject === NO_OBJECT ? undefined : this.objects?.reasonFor(this.metObject);
  }

  private watchForObjects(): void {
    if (this.objects?.mayBeAt(this.mario) === true) this.lookForObjects(this.objects);
  }

  private lookForObjects(objects: Objects): void {
    if (this.metObject === NO_OBJECT) this.metObject = objects.at(this.mario, this.mario.probe);
  }

  /** The next frame to run. */
  get frame(): number {
    return this.firstFrame + this.mario.frame;
  }

  /** The scene's yaw for the next frame. */
  get cameraYaw(): number {
    return yawOn(this.cameraYaws, this.frame);
  }

  /** Where the held object came to rest, once he has dropped it. */
  get dropped(): Vector | undefined {
    if (!this.hasObject || this.mario.isHolding) return undefined;
    // Adding 0 turns the -0 of a level floor into 0, as in a state.
    const [x, y, z] = this.mario.object;
    return [x, y + 0, z];
  }

  /** Returns false, and sets `stop`, if the frame could not be finished. Mario is then left partway through it. */
  advance(buttons: number, rawX: number, rawY: number, cameraYaw = this.cameraYaw): boolean {
    const { mario } = this;
    mario.probe.flags = 0;
    mario.pad.read(buttons, rawX, rawY, cameraYaw, mario.yaw);
    try {
      // The game reads the camera's yaw only while the stick is tilted.
      if (Number.isNaN(cameraYaw) && mario.pad.tilt > 0)
        throw new Halt("unmodelled", missingYawText(this.cameraFile, this.frame));
      runFrame(mario);
    } catch (halt) {
      if (!(halt instanceof Halt)) throw halt;
      this.stop = { frame: this.frame, kind: halt.kind, reason: halt.reason };
      return false;
    }
    this.watchForObjects();
    return true;
  }

  save(row: Float32Array, at: number): void {
    const { mario, hasObject } = this;
    saveMario(mario, row, at);
    if (hasObject) for (let axis = 0; axis < 3; axis++) row[at + SNAPSHOT_LENGTH + axis] = mario.object[axis];
    mario.probe.platforms?.save(row, at + SNAPSHOT_LENGTH + (hasObject ? 3 : 0));
    if (this.objects !== undefined) row[at + this.saveLength - 1] = this.metObject;
  }

  restore(row: Float32Array, at: number): void {
    const { mario, hasObject } = this;
    restoreMario(mario, row, at);
    if (hasObject) for (let axis = 0; axis < 3; axis++) mario.object[axis] = row[at + SNAPSHOT_LENGTH + axis];
    mario.probe.platforms?.restore(row, at + SNAPSHOT_LENGTH + (hasObject ? 3 : 0), mario.frame);
    if (this.objects !== undefined) this.metObject = row[at + this.saveLength - 1] | 0;
    this.stop = undefined;
  }
}
