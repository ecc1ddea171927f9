import { GESTURES, type Gesture } from "../../consoles/switch/gestures.ts";
import type { Stick } from "../../consoles/switch/stick-profile.ts";
import { PATTERN_NAMES, spinPattern } from "../../games/odyssey/patterns.ts";
import type { StickName } from "../../plan/frames.ts";
import type { Words } from "../../plan/words.ts";
import { quoted } from "../../wording.ts";
import { GAME_WORDS, type GameWords } from "./games.ts";
import { polarStick, type Rounding } from "./polar.ts";

export interface Dialect extends GameWords {
  rounding: Rounding;
}

/** A game value, or the bytes of an 8-bit pad. */
export type StillStick = Stick | { bytes: Stick };

/** A stick that stays put, or its value on each frame of a line that lasts `count`. */
export type StickPath = StillStick | ((index: number, count: number) => Stick);

export interface Inputs {
  buttons: number;
  leftStick?: StickPath;
  rightStick?: StickPath;
  motion?: { gesture: Gesture } | { sample: number[] };
  /** Set by a pattern, which has a length of its own. */
  frames?: number;
}

const MOST_DEGREES = 1e6;
const MOTION_NAMES = ["acceleration", "rotation"].flatMap((kind) => [..."xyz"].map((axis) => `${kind} ${axis}`));

const angle = (words: Words): number => words.number("an angle in degrees", -MOST_DEGREES, MOST_DEGREES);

function parseStick(words: Words, { game, stickMin, stickMax, rounding }: Dialect): StickPath {
  if (game === "odyssey" && words.take("bytes")) {
    words.oneOf(["("]);
    const [x, y] = words.integerList(["x", "y"], 0, 255);
    return { bytes: [x, y] };
  }
  if (words.take("(")) {
    const [x, y] = words.integerList(["x", "y"], stickMin, stickMax);
    return [x, y];
  }
  if (!words.atNumber()) words.expected("an angle or (x, y)");
  const radiusOr = (usual: number): number => (words.take("radius") ? words.number("a radius", 0, 1) : usual);
  const at = (degrees: number, radius: number): Stick => polarStick(degrees, radius * stickMax, rounding);
  const first = angle(words);
  const radius = radiusOr(1);
  if (words.take("step")) {
    const step = angle(words);
    return (index) => at(first + index * step, radius);
  }
  if (!words.take("to")) return at(first, radius);
  const last = angle(words);
  const lastRadius = radiusOr(radius);
  return (index, count) => {
    const share = count > 1 ? index / (count - 1) : 1;
    return at(first + (last - first) * share, radius + (lastRadius - radius) * share);
  };
}

function parsePattern(words: Words): { leftStick: StickPath; frames: number } {
  const name = words.oneOf(PATTERN_NAMES);
  const early = words.takeAny(["cw", "ccw"]);
  const degrees = words.atNumber() ? words.integer("an angle in degrees", -MOST_DEGREES, MOST_DEGREES) : 90;
  const sticks = spinPattern(name, degrees, early ?? words.takeAny(["cw", "ccw"]) ?? "ccw");
  return { leftStick: (index) => [sticks[2 * index], sticks[2 * index + 1]], frames: sticks.length / 2 };
}

const LINE_WORDS = ["hold", "release", "tap", "repeat", "end", "expect"];

function refuseWord(words: Words, word: string, { game, buttons, sticks }: Dialect): never {
  if (word === ",") words.expected("an input");
  if (words.atNumber()) words.fail("the number of frames comes first on a line, and a radius follows the word radius");
  if (game === "odyssey" && GAME_WORDS.sm64.buttons.has(word))
    words.fail(
      `${quoted(word)} is an N64 button, and this input is for the Switch. A plan for the N64 says "game sm64" at its top`,
    );
  if (LINE_WORDS.includes(word)) words.fail(`${quoted(word)} starts a line of its own, with no number before it`);
  if (word.startsWith("//")) words.fail("a comment starts with #");
  if (word.includes("+")) words.fail(`${quoted(word)} is not an input. Spaces separate inputs, as in "a b"`);
  const others = game === "odyssey" ? ["pattern", "motion", ...GESTURES.map((each) => each.word)] : [];
  const known = [...buttons.keys(), ...sticks.keys(), ...others].join(", ");
  return words.fail(`${quoted(word)} is not an input. The inputs are ${known}`);
}

/** Reads inputs up to the end of the line or one of the words in `until`. */
export function parseInputs(words: Words, dialect: Dialect, until: readonly string[] = []): Inputs {
  const inputs: Inputs = { buttons: 0 };
  const claim = (part: StickName | "motion"): void => {
    if (inputs[part]) words.fail(`the line already sets ${part === "motion" ? "motion" : "this stick"}`);
    words.skip();
  };
  for (let word = words.peek(); word !== undefined && !until.includes(word); word = words.peek()) {
    const button = dialect.buttons.get(word);
    const stick = dialect.sticks.get(word);
    if (button) {
      words.skip();
      inputs.buttons |= button;
    } else if (stick) {
      claim(stick);
      inputs[stick] = parseStick(words, dialect);
    } else if (dialect.game !== "odyssey") refuseWord(words, word, dialect);
    else if (word === "pattern") {
      claim("leftStick");
      Object.assign(inputs, parsePattern(words));
    } else if (word === "motion") {
      claim("motion");
      words.oneOf(["("]);
      inputs.motion = { sample: words.integerList(MOTION_NAMES, -32768, 32767) };
    } else {
      const gesture = GESTURES.find((each) => each.word === word) ?? refuseWord(words, word, dialect);
      claim("motion");
      inputs.motion = { gesture };
    }
  }
  return inputs;
}
