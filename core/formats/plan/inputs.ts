import { CONSOLES } from "../../consoles/index.ts";
import { GESTURES, type Gesture } from "../../consoles/switch/gestures.ts";
import type { Stick } from "../../consoles/switch/stick-profile.ts";
import { GAMES } from "../../games/index.ts";
import type { StickName } from "../../plan/frames.ts";
import type { Words } from "../../plan/words.ts";
import { quoted } from "../../wording.ts";
import { type Dialect, defaultGame, settingLines } from "./dialect.ts";
import { polarStick } from "./polar.ts";

/** A game value, the bytes of an 8-bit pad, or a direction in the world. */
export type StillStick = Stick | { bytes: Stick } | { aim: number };

/** A stick that turns by `step` each frame, or moves evenly to `last`. */
export type Ramp = { first: number; radius: number } & ({ step: number } | { last: number; lastRadius: number });

/** A stick's value on each frame of a line that lasts `count`. A pattern has no `ramp`. */
export type MovingStick = ((index: number, count: number) => Stick) & { ramp?: Ramp };

export type StickPath = StillStick | MovingStick;

export interface LineInputs {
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

function stickAt(degrees: number, radius: number, { console, rounding }: Dialect): Stick {
  return polarStick(degrees, radius * console.stickRange.max, rounding);
}

export function rampPath(ramp: Ramp, dialect: Dialect): MovingStick {
  const { first, radius } = ramp;
  const path: MovingStick = (index, count) => {
    if ("step" in ramp) return stickAt(first + index * ramp.step, radius, dialect);
    const share = count > 1 ? index / (count - 1) : 1;
    return stickAt(first + (ramp.last - first) * share, radius + (ramp.lastRadius - radius) * share, dialect);
  };
  path.ramp = ramp;
  return path;
}

function parseStick(words: Words, dialect: Dialect): StickPath {
  const { console } = dialect;
  const { min, max } = console.stickRange;
  if (console.profiles.length > 0 && words.take("bytes")) {
    words.oneOf(["("]);
    const [x, y] = words.integerList(["x", "y"], 0, 255);
    return { bytes: [x, y] };
  }
  if (words.takeListBracket()) {
    const [x, y] = words.integerList(["x", "y"], min, max);
    return [x, y];
  }
  if (!words.atNumber()) words.expected("an angle or (x, y)");
  const radiusOr = (usual: number): number => (words.take("radius") ? words.number("a radius", 0, 1) : usual);
  const first = angle(words);
  const radius = radiusOr(1);
  if (words.take("step")) return rampPath({ first, radius, step: angle(words) }, dialect);
  if (!words.take("to")) return stickAt(first, radius, dialect);
  return rampPath({ first, radius, last: angle(words), lastRadius: radiusOr(radius) }, dialect);
}

const LINE_WORDS = ["hold", "release", "tap", "repeat", "end", "expect", "let", "label", "include"];

function refuseWord(words: Words, word: string, { console, game, buttons, sticks, stickPatterns }: Dialect): never {
  if (word === ",") words.expected("an input");
  if (word.endsWith(":")) words.fail(`${quoted(word)} is not an input. A label is written "label NAME"`);
  if (word === "=") words.fail('a variable is defined by "let NAME = VALUE"');
  if (words.atNumber() && /[\d$]/.test(word))
    words.fail("the number of frames comes first on a line, and a radius follows the word radius");
  const home = Object.values(CONSOLES).find((other) => Object.hasOwn(other.buttons, word));
  if (home) {
    const lines = settingLines(home.name, GAMES[game].console ? defaultGame(home.name) : game);
    const remedy = lines.length > 0 ? `. A plan for the ${home.title} says "${lines[0]}" at its top` : "";
    words.fail(`${quoted(word)} is a button of the ${home.title}, and this input is for the ${console.title}${remedy}`);
  }
  const owner = Object.values(GAMES).find(({ planWords }) => planWords.lineWords.includes(word));
  const steerer = Object.values(GAMES).find(({ steering }) => steering?.word === word);
  if (steerer) words.fail(`${quoted(word)} is an input for ${steerer.title}, and this plan is not for that game`);
  if (owner && owner !== GAMES[game])
    words.fail(`${quoted(word)} is a line for ${owner.title}, and this plan says "game ${game}"`);
  if (owner || LINE_WORDS.includes(word))
    words.fail(`${quoted(word)} starts a line of its own, with no number before it`);
  if (word.startsWith("//")) words.fail("a comment starts with #");
  if (word.includes("+")) words.fail(`${quoted(word)} is not an input. Spaces separate inputs, as in "a b"`);
  const { steering } = GAMES[game];
  const others = [
    ...stickPatterns.keys(),
    ...(steering ? [steering.word] : []),
    ...(console.hasMotion ? ["motion", ...GESTURES.map((each) => each.word)] : []),
  ];
  const known = [...buttons.keys(), ...sticks.keys(), ...others].join(", ");
  return words.fail(`${quoted(word)} is not an input. The inputs are ${known}`);
}

/** Reads inputs up to the end of the line or one of the words in `until`. */
export function parseInputs(words: Words, dialect: Dialect, until: readonly string[] = []): LineInputs {
  const inputs: LineInputs = { buttons: 0 };
  const { steering } = GAMES[dialect.game];
  const claim = (part: StickName | "motion"): void => {
    if (inputs[part]) words.fail(`the line already sets ${part === "motion" ? "motion" : "this stick"}`);
    words.skip();
  };
  for (let word = words.peek(); word !== undefined && !until.includes(word); word = words.peek()) {
    const button = dialect.buttons.get(word);
    const stick = dialect.sticks.get(word);
    const pattern = dialect.stickPatterns.get(word);
    if (button) {
      words.skip();
      inputs.buttons |= button;
    } else if (stick) {
      claim(stick);
      inputs[stick] = parseStick(words, dialect);
    } else if (pattern) {
      claim("leftStick");
      const sticks = pattern(words);
      inputs.leftStick = (index) => [sticks[2 * index], sticks[2 * index + 1]];
      inputs.frames = sticks.length / 2;
    } else if (word === steering?.word) {
      claim("leftStick");
      inputs.leftStick = { aim: steering.read(words) };
    } else if (!dialect.console.hasMotion) refuseWord(words, word, dialect);
    else if (word === "motion") {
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
