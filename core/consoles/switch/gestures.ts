import { SwitchButton } from "./buttons.ts";
import { type MotionVector, motionSample } from "./motion.ts";

/** A shake of the controller, with the values that the TSV-TAS-2 compiler gives the game for it. */
export interface Gesture {
  /** As TSV-TAS spells it. */
  name: string;
  /** As a plan spells it. */
  word: string;
  /** The buttons that stand for it in nx-TAS, through a game mod. */
  keys: number;
  twoHanded: boolean;
  acceleration: MotionVector;
  rotation: MotionVector;
  sample: readonly number[];
}

const { l, up, down, left, right } = SwitchButton;

export const SHAKE_KEYS = l | up | down | left | right;

function gesture(
  name: string,
  word: string,
  keys: number,
  acceleration: MotionVector,
  rotation: MotionVector,
): Gesture {
  const sample = motionSample(acceleration, rotation);
  return { name, word, keys, twoHanded: !(keys & l), acceleration, rotation, sample };
}

export const GESTURES: readonly Gesture[] = [
  gesture("m", "shake", l, [0, 3, 0], [-3, 0, 0]),
  gesture("m-u", "shake-up", l | up, [0, 3, 0], [-3, 0, 0]),
  gesture("m-d", "shake-down", l | down, [0, 3, 0], [3, 0, 0]),
  gesture("m-l", "shake-left", l | left, [-3, 0, 0], [0, 2, 0]),
  gesture("m-r", "shake-right", l | right, [3, 0, 0], [0, -2, 0]),
  gesture("m-uu", "shake-both-up", up, [0, 3, 0], [-2, 0, 0]),
  gesture("m-dd", "shake-both-down", down, [0, 3, 0], [2, 0, 0]),
  gesture("m-ll", "shake-both-left", left, [-3, 0, 0], [0, 2, 0]),
  gesture("m-rr", "shake-both-right", right, [3, 0, 0], [0, -2, 0]),
];

export const GESTURE_BY_NAME: ReadonlyMap<string, Gesture> = new Map(GESTURES.map((each) => [each.name, each]));
