export { planThroughProfile, STICK_PROFILES, stickProfile, throughProfile } from "../../consoles/switch/profiles.ts";
export type { Stick, StickProfile } from "../../consoles/switch/stick-profile.ts";
export {
  type ExplainedSpin,
  type ExplainOptions,
  explainFrame,
  explainSpins,
  type NearMiss,
  type SpinExplanation,
} from "./explain/explain.ts";
export type { GroundSpin, ModelGap, Reversal, SidewaysRoll } from "./mario/mario.ts";
export { type StateSpan, stateTimeline } from "./mario/timeline.ts";
export { type MarioColumns, type MarioFrame, marioAt } from "./mario/track.ts";
export type { OdysseyOutcome, OdysseySide } from "./outcome.ts";
export { type PatternForm, type PatternName, spinPattern } from "./patterns.ts";
export { type PollingModel, phaseSurvival } from "./phases.ts";
export { type MarioMotion, type OdysseyPlan, odysseyPlan, type WorldEvent } from "./plan.ts";
export { planSpin } from "./planner/plan-spin.ts";
export { NEVER_BACK, type PlannedSpin, type Sector, type SpinRequest } from "./planner/request.ts";
export { type OdysseySimulation, simulateOdyssey } from "./simulate.ts";
export { findSpins, type SpinDirection, type SpinOptions, type Validation } from "./spin.ts";
export { spinSpeeds } from "./spin-speed.ts";
export { type SpinMotion, type SpinSummary, summariseSpins } from "./spin-summary.ts";
export { MARIO_STATES, type MarioState } from "./subjects.ts";
export { sweptArea } from "./swept-area.ts";
