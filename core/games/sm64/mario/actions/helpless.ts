// Stuck in the ground, or dying. Mostly after src/game/mario_actions_cutscene.c in n64decomp/sm64.

import { f32 } from "../../arithmetic.ts";
import { Input } from "../../controller.ts";
import { die } from "../../events.ts";
import { Action } from "../action.ts";
import { Anim, type Animation } from "../animations.ts";
import { pinToFloor, standStill } from "../ground-step.ts";
import { enter, type Rule } from "../transitions.ts";

/** Pressing A this often skips to the frame on which he comes free. */
const PRESSES_TO_ESCAPE = 5;
const FATAL_DEPTH = 180;

/** `stuck_in_ground_handler`. */
const stuck =
  (animation: Animation, freeFrame: number, next: Action): Rule =>
  (mario) => {
    mario.play(animation);
    if (mario.input & Input.aPressed && ++mario.timer >= PRESSES_TO_ESCAPE && mario.animationFrame < freeFrame - 1)
      mario.animationFrame = freeFrame - 2;
    pinToFloor(mario);
    if (mario.isAnimationOver) enter(mario, next);
    return false;
  };

/** `common_death_handler`. The game warps him away from a frame of the animation. */
const dying =
  (animation: Animation, warpFrame: number, how: string): Rule =>
  (mario) => {
    mario.play(animation);
    if (mario.animationFrame === warpFrame) die(how);
    pinToFloor(mario);
    return false;
  };

const collapse = dying(Anim.dyingFallOver, 80, "with no health left");

/** The game's function for each is `act_` and its name. */
export const HELPLESS = {
  head_stuck_in_ground: stuck(Anim.headStuckInGround, 96, Action.idle),
  butt_stuck_in_ground: stuck(Anim.bottomStuckInGround, 127, Action.ground_pound_land),
  feet_stuck_in_ground: stuck(Anim.legsStuckInGround, 116, Action.idle),
  standing_death: (mario) => (mario.input & Input.inGas ? enter(mario, Action.suffocation) : collapse(mario)),
  suffocation: dying(Anim.suffocating, 86, "in poison gas"),
  death_on_back: dying(Anim.dyingOnBack, 54, "of a fall"),
  death_on_stomach: dying(Anim.dyingOnStomach, 37, "of a fall"),
  quicksand_death(mario): boolean {
    mario.quicksandDepth = f32(mario.quicksandDepth + 5);
    if (mario.quicksandDepth >= FATAL_DEPTH) die("in quicksand");
    standStill(mario);
    return false;
  },
  dead: () => die("out of bounds"),
} satisfies Record<string, Rule>;
