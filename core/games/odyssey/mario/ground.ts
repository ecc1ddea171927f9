// Standing, running, braking, spinning and crouching, and the buttons that interrupt them.
import type { Validation } from "../spin.ts";
import { SPIN_FRAMES, SPIN_SPEED_CAP, stepSpin } from "../spin-speed.ts";
import { beginJump, beginRoll, beginSpinJump, beginThrow } from "./actions.ts";
import type { Controls } from "./controls.ts";
import type { Mario } from "./mario.ts";
import { BRAKING, beginPivot, brakeOnce, opposes, RUN_SPEED, stepPivot } from "./pivot.ts";

/** A crouch takes this long to become a crouch walk, which turns him. */
const CROUCH_STILL_FRAMES = 2;

function isPivoting(mario: Mario): boolean {
  return !Number.isNaN(mario.pivotTarget);
}

/** Whether he would run, brake, turn or pivot on this frame. Undefined when he may or may not have stopped. */
function wouldRun(mario: Mario, { held }: Controls): boolean | undefined {
  if (held || isPivoting(mario)) return true;
  if (mario.state === "idle" || mario.state === "spin" || mario.speed === 0) return false;
  return mario.state === "run" || mario.speed > 0 ? true : undefined;
}

/** The game enters it through `PlayerJudgeStartGroundSpin::judge`. */
function beginSpin(mario: Mario, validation: Validation): void {
  const entry = Number.isNaN(mario.speed) ? undefined : { ...mario.velocity };
  mario.spins.push({ validation, frame: mario.frame, frames: 0, entry });
  mario.enter("spin");
  mario.pivotTarget = NaN;
}

function spin(mario: Mario, { stickX, stickY }: Controls): void {
  stepSpin(mario.velocity, stickX, stickY);
  mario.speedLimit = Math.max(mario.speedLimit, SPIN_SPEED_CAP);
  mario.spins[mario.spins.length - 1].frames++;
  if (mario.speed !== 0) mario.turnToward(mario.heading, "a spin turns him toward his motion at a rate not modelled");
}

function stepRunning(mario: Mario, controls: Controls): void {
  if (mario.speed === 0 && opposes(mario.facing, controls.stickDegrees)) {
    beginPivot(mario, controls);
    return;
  }
  if (mario.state !== "run") mario.enter("run");
  mario.forgetSpeed("running is not modelled", RUN_SPEED);
  mario.turnToward(controls.stickDegrees, "turning while he runs is not modelled");
}

function slowDown(mario: Mario, running: boolean | undefined): void {
  if (running === false && mario.speed > 0) mario.forgetSpeed("how he stops after a spin is not modelled", 0);
  const state = running === false ? "idle" : "brake";
  if (mario.state !== state) mario.enter(state);
  if (!Number.isNaN(mario.speed)) brakeOnce(mario);
  else if (mario.step * BRAKING >= mario.speedLimit) {
    // However fast he was, braking has stopped him by now.
    mario.enter("idle");
    mario.move(0, 0);
  } else if (state === "brake" && mario.step === 1)
    mario.gaps.push({ frame: mario.frame, quantity: "state", reason: "when he stops depends on his speed" });
}

function crouch(mario: Mario, controls: Controls): void {
  if (mario.state !== "crouch") {
    const sliding = isPivoting(mario) && mario.speed > 0;
    mario.slide = sliding ? { headingDegrees: mario.heading, speed: mario.speed } : undefined;
    mario.enter("crouch");
  }
  if (controls.held || mario.speed !== 0) mario.forgetSpeed("sliding and walking in a crouch are not modelled");
  if (controls.held && mario.step >= CROUCH_STILL_FRAMES)
    mario.turnToward(controls.stickDegrees, "turning in a crouch is not modelled");
}

/** Returns whether a button took him out of what he was doing. */
function interrupt(mario: Mario, controls: Controls, spinning: boolean): boolean {
  const { jumpPressed, throwPressed, crouchHeld } = controls;
  if (!jumpPressed && !throwPressed && !crouchHeld) return false;
  if (crouchHeld && (throwPressed || !jumpPressed)) crouch(mario, controls);
  mario.pivotTarget = NaN;
  if (jumpPressed && spinning && !crouchHeld) beginSpinJump(mario);
  else if (jumpPressed) beginJump(mario, controls);
  else if (throwPressed && crouchHeld) beginRoll(mario);
  else if (throwPressed) beginThrow(mario, spinning);
  return true;
}

export function stepGround(mario: Mario, controls: Controls): void {
  if (mario.state === "crouch" && !controls.crouchHeld) {
    // Standing up clears his horizontal velocity.
    mario.enter("idle");
    mario.move(0, 0);
  }
  const running = wouldRun(mario, controls);
  let spinning = mario.state === "spin" && mario.step < SPIN_FRAMES;
  if (!spinning && controls.buffered && !controls.crouchHeld && running !== false) {
    if (running === undefined) {
      mario.lose("whether he still brakes, and so spins, depends on a speed that is not known");
      return;
    }
    beginSpin(mario, controls.buffered);
    spinning = true;
  }

  if (interrupt(mario, controls, spinning)) return;
  if (spinning) spin(mario, controls);
  else if (isPivoting(mario)) stepPivot(mario, controls);
  else if (controls.held) stepRunning(mario, controls);
  else slowDown(mario, running);
}
