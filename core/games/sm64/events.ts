import type { Sm64Action } from "./mario/action.ts";
import type { Vector } from "./scene.ts";
import type { TriangleId } from "./surface.ts";

/** Bits of a frame's `flags`, named as expectations name them. */
export const Sm64Flag = {
  /** A wall pushed Mario, or a step that he tried. */
  wall: 0x1,
  /** One check touched two walls that face opposite ways. */
  "double-wall": 0x2,
  /** He went through a wall from its front. */
  clip: 0x4,
  /** A ceiling refused a step. */
  ceiling: 0x8,
  /** That ceiling was below his feet. */
  "exposed-ceiling": 0x10,
  /** He, or a step that he tried, had no floor. */
  "out-of-bounds": 0x20,
  "parallel-universe": 0x40,
  /** The game converts a float that no integer holds. A console freezes; an emulator goes on. */
  crash: 0x80,
  /** He let go of the held object. */
  drop: 0x100,
  /** A fall or lava takes health. */
  damage: 0x200,
  /** The first frame of hanging from a ledge. */
  "ledge-grab": 0x400,
  /** He ends the frame swimming. */
  water: 0x800,
  /** He is in poison gas. */
  gas: 0x1000,
} as const;

export type Sm64Event = keyof typeof Sm64Flag;

export const SM64_EVENTS = Object.keys(Sm64Flag) as Sm64Event[];

export const eventsOf = (flags: number): Sm64Event[] => SM64_EVENTS.filter((event) => flags & Sm64Flag[event]);

/** Thrown where the simulation cannot go on. Not an `Error`: it is an ordinary ending, and needs no stack. */
export class Halt {
  constructor(
    readonly kind: "unmodelled" | "crash",
    readonly reason: string,
  ) {}
}

export function unmodelled(what: string): never {
  throw new Halt("unmodelled", `${what}, which is not modelled`);
}

/** Where the game starts the warp that takes a dead Mario out of the level. */
export function die(how: string): never {
  throw new Halt("unmodelled", `Mario has died ${how}`);
}

export interface FoundSurface extends TriangleId {
  height: number;
}

export interface TouchedWall extends TriangleId {
  /** From the wall's plane: negative behind it. */
  distance: number;
}

/** One thing that the game did within a frame. */
export type FrameDetail =
  | { kind: "action"; action: Sm64Action }
  | { kind: "step"; name: string; to: Vector }
  | { kind: "walls"; lift: number; radius: number; walls: TouchedWall[]; to: Vector }
  | { kind: "outcome"; outcome: string; floor?: FoundSurface; ceiling?: FoundSurface; position: Vector };
