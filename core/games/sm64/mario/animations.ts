// Many actions last as long as their animation, and one that is already playing does not start again.

export interface Animation {
  /** Its index in `ANIMATIONS`. */
  id: number;
  firstFrame: number;
  lastFrame: number;
  /** The frame that follows the last. */
  afterLast: number;
}

export const ANIMATIONS: Animation[] = [];

/** From the header's `loopEnd` and `startFrame`. */
function animation(length: number, firstFrame = 0, loops = false): Animation {
  const id = ANIMATIONS.length;
  ANIMATIONS.push({ id, firstFrame, lastFrame: length - 1, afterLast: loops ? 0 : length - 1 });
  return ANIMATIONS[id];
}

/** Stands for every animation whose frames no rule reads. */
export const UNTIMED = animation(255, 0, true);

/** The decompilation's `MARIO_ANIM_*`. */
export const Anim = {
  idleHeadLeft: animation(30),
  idleHeadRight: animation(30),
  idleHeadCenter: animation(30),
  startSleepIdle: animation(50),
  startSleepScratch: animation(67),
  startSleepYawn: animation(59),
  startSleepSitting: animation(64),
  shiveringReturnToIdle: animation(17),
  startCrouching: animation(6),
  stopCrouching: animation(10),
  startCrawling: animation(8),
  stopCrawling: animation(8),
  turningPart2: animation(18, 1),
  stopSkid: animation(18, 1),
  stopSlide: animation(20, 1),
  slowLandFromDive: animation(38),
  crouchFromSlideKick: animation(14),
  landFromSingleJump: animation(38, 22),
  landFromDoubleJump: animation(18),
  tripleJumpLand: animation(32),
  slideflipLand: animation(10),
  generalLand: animation(24, 9),
  crouchFromFastLongjump: animation(16),
  crouchFromSlowLongjump: animation(18),
  groundPoundLanding: animation(6),
  standUpFromLavaBoost: animation(15),
  firstPunch: animation(5),
  firstPunchFast: animation(10),
  secondPunch: animation(4),
  secondPunchFast: animation(13),
  groundKick: animation(26),
  breakdance: animation(24),
  airKick: animation(21),
  slideKick: animation(8),
  dive: animation(20),
  forwardSpinningFlip: animation(42),
  airborneOnStomach: animation(15, 0, true),
  backwardKb: animation(30),
  forwardKb: animation(30),
  fallOverBackwards: animation(80),
  landOnStomach: animation(80),
  groundBonk: animation(40),
  slowLedgeGrab: animation(34),
  fastLedgeGrab: animation(16),
  climbDownLedge: animation(10),
  hangOnCeiling: animation(54),
  moveOnWireNetLeft: animation(19),
  moveOnWireNetRight: animation(20),
  waterActionEnd: animation(25),
  waterGrabObjPart1: animation(5),
  waterGrabObjPart2: animation(25),
  drowningPart1: animation(80),
  drowningPart2: animation(70),
  headStuckInGround: animation(155),
  bottomStuckInGround: animation(155),
  legsStuckInGround: animation(152),
  dyingFallOver: animation(96),
  suffocating: animation(100),
  dyingOnBack: animation(64),
  dyingOnStomach: animation(47),
};
