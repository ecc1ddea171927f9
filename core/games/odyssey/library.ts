export { planThroughProfile, STICK_PROFILES, stickProfile, throughProfile } from "../../consoles/switch/profiles.ts";
export type { Stick, StickProfile } from "../../consoles/switch/stick-profile.ts";
export type { MarioChange, MarioComparison } from "./compare.ts";
export {
  type ExplainedSpin,
  type ExplainOptions,
  explainFrame,
  explainSpins,
  type NearMiss,
  type SpinExplanation,
} from "./explain/explain.ts";
export { explainMoves, type MissedMove } from "./explain/missed-moves.ts";
export { createOdyssey, type OdysseyGame, OdysseyInput, type OdysseySetup, type OdysseyState } from "./mario/game.ts";
export { MARIO_MOVES, type MoveName } from "./mario/moves.ts";
export type { Platform, StageOptions } from "./mario/stage.ts";
export type { MarioMotion, MarioStart } from "./mario/start.ts";
export type { OdysseyOutcome, OdysseySide } from "./outcome.ts";
export { type PatternForm, type PatternName, spinPattern } from "./patterns.ts";
export { type PollingModel, phaseSurvival } from "./phases.ts";
export { type OdysseyPlan, odysseyPlan, type WorldEvent } from "./plan.ts";
export { planSpin } from "./planner/plan-spin.ts";
export { NEVER_BACK, type PlannedSpin, type Sector, type SpinRequest } from "./planner/request.ts";
export { type OdysseySimulation, simulateOdyssey } from "./simulate.ts";
export { findSpins, type SpinDirection, type SpinOptions, type Validation } from "./spin.ts";
export { spinSpeeds } from "./spin-speed.ts";
export { type SpinMotion, type SpinSummary, summariseSpins } from "./spin-summary.ts";
export { MARIO_STATES, type MarioState } from "./subjects.ts";
export { sweptArea } from "./swept-area.ts";
export {
  CERTAINTIES,
  type Certainty,
  type MarioColumns,
  type MarioFrame,
  type MoveSpan,
  marioAt,
  moveTimeline,
  type StateSpan,
  stateTimeline,
} from "./track/columns.ts";
export type { Crossing } from "./track/crossings.ts";
export type { GroundSpin, Reversal, SidewaysRoll } from "./track/highlights.ts";
export type { ModelGap } from "./track/knowledge.ts";
