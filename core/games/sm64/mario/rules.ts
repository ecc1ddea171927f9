// Runs his action: first what can interrupt any action of its family, and then its own rule.

import { f32 } from "../arithmetic.ts";
import { Input } from "../controller.ts";
import { Halt, unmodelled } from "../events.ts";
import { Effect } from "../surface-types.ts";
import {
  Action,
  isAirborne,
  isHelpless,
  isKnockedDown,
  isMoving,
  isOnFoot,
  isSwimming,
  SM64_ACTIONS,
  type Sm64Action,
} from "./action.ts";
import { AIR_ATTACKS } from "./actions/air-attacks.ts";
import { HANGING } from "./actions/hanging.ts";
import { HELPLESS } from "./actions/helpless.ts";
import { JUMPING } from "./actions/jumping.ts";
import { KNOCKBACK } from "./actions/knockback.ts";
import { LANDING } from "./actions/landing.ts";
import { LEDGES } from "./actions/ledges.ts";
import { PUNCHING } from "./actions/punching.ts";
import { SLIDING } from "./actions/sliding.ts";
import { STANDING } from "./actions/standing.ts";
import { enterWater, leaveWater, PLUNGING_DEPTH, SWIMMING } from "./actions/swimming.ts";
import { WALKING } from "./actions/walking.ts";
import { isUpdraft, type Quicksand, quicksandOf } from "./floors.ts";
import type { Mario } from "./mario.ts";
import { dropAndEnter, enter, type Rule } from "./transitions.ts";
import { FLOATING_DEPTH } from "./water-step.ts";

const RULES_BY_NAME: Record<Sm64Action, Rule> = {
  ...STANDING,
  ...WALKING,
  ...PUNCHING,
  ...SLIDING,
  ...LANDING,
  ...JUMPING,
  ...AIR_ATTACKS,
  ...KNOCKBACK,
  ...LEDGES,
  ...HANGING,
  ...SWIMMING,
  ...HELPLESS,
};
const RULES = SM64_ACTIONS.map((name) => RULES_BY_NAME[name]);

/** Quicksand takes him this deep at once. */
const FIRST_DEPTH = f32(1.1);

/** `mario_update_quicksand`. Standing sinks him twice as fast as moving. Returns whether it kills him. */
function sink(mario: Mario, sand: Quicksand): boolean {
  const from = Math.max(mario.quicksandDepth, FIRST_DEPTH);
  const depth = sand.depth === 0 ? from : f32(from + (isMoving(mario.action) ? 0.25 : 0.5));
  mario.quicksandDepth = sand.kills ? depth : Math.min(depth, sand.depth);
  return sand.kills && depth >= sand.depth && dropAndEnter(mario, Action.quicksand_death);
}

/** `check_common_submerged_cancels`. */
function isInterruptedInWater(mario: Mario): boolean {
  const surface = mario.waterLevel - FLOATING_DEPTH;
  if (mario.y > surface) {
    if (surface <= mario.floorHeight) return leaveWater(mario, Action.walking);
    mario.y = surface;
  }
  mario.quicksandDepth = 0;
  return mario.isOutOfHealth && mario.action !== Action.drowning && enter(mario, Action.drowning);
}

/** `check_for_instant_quicksand`. */
const isSwallowed = (mario: Mario): boolean =>
  mario.floor.type === "instant_quicksand" &&
  mario.action !== Action.quicksand_death &&
  dropAndEnter(mario, Action.quicksand_death);

/** `ACT_FLAG_ALLOW_VERTICAL_WIND_ACTION`. */
const catchesUpdraft = (action: Action): boolean => isAirborne(action) && action < Action.air_hit_wall;

/** The `check_common_..._cancels` of each family. */
function isInterrupted(mario: Mario): boolean {
  const { action } = mario;
  if (isHelpless(action)) return isSwallowed(mario);
  if (isSwimming(action)) return isInterruptedInWater(mario);
  if (mario.y < mario.waterLevel - PLUNGING_DEPTH) return enterWater(mario);
  if (mario.input & Input.squeezed && (isOnFoot(action) || isAirborne(action))) unmodelled("a platform squashes Mario");
  if (mario.isOutOfHealth && isOnFoot(action) && !isKnockedDown(action))
    return dropAndEnter(mario, Action.standing_death);
  if (mario.floor.effect !== Effect.none) {
    const sand = quicksandOf(mario.floor);
    if (sand && isOnFoot(action)) return sink(mario, sand);
    if (isUpdraft(mario.floor) && catchesUpdraft(action)) return dropAndEnter(mario, Action.vertical_wind);
  }
  mario.quicksandDepth = 0;
  return false;
}

/** Far more than any frame needs. */
const MAX_SWITCHES = 100;

/** The loop in `execute_mario_action`. */
export function runActions(mario: Mario): void {
  for (let switches = 0; isInterrupted(mario) || RULES[mario.action](mario) === true; switches++)
    if (switches === MAX_SWITCHES) freeze(mario);
}

function freeze({ action, previousAction }: Mario): never {
  const loop = `${SM64_ACTIONS[previousAction]} and ${SM64_ACTIONS[action]}`;
  throw new Halt("crash", `Mario goes between ${loop} without end, which freezes the game`);
}
