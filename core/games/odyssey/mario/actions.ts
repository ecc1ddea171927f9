// Jumps, throws and rolls. Of these only the spin jump and the spin pound have modelled speeds.
import type { Controls } from "./controls.ts";
import type { Mario } from "./mario.ts";

/** From `PlayerConst`: `mSpinJumpPower`, `mSpinJumpGravity` and `mSpinJumpMoveSpeedMax`. */
const SPIN_JUMP = { launch: 20, gravity: 0.4, fallCap: 35, horizontalCap: 8 };
/** From `PlayerConst`: `mSpinJumpDownFallInitSpeed`, `mSpinJumpDownFallPower` and `mSpinJumpDownFallSpeedMax`. */
const SPIN_POUND = { start: 35, gain: 1.5, cap: 45, lockedSteps: 5 };
/** The quickest throw lets go of the cap after this many frames. */
const THROW_FRAMES = 7;

const NO_LANDING = "the plan does not say when he lands";

export function forgetMotion(mario: Mario, reason: string): void {
  mario.forgetSpeed(reason);
  mario.forgetFacing(reason);
}

export function beginJump(mario: Mario, { buffered }: Controls): void {
  // Whether a buffered spin turns a standing jump into a spin jump is unknown; he is in the air either way.
  mario.enter(buffered && mario.state === "idle" ? "airborne" : "jump");
  mario.verticalSpeed = NaN;
  forgetMotion(mario, "a jump is not modelled");
}

export function stepJump(mario: Mario): void {
  if (!mario.eventAhead) mario.lose(NO_LANDING);
}

export function beginSpinJump(mario: Mario): void {
  mario.enter("spin-jump");
  if (mario.speed > SPIN_JUMP.horizontalCap) mario.move(mario.heading, SPIN_JUMP.horizontalCap);
  mario.verticalSpeed = SPIN_JUMP.launch;
  mario.height = SPIN_JUMP.launch;
}

/** The spin jump and the spin pound. */
export function stepSpinJump(mario: Mario, controls: Controls): void {
  if (!mario.eventAhead && !(mario.height > 0)) {
    mario.lose(NO_LANDING);
    return;
  }
  if (mario.state === "spin-jump" && controls.throwPressed) {
    beginThrow(mario, true);
    mario.verticalSpeed = NaN;
    return;
  }
  if (mario.state === "spin-jump" && controls.crouchPressed) {
    mario.enter("spin-pound");
    mario.verticalSpeed = -SPIN_POUND.start;
  } else if (mario.state === "spin-pound" && !controls.crouchHeld && mario.step > SPIN_POUND.lockedSteps) {
    mario.enter("spin-jump");
  }
  mario.verticalSpeed =
    mario.state === "spin-pound"
      ? Math.max(-SPIN_POUND.cap, mario.verticalSpeed - SPIN_POUND.gain)
      : Math.max(-SPIN_JUMP.fallCap, mario.verticalSpeed - SPIN_JUMP.gravity);
  mario.height += mario.verticalSpeed;
  if (controls.held || mario.speed !== 0) forgetMotion(mario, "steering in the air is not modelled");
}

export function beginThrow(mario: Mario, spinning: boolean): void {
  mario.enter(spinning ? "spin-throw" : "cap-throw");
  forgetMotion(mario, "a throw is not modelled");
}

export function stepThrow(mario: Mario, controls: Controls): void {
  if (controls.jumpPressed && mario.verticalSpeed === 0) beginJump(mario, controls);
  else if (mario.step >= THROW_FRAMES) mario.lose("the end of a throw is not modelled");
}

/** A crouch does not turn him, so he sets off the way that he faces, whichever way he slides. */
export function beginRoll(mario: Mario): void {
  const { frame, facing, slide } = mario;
  if (slide && !Number.isNaN(facing)) mario.sidewaysRolls.push({ frame, facingDegrees: facing, ...slide });
  mario.enter("roll");
  mario.verticalSpeed = NaN;
  mario.forgetSpeed("a roll is not modelled");
}

export function stepRoll(mario: Mario, controls: Controls): void {
  forgetMotion(mario, "a roll is not modelled");
  if (controls.jumpPressed) beginJump(mario, controls);
  else if (controls.throwPressed && !controls.crouchHeld) {
    // The roll cancel.
    beginThrow(mario, false);
    mario.verticalSpeed = 0;
  } else if (!controls.crouchHeld && !mario.placed) mario.lose("the end of a roll is not modelled");
}
