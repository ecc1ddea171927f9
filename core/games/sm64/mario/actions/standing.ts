// Idling, sleeping, crouching and getting up. Mostly after src/game/mario_actions_stationary.c in n64decomp/sm64.

import { f32 } from "../../arithmetic.ts";
import { Input } from "../../controller.ts";
import { Action } from "../action.ts";
import { Anim, type Animation, UNTIMED } from "../animations.ts";
import { findFloorBehind, isSheer } from "../floors.ts";
import { standStill } from "../ground-step.ts";
import type { Mario } from "../mario.ts";
import {
  COMMON_EXITS,
  dropAndEnter,
  type Exit,
  enter,
  exit,
  exitTo,
  FALL,
  fallOffSheerFloor,
  jumpTo,
  PUNCH,
  type Rule,
  SLIP,
  takesExit,
} from "../transitions.ts";
import { Strike } from "./punching.ts";

/** In quicksand deeper than this, he struggles. */
const STRUGGLING_DEPTH = 30;
/** He pants under the first health, until he has the second. */
const WINDED = 0x300;
const RESTED = 0x500;
const LOOKS_AROUND = [Anim.idleHeadLeft, Anim.idleHeadRight, Anim.idleHeadCenter];
const LOOKS_BEFORE_SLEEP = 10;
const DOZING = [Anim.startSleepIdle, Anim.startSleepScratch, Anim.startSleepYawn, Anim.startSleepSitting];
/** He sleeps only where the floor this far behind him is this near his own. */
const BED = { length: 60, unevenness: 24 };
const WAKING_FRAMES = 20;
const DISTURBED = Input.stick | Input.aPressed | Input.bPressed | Input.zPressed | Input.offFloor | Input.aboveSlide;

const FOOTING = [FALL, SLIP];
const BACKFLIP = jumpTo(Action.backflip);
const IDLE_EXITS = [
  jumpTo(Action.jump),
  ...FOOTING,
  exit(Input.stick, (mario) => {
    mario.face(mario.pad.intendedYaw);
    return enter(mario, Action.walking);
  }),
  PUNCH,
  exitTo(Input.zDown, Action.start_crouching),
];

/** `check_common_idle_cancels`. */
function stopsIdling(mario: Mario): boolean {
  mario.dropHeldObject();
  return isSheer(mario.floor) ? fallOffSheerFloor(mario) : takesExit(mario, IDLE_EXITS);
}

function stand(mario: Mario, animation: Animation): false {
  mario.play(animation);
  standStill(mario);
  return false;
}

/** `act_coughing`, and the rest of `act_panting` and `act_in_quicksand`. */
const loiter: Rule = (mario) => stopsIdling(mario) || stand(mario, UNTIMED);

function dropBehind(mario: Mario): number {
  findFloorBehind(mario, BED.length);
  return f32(mario.y - mario.probe.floorHeight);
}

/** `act_idle`. The phase is the way that he looks, and the timer counts rounds of looking. */
function idle(mario: Mario): boolean {
  if (mario.quicksandDepth > STRUGGLING_DEPTH) return enter(mario, Action.in_quicksand);
  if (mario.input & Input.inGas) return enter(mario, Action.coughing);
  if (mario.health < WINDED) return enter(mario, Action.panting);
  if (stopsIdling(mario)) return true;
  if (mario.phase === LOOKS_AROUND.length)
    return enter(mario, mario.terrain === "snow" ? Action.shivering : Action.start_sleeping);

  mario.play(LOOKS_AROUND[mario.phase]);
  if (mario.isAnimationOver && ++mario.phase === LOOKS_AROUND.length) {
    const hasBed = Math.abs(dropBehind(mario)) <= BED.unevenness && mario.floor.platform < 0;
    if (!hasBed || ++mario.timer < LOOKS_BEFORE_SLEEP) mario.phase = 0;
  }
  standStill(mario);
  return false;
}

/** `act_start_sleeping`. */
function doze(mario: Mario): boolean {
  if (stopsIdling(mario)) return true;
  if (mario.quicksandDepth > STRUGGLING_DEPTH) return enter(mario, Action.in_quicksand);
  if (mario.phase === DOZING.length) return enter(mario, Action.sleeping);
  stand(mario, DOZING[mario.phase]);
  if (mario.isAnimationOver) mario.phase++;
  return false;
}

