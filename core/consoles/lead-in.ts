// Neutral frames ahead of a plan. They stand apart from the consoles' table because boards compile them in.

/** Odyssey looks back 70 frames, so after this many it has forgotten any earlier stick. */
export const SWITCH_LEAD_IN_FRAMES = 72;
/** An N64 takes a sample at every poll, so neutral ones ahead of a movie would shift all of it. */
export const N64_POWER_ON_FRAMES = 0;
/** For a plan that begins in an N64 game that is under way. */
export const N64_JOINING_FRAMES = 1;
