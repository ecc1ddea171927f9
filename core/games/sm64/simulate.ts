import { N64Button } from "../../consoles/n64/buttons.ts";
import { FramestickError } from "../../errors.ts";
import { SM64_ACTIONS, type Sm64Action } from "./mario/action.ts";
import type { Mario } from "./mario/mario.ts";
import type { Sm64Scene, Vector } from "./scene.ts";
import { type Sm64Stop, World } from "./world.ts";

/** The raw stick, and the buttons that are down: `N64Button` bits, or any of the letters A, B and Z. */
export type Sm64Input = readonly [x: number, y: number, buttons?: string | number];

/** Mario after a frame. */
export interface Sm64State {
  action: Sm64Action;
  pos: Vector;
  forwardVel: number;
  velY: number;
  /** From 0 to 65535. */
  faceYaw: number;
  /** Of swimming and diving: signed, and up is positive. */
  pitch: number;
  /** 256 to a wedge, and 2176 when full. Under 256 he dies. */
  health: number;
  /** `Sm64Flag` bits. */
  flags: number;
}

export interface Sm64Result {
  /** One for each input, up to `stop`. */
  frames: Sm64State[];
  /** Where the held object came to rest. */
  dropped?: Vector;
  stop?: Sm64Stop;
  /** The first frame that begins at one of the scene's objects or whirlpools. `frames` go on as if it were not there. */
  met?: Sm64Stop;
}

export function stateOf({ action, x, y, z, speed, velY, yaw, pitch, health, probe }: Mario): Sm64State {
  // Adding 0 turns the -0 of a level floor into the 0 that a caller compares with.
  return {
    action: SM64_ACTIONS[action],
    pos: [x + 0, y + 0, z + 0],
    forwardVel: speed + 0,
    velY: velY + 0,
    faceYaw: yaw,
    pitch,
    health,
    flags: probe.flags,
  };
}

export function buttonsOf(letters: string | number, frame: number): number {
  if (typeof letters === "number") return letters;
  let buttons = 0;
  for (let at = 0; at < letters.length; at++) {
    const letter = letters[at];
    if (letter === "A" || letter === "a") buttons |= N64Button.a;
    else if (letter === "B" || letter === "b") buttons |= N64Button.b;
    else if (letter === "Z" || letter === "z") buttons |= N64Button.z;
    else
      throw new FramestickError(`input ${frame}: "${letter}" is not A, B or Z; give other buttons as N64Button bits`);
  }
  return buttons;
}

const isRawAxis = (value: number): boolean => (value << 24) >> 24 === value;

export function checkStick(x: number, y: number, frame: number): void {
  if (!isRawAxis(x) || !isRawAxis(y))
    throw new FramestickError(`input ${frame}: the stick's x and y must be whole numbers from -128 to 127`);
}

/** Plays inputs in a scene. Throws a `FramestickError` if either is malformed. */
export function simulateSm64(scene: Sm64Scene, inputs: readonly Sm64Input[]): Sm64Result {
  const world = new World(scene);
  const frames: Sm64State[] = [];
  let dropped: Vector | undefined;
  let met: Sm64Stop | undefined;
  for (let frame = 0; frame < inputs.length; frame++) {
    const input = inputs[frame];
    checkStick(input[0], input[1], frame);
    const reason = met ? undefined : world.met;
    if (reason !== undefined) met = { frame, kind: "unmodelled", reason };
    if (!world.advance(buttonsOf(input[2] ?? 0, frame), input[0], input[1])) break;
    frames.push(stateOf(world.mario));
    dropped ??= world.dropped;
  }
  return { frames, dropped, stop: world.stop, met };
}
