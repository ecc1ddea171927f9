import { SYSTEM_BUTTONS } from "../consoles/switch/buttons.ts";
import { GESTURE_BY_NAME, type Gesture } from "../consoles/switch/gestures.ts";
import { hasSample, RESTING_MOTION } from "../consoles/switch/motion.ts";
import { bytesOfSticks, DEFAULT_PROFILES } from "../consoles/switch/profiles.ts";
import type { Plan } from "../games/index.ts";
import { gameOf } from "../games/index.ts";
import type { SwitchPlan } from "../plan/plan.ts";
import { listed } from "../wording.ts";

export function framesWhere(length: number, holds: (frame: number) => unknown): number[] {
  const frames: number[] = [];
  for (let frame = 0; frame < length; frame++) if (holds(frame)) frames.push(frame);
  return frames;
}

/** One sentence that ends by naming the frames, or none if there are no frames. */
export function lossOn(frames: number[], what: string): string[] {
  return frames.length > 0 ? [`${what}: ${listed("frame", frames)}.`] : [];
}

/** What only our own format holds. */
export function annotationLosses(plan: Plan, format: string, keepsComments = false): string[] {
  const counts = {
    expectation: plan.expectations.length,
    "world event": gameOf(plan).planWords.linesOf(plan).length,
    comment: keepsComments ? 0 : plan.comments.length,
    label: plan.labels?.length ?? 0,
    scene: plan.sceneFile === undefined ? 0 : 1,
  };
  const waits = (plan.waits ?? []).map(({ frame }) => frame);
  return [
    ...lossOn(waits, `${format} cannot wait, so it plays one frame for each "wait for" and goes straight on`),
    ...Object.entries(counts)
      .filter(([, count]) => count > 0)
      .map(([what, count]) => `${format} has no ${what}s: ${count} left out.`),
  ];
}

export function systemButtonLosses({ frames }: SwitchPlan, format: string): string[] {
  const pressed = framesWhere(frames.length, (at) => frames.buttons[at] & SYSTEM_BUTTONS);
  return lossOn(pressed, `${format} has no Home or Capture button, so they are left out`);
}

/** Game values cannot tell apart the bytes that lie beyond full tilt. */
export function stickByteLosses({ frames }: SwitchPlan, format: string): string[] {
  if (!frames.stickBytes) return [];
  const [left, right, plainLeft, plainRight] = [frames, { ...frames, stickBytes: undefined }].flatMap((each) => [
    bytesOfSticks(each, "leftStick", DEFAULT_PROFILES[8]),
    bytesOfSticks(each, "rightStick", DEFAULT_PROFILES[8]),
  ]);
  const differs = (at: number): boolean => left[at] !== plainLeft[at] || right[at] !== plainRight[at];
  const changed = framesWhere(frames.length, (frame) => differs(2 * frame) || differs(2 * frame + 1));
  return lossOn(changed, `${format} has no stick bytes, so those beyond full tilt are moved onto the circle`);
}

/** The named gesture on each frame whose motion is one. */
export function gesturesByFrame({ frames, shakes }: Pick<SwitchPlan, "frames" | "shakes">): Map<number, Gesture> {
  const gestures = new Map<number, Gesture>();
  for (const { frame, gesture: name } of shakes) {
    const gesture = GESTURE_BY_NAME.get(name);
    if (gesture && frames.motion && hasSample(frames.motion, frame, gesture.sample)) gestures.set(frame, gesture);
  }
  return gestures;
}

export function movingFrames({ frames: { length, motion } }: SwitchPlan): number[] {
  return motion ? framesWhere(length, (frame) => !hasSample(motion, frame, RESTING_MOTION)) : [];
}

/** The losses of each player's input. The first's go unnamed. */
export function playerLosses<Each>(players: readonly Each[], lossesOf: (player: Each) => string[]): string[] {
  return players.flatMap((player, at) => lossesOf(player).map((loss) => (at ? `For player ${at + 1}, ${loss}` : loss)));
}

/** Of a format that has sixteen buttons, game values and motion. */
export function sixteenBitLosses(
  players: readonly (Plan & SwitchPlan)[],
  format: string,
  keepsComments = false,
): string[] {
  return playerLosses(players, (plan) => [
    ...systemButtonLosses(plan, format),
    ...annotationLosses(plan, format, keepsComments),
    ...stickByteLosses(plan, format),
  ]);
}
