import { FORWARD, wrapDegrees } from "../angles.ts";
import type { WorldEvent } from "../plan.ts";
import { forgetMotion, stepJump, stepRoll, stepSpinJump, stepThrow } from "./actions.ts";
import type { Controls } from "./controls.ts";
import { stepGround } from "./ground.ts";
import type { Mario } from "./mario.ts";
import { judgeLanding } from "./pivot.ts";

const NOT_MODELLED = {
  airborne: "motion in the air is not modelled",
  moon: "a moon grab is not modelled",
  dive: "a dive is not modelled",
  roll: "a roll is not modelled",
};

/** Puts him on the ground, before the frame's update. */
function start(mario: Mario, { facingDegrees, headingDegrees, speed = 0 }: WorldEvent): void {
  mario.enter(speed > 0 ? "run" : "idle");
  mario.facing = wrapDegrees(facingDegrees ?? headingDegrees ?? FORWARD);
  mario.move(headingDegrees ?? mario.facing, speed);
  mario.verticalSpeed = 0;
}

/** Any other event takes its whole frame, with the motion that it states. */
function place(mario: Mario, event: WorldEvent, kind: Exclude<WorldEvent["kind"], "start">): void {
  const { facingDegrees, headingDegrees = facingDegrees, speed } = event;
  const unsaid = (what: string): string => (kind === "land" ? `the landing gives no ${what}` : NOT_MODELLED[kind]);
  if (facingDegrees === undefined) mario.forgetFacing(unsaid("facing"));
  else mario.facing = wrapDegrees(facingDegrees);
  if (speed === undefined) mario.forgetSpeed(unsaid("speed"));
  else if (speed !== 0 && headingDegrees === undefined) {
    mario.move(0, speed);
    mario.forgetSpeed(`the ${kind} event gives a speed but no heading`, 0);
  } else mario.move(headingDegrees ?? 0, speed);
  mario.enter(kind);
  mario.placed = true;
  mario.verticalSpeed = kind === "land" ? 0 : NaN;
}

/** The model's directions are the stick's, so they hold only while the camera stays where it is. */
function followCamera(mario: Mario): void {
  const reason = "the camera moves, and the stick's directions with it";
  if (!Number.isNaN(mario.pivotTarget)) mario.enter("run");
  mario.pivotTarget = NaN;
  mario.forgetFacing(reason);
  if (mario.speed !== 0) mario.forgetSpeed(reason, 0);
}

function act(mario: Mario, controls: Controls): void {
  switch (mario.state) {
    case "unknown":
      break;
    case "airborne":
    case "moon":
    case "dive":
      if (mario.placed) forgetMotion(mario, NOT_MODELLED[mario.state]);
      else stepJump(mario);
      break;
    case "jump":
      stepJump(mario);
      break;
    case "spin-jump":
    case "spin-pound":
      stepSpinJump(mario, controls);
      break;
    case "cap-throw":
    case "spin-throw":
      stepThrow(mario, controls);
      break;
    case "roll":
      stepRoll(mario, controls);
      break;
    default:
      if (mario.state === "land" && !mario.placed) mario.lose("getting up from a spin pound is not modelled");
      else stepGround(mario, controls);
  }
}

/** Advances him by one frame, on which the world does `events` to him. */
export function stepMario(mario: Mario, controls: Controls, events: readonly WorldEvent[]): void {
  const pounding = mario.state === "spin-pound";
  let frameTaken = false;
  for (const event of events) {
    mario.pivotTarget = NaN;
    frameTaken = event.kind !== "start";
    if (event.kind === "start") start(mario, event);
    else place(mario, event, event.kind);
  }
  if (controls.leavesPlay) mario.lose("a button opens a menu or another view");
  else if (!frameTaken) {
    if (controls.movesCamera) followCamera(mario);
    act(mario, controls);
  } else if (mario.state === "land") {
    if (pounding) mario.placed = false;
    else if (controls.jumpPressed || controls.throwPressed) stepGround(mario, controls);
    else judgeLanding(mario, controls);
  }
  mario.step++;
}
