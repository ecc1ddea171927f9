// Mostly after src/game/mario_actions_submerged.c in n64decomp/sm64.

import { approach, f32 } from "../../arithmetic.ts";
import { Input } from "../../controller.ts";
import { die } from "../../events.ts";
import { Action, isHeadFirst } from "../action.ts";
import { Anim, type Animation, UNTIMED } from "../animations.ts";
import { LEAST_SWIM_STRENGTH, type Mario } from "../mario.ts";
import { Step } from "../step.ts";
import { enter, exitTo, needsEmptyHands, type Rule, takesExit } from "../transitions.ts";
import { drift, FLOATING_DEPTH, isNearSurface, startBob, stroke, swim } from "../water-step.ts";

/** With his feet this far under the water's level, he starts to swim. */
export const PLUNGING_DEPTH = 100;
const MAX_PLUNGE_FRAMES = 20;
const MAX_SWIM_STRENGTH = 28;
/** Frames of a breaststroke: his arms pull before the first, his legs kick from the second, and it ends on the third. */
const PULL_END = 6;
const KICK_START = 9;
const STROKE_FRAMES = 14;
/** Frames of the glide after it: a stroke on exactly the first is stronger than the last one. */
const BEST_NEXT_STROKE = 7;
const GLIDE_FRAMES = 15;
/** A breaststroke's argument, when it keeps his strength. */
const FOLLOWS_ON = 1;
const DROWNED_FRAME = 30;

const FLOATING_EXITS = [exitTo(Input.bPressed, Action.water_punch), exitTo(Input.aPressed, Action.breaststroke)];

/** `set_water_plunge_action`. */
export function enterWater(mario: Mario): true {
  mario.speed /= 4;
  mario.velY /= 2;
  mario.y = mario.waterLevel - PLUNGING_DEPTH;
  if (!isHeadFirst(mario.action)) mario.pitch = 0;
  return enter(mario, Action.water_plunge);
}

/** `transition_submerged_to_walking`, and the end of `check_water_jump`. */
export function leaveWater(mario: Mario, action: Action): true {
  needsEmptyHands(mario, "leaves the water");
  return enter(mario, action);
}

/** `act_water_plunge`. */
function plunge(mario: Mario): boolean {
  const lastVelY = isNearSurface(mario) ? 0 : -5;
  const swimsOn = isHeadFirst(mario.previousAction) || (mario.input & Input.aDown) !== 0;
  mario.play(swimsOn ? UNTIMED : Anim.waterActionEnd);
  if (drift(mario) === Step.heldAboveTheFloor || mario.velY >= lastVelY || ++mario.timer > MAX_PLUNGE_FRAMES) {
    needsEmptyHands(mario, "swims");
    mario.bobAngle = -1;
    enter(mario, swimsOn ? Action.flutter_kick : Action.water_action_end);
  }
  return false;
}

/** `common_idle_step`. */
function float(mario: Mario, animation: Animation): false {
  swim(mario, LEAST_SWIM_STRENGTH);
  mario.play(animation);
  return false;
}

/** `act_water_action_end`. */
function comeToRest(mario: Mario): boolean {
  if (takesExit(mario, FLOATING_EXITS)) return true;
  float(mario, Anim.waterActionEnd);
  if (mario.isAnimationOver) enter(mario, Action.water_idle);
  return false;
}

/** `act_water_punch`. */
function punch(mario: Mario): boolean {
  if (mario.speed < 7) mario.speed = f32(mario.speed + 1);
  float(mario, mario.phase === 0 ? Anim.waterGrabObjPart1 : Anim.waterGrabObjPart2);
  if (mario.isAnimationOver && ++mario.phase === 2) enter(mario, Action.water_action_end);
  return false;
}

/** `check_water_jump`. At the surface, with the stick pulled back. */
function jumpsOut(mario: Mario): boolean {
  if (!(mario.input & Input.aPressed) || mario.pitch < 0 || mario.pad.stickY >= -60) return false;
  return Math.trunc(f32(mario.y + 1.5)) >= mario.waterLevel - FLOATING_DEPTH && leaveWater(mario, Action.water_jump);
}

function gainStrength(mario: Mario): void {
  if (mario.swimStrength < MAX_SWIM_STRENGTH) mario.swimStrength++;
}

/** `act_breaststroke`. A pressed again during the pull sets the phase: he starts over, weakly, in place of the kick. */
function breaststroke(mario: Mario): boolean {
  if (mario.argument !== FOLLOWS_ON) mario.swimStrength = LEAST_SWIM_STRENGTH;
  if (mario.input & Input.bPressed) return enter(mario, Action.water_punch);
  const frame = ++mario.timer;
  if (frame === STROKE_FRAMES) return enter(mario, Action.flutter_kick);
  if (jumpsOut(mario)) return true;

  mario.speed = f32(mario.speed + (frame < PULL_END ? 0.5 : frame >= KICK_START ? 1.5 : 0));
  if (frame > 1 && frame < PULL_END && mario.input & Input.aPressed) mario.phase = 1;
  if (frame === KICK_START && mario.phase === 1) {
    mario.phase = 0;
    mario.timer = 1;
    mario.swimStrength = LEAST_SWIM_STRENGTH;
  }
  if (mario.timer === 1) startBob(mario);
  mario.play(UNTIMED);
  return stroke(mario);
}

/** `act_flutter_kick`. Swimming with A held. A stroke that never becomes one builds his strength. */
function flutterKick(mario: Mario): boolean {
  if (mario.input & Input.bPressed) return enter(mario, Action.water_punch);
  if (mario.input & Input.aUp) {
    if (mario.timer === 0) gainStrength(mario);
    return enter(mario, Action.swimming_end);
  }
  mario.timer = 1;
  mario.swimStrength = LEAST_SWIM_STRENGTH;
  mario.speed = approach(mario.speed, 12, f32(0.1), f32(0.15));
  if (mario.speed < 14) mario.play(UNTIMED);
  return stroke(mario);
}

/** `act_swimming_end`. */
function glide(mario: Mario): boolean {
  if (mario.input & Input.bPressed) return enter(mario, Action.water_punch);
  if (mario.timer >= GLIDE_FRAMES) return enter(mario, Action.water_action_end);
  if (jumpsOut(mario)) return true;
  if (mario.timer >= BEST_NEXT_STROKE) {
    if (mario.input & Input.aDown) {
      if (mario.timer === BEST_NEXT_STROKE) gainStrength(mario);
      return enter(mario, Action.breaststroke, FOLLOWS_ON);
    }
    mario.swimStrength = LEAST_SWIM_STRENGTH;
  }
  mario.timer++;
  mario.speed = f32(mario.speed - 0.25);
  mario.play(UNTIMED);
  return stroke(mario);
}

/** `act_drowning`. */
function drown(mario: Mario): boolean {
  mario.play(mario.phase === 0 ? Anim.drowningPart1 : Anim.drowningPart2);
  if (mario.phase === 1 && mario.animationFrame === DROWNED_FRAME) die("by drowning");
  if (mario.isAnimationOver) mario.phase = 1;
  drift(mario);
  return false;
}

export const SWIMMING = {
  water_plunge: plunge,
  /** `act_water_idle`. */
  water_idle: (mario) => takesExit(mario, FLOATING_EXITS) || float(mario, UNTIMED),
  water_action_end: comeToRest,
  water_punch: punch,
  breaststroke,
  flutter_kick: flutterKick,
  swimming_end: glide,
  drowning: drown,
} satisfies Record<string, Rule>;
