// The model as a game that is stepped a frame at a time, for searches and editors.
import { degreesOf } from "../angles.ts";
import type { SpinOptions } from "../spin.ts";
import { InputBit, Shake } from "./controls.ts";
import { Mario } from "./mario.ts";
import { MARIO_MOVES, type MoveName } from "./moves.ts";
import type { StageOptions } from "./stage.ts";
import { type MarioStart, startMario } from "./start.ts";
import { stepMario } from "./step.ts";

const shake = (gesture: Shake): number => gesture << InputBit.shakeShift;

/** What `step` takes beside `SwitchButton` bits: at most one shake, and any of the cap's events. */
export const OdysseyInput = {
  shake: shake(Shake.plain),
  shakeUp: shake(Shake.up),
  shakeDown: shake(Shake.down),
  shakeLeft: shake(Shake.left),
  shakeRight: shake(Shake.right),
  shakeBothUp: shake(Shake.bothUp),
  shakeBothDown: shake(Shake.bothDown),
  shakeBothLeft: shake(Shake.bothLeft),
  shakeBothRight: shake(Shake.bothRight),
  capVault: InputBit.vault as number,
  capDiveBounce: InputBit.diveBounce as number,
  capRainbowSpin: InputBit.rainbowSpin as number,
  capBack: InputBit.capBack as number,
} as const;

export interface OdysseySetup extends StageOptions, SpinOptions {
  start?: MarioStart;
}

/** Mario after a frame. */
export interface OdysseyState {
  /** The move that ran, which is `unknown` before the first step. */
  move: MoveName;
  nextMove: MoveName;
  x: number;
  y: number;
  height: number;
  speed: number;
  velocityX: number;
  velocityY: number;
  /** On the ground it is the game's push into the floor. */
  verticalSpeed: number;
  facing: number;
  contact: boolean;
}

export class OdysseyGame {
  /** The live state, which a search can read without allocating. */
  readonly mario: Mario;

  constructor(setup: OdysseySetup) {
    this.mario = startMario(setup, setup.start);
    if (setup.fresh) this.mario.controls.spin.skipAnchor();
  }

  /** One frame. The stick's values are whole numbers from -32767 to 32767. */
  step(stickX: number, stickY: number, buttons = 0): void {
    stepMario(this.mario, stickX, stickY, buttons);
  }

  state(): OdysseyState {
    const { ran, move, position, height, velocity, verticalSpeed, facing, contact } = this.mario;
    return {
      move: MARIO_MOVES[ran],
      nextMove: MARIO_MOVES[move],
      x: position.x + 0,
      y: position.y + 0,
      height,
      speed: velocity.length,
      velocityX: velocity.x + 0,
      velocityY: velocity.y + 0,
      verticalSpeed,
      facing: degreesOf(facing.x, facing.y),
      contact,
    };
  }

  /** Given an earlier save to write over, it allocates nothing. */
  save(into: Mario = new Mario(this.mario.stage)): Mario {
    into.copy(this.mario);
    return into;
  }

  restore(saved: Mario): void {
    this.mario.copy(saved);
  }
}

export function createOdyssey(setup: OdysseySetup = {}): OdysseyGame {
  return new OdysseyGame(setup);
}
