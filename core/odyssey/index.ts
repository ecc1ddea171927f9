export { PATTERN_NAMES, type PatternName, spinPattern } from "../plan/patterns.ts";
export { DEFAULT_PROFILES, STICK_PROFILES, stickProfile, throughProfile } from "./profiles.ts";
export { findSpins, type SpinDirection, type SpinOptions, type Validation } from "./spin.ts";
export { spinSpeeds } from "./spin-speed.ts";
export type { Stick, StickProfile } from "./stick-profile.ts";
export { MARIO_STATES, type MarioState, ODYSSEY_SUBJECTS } from "./subjects.ts";