/** `act_sleeping`. */
function sleep(mario: Mario): boolean {
  const wakes =
    mario.input & DISTURBED || mario.quicksandDepth > STRUGGLING_DEPTH || dropBehind(mario) > BED.unevenness;
  return wakes ? enter(mario, Action.waking_up) : stand(mario, UNTIMED);
}

/** `act_waking_up`. */
function wake(mario: Mario): boolean {
  if (takesExit(mario, FOOTING)) return true;
  return ++mario.timer > WAKING_FRAMES ? enter(mario, Action.idle) : stand(mario, UNTIMED);
}

/** `act_shivering`. */
function shiver(mario: Mario): boolean {
  if (takesExit(mario, FOOTING)) return true;
  if (mario.input & DISTURBED) mario.phase = 1;
  stand(mario, mario.phase === 0 ? UNTIMED : Anim.shiveringReturnToIdle);
  if (mario.phase === 1 && mario.isAnimationEnding) enter(mario, Action.idle);
  return false;
}

/** `stopping_step`, `landing_step`. Stands through an animation, and then goes on to another action. */
export function standThrough(mario: Mario, animation: Animation, next: Action): false {
  stand(mario, animation);
  if (mario.isAnimationOver) enter(mario, next);
  return false;
}

const pose =
  (exits: Exit[]): Rule =>
  (mario) =>
    takesExit(mario, exits) || stand(mario, UNTIMED);

const recovery =
  (animation: Animation, next: Action, exits: Exit[]): Rule =>
  (mario) =>
    takesExit(mario, exits) || standThrough(mario, animation, next);

/** Like a recovery, but it ends a frame sooner. */
const changeOfPose =
  (animation: Animation, next: Action, exits: Exit[]): Rule =>
  (mario) => {
    if (takesExit(mario, exits)) return true;
    stand(mario, animation);
    if (mario.isAnimationEnding) enter(mario, next);
    return false;
  };

/** The game's function for each is `act_` and its name. */
export const STANDING = {
  idle,
  coughing: loiter,
  panting: (mario) => (mario.health >= RESTED ? enter(mario, Action.idle) : loiter(mario)),
  in_quicksand: (mario) => (mario.quicksandDepth < STRUGGLING_DEPTH ? enter(mario, Action.idle) : loiter(mario)),
  start_sleeping: doze,
  sleeping: sleep,
  waking_up: wake,
  shivering: shiver,
  standing_against_wall: pose([...COMMON_EXITS, PUNCH]),
  crouching: pose([
    BACKFLIP,
    ...FOOTING,
    exitTo(Input.zUp, Action.stop_crouching),
    exitTo(Input.stick, Action.start_crawling),
    exitTo(Input.bPressed, Action.punching, Strike.sweep),
  ]),
  start_crouching: changeOfPose(Anim.startCrouching, Action.crouching, [FALL, BACKFLIP, SLIP]),
  stop_crouching: changeOfPose(Anim.stopCrouching, Action.idle, [FALL, BACKFLIP, SLIP]),
  start_crawling: changeOfPose(Anim.startCrawling, Action.crawling, FOOTING),
  stop_crawling: changeOfPose(Anim.stopCrawling, Action.crouching, FOOTING),
  braking_stop: recovery(Anim.stopSkid, Action.idle, [FALL, PUNCH, ...COMMON_EXITS]),
  butt_slide_stop: recovery(Anim.stopSlide, Action.idle, COMMON_EXITS),
  stomach_slide_stop: recovery(Anim.slowLandFromDive, Action.idle, FOOTING),
  slide_kick_slide_stop: recovery(Anim.crouchFromSlideKick, Action.crouching, [
    exit(Input.offFloor, (mario) => dropAndEnter(mario, Action.freefall)),
  ]),
  ground_pound_land: recovery(Anim.groundPoundLanding, Action.butt_slide_stop, [
    FALL,
    exitTo(Input.aboveSlide, Action.butt_slide),
  ]),
} satisfies Record<string, Rule>;
