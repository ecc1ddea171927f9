import { gameOf } from "../../games/index.ts";
import { type Claim, NOW, parseExpectation } from "../../plan/parse-expectation.ts";
import { MAX_FRAMES } from "../../plan/plan.ts";
import type { Wait } from "../../plan/waits.ts";
import type { Words } from "../../plan/words.ts";
import { MOTION_WORK, TOO_LONG } from "../limits.ts";
import type { Dialect } from "./dialect.ts";
import { type LineInputs, parseInputs } from "./inputs.ts";
import type { HeldInputs, Timeline } from "./timeline.ts";
import { parseWait } from "./wait-line.ts";

/** A line, or a whole repeat. Its size is known before it is added, so that a huge one costs nothing to refuse. */
export interface Step {
  frames: number;
  /** In frames of one input. */
  work: number;
  addTo(timeline: Timeline): void;
  /** The rest says what kind of line it is, for the editor. */
  plays?: LineInputs;
  waits?: Wait;
  taps?: Tap;
  claim?: Claim;
  changesHeld?: boolean;
  /** Then `plays` says nothing. */
  isUnread?: boolean;
}

export interface Tap {
  inputs: LineInputs;
  count: number;
  delay: number;
}

/** An expectation or a game's line is kept as an object, which costs far more than a frame. */
const ANNOTATION_WORK = 100;

const instant = (work: number, addTo: Step["addTo"]): Step => ({ frames: 0, work, addTo });
const holding = (work: number, addTo: Step["addTo"]): Step => ({ frames: 0, work, addTo, changesHeld: true });
const workOf = (inputs: LineInputs, count: number): number => count * (inputs.motion ? MOTION_WORK : 1);

/** Arithmetic may come to 0, so that a variable can leave a line out. */
export function parseCount(words: Words, what = "a number of frames"): number {
  const isComputed = !words.atPlainNumber() && words.atNumber();
  if (!isComputed && Number(words.peek()) > MAX_FRAMES) words.fail(TOO_LONG);
  return words.integer(what, isComputed ? 0 : 1, MAX_FRAMES);
}

/** After `wait for`. */
function waitStep(words: Words, dialect: Dialect): Step {
  const wait = parseWait(words, dialect.console);
  if (words.peek() !== undefined && !words.take("with"))
    words.expected('"limit" and a time, then "with" and inputs, or the end of the line');
  const inputs = parseInputs(words, dialect);
  if (inputs.frames) words.failLine("a wait repeats one frame, so it cannot play a pattern");
  const addTo = (timeline: Timeline): void => {
    if (timeline.builder.length > timeline.now)
      words.failLine('an earlier tap is not over when this wait begins. To press a button during a wait, use "hold"');
    timeline.waits.push({ ...wait, frame: timeline.now });
    timeline.play(inputs, 1, words);
  };
  return { frames: 1, work: ANNOTATION_WORK, addTo, plays: inputs, waits: wait };
}

function playStep(words: Words, dialect: Dialect): Step {
  const waits = words.take("wait");
  if (waits && words.take("for")) return waitStep(words, dialect);
  const count = waits || words.atNumber() ? parseCount(words) : undefined;
  if (waits || words.take("wait")) {
    if (words.peek() === "for") words.fail('"wait for" takes no number of frames before it. Put "limit" after it');
    words.end();
  }
  const inputs = parseInputs(words, dialect);
  if (count !== undefined && inputs.frames)
    words.fail("a pattern has its own length, so its line takes no number of frames");
  const frames = count ?? inputs.frames ?? 1;
  return {
    frames,
    work: workOf(inputs, frames) || 1,
    addTo: (timeline) => timeline.play(inputs, frames, words),
    plays: inputs,
  };
}

function holdStep(words: Words, dialect: Dialect): Step {
  if (words.peek() === undefined) words.expected("buttons or a stick");
  const { buttons, leftStick, rightStick, motion } = parseInputs(words, dialect);
  if (motion || typeof leftStick === "function" || typeof rightStick === "function")
    return words.fail("only buttons, and sticks that stay put, can be held");
  return holding(1, ({ held }) => {
    held.buttons |= buttons;
    held.leftStick = leftStick ?? held.leftStick;
    held.rightStick = rightStick ?? held.rightStick;
  });
}

function releaseStep(words: Words, { buttons, sticks }: Dialect): Step {
  const names: string[] = [];
  do names.push(words.oneOf(["all", ...buttons.keys(), ...sticks.keys()]));
  while (words.peek() !== undefined);
  const release = (held: HeldInputs, name: string): void => {
    const [bit, stick] = [buttons.get(name) ?? 0, sticks.get(name)];
    if (!(stick ? held[stick] : held.buttons & bit)) words.failLine(`${name} is not being held`);
    held.buttons &= ~bit;
    if (stick) held[stick] = undefined;
  };
  return holding(names.length, (timeline) => {
    if (names.includes("all")) timeline.held = { buttons: 0 };
    else for (const name of names) release(timeline.held, name);
  });
}

function tapStep(words: Words, dialect: Dialect): Step {
  const inputs = parseInputs(words, dialect, ["for", "after"]);
  if (inputs.leftStick || inputs.rightStick || !(inputs.buttons || inputs.motion))
    words.fail("a tap takes buttons or a shake, and no stick");
  let [count, delay] = [1, 0];
  while (words.peek() !== undefined)
    if (words.oneOf(["for", "after"]) === "for") count = parseCount(words);
    else delay = words.integer("a number of frames", 0, MAX_FRAMES);
  const addTo = (timeline: Timeline): void => {
    if (timeline.now + delay + count > MAX_FRAMES) words.failLine(TOO_LONG);
    if (count > 0) timeline.tap(inputs, timeline.now + delay, count, words);
  };
  return { ...instant(workOf(inputs, count) || 1, addTo), taps: { inputs, count, delay } };
}

function expectStep(words: Words, dialect: Dialect): Step {
  const { subjects } = gameOf(dialect).planWords;
  if (Object.keys(subjects).length === 0)
    words.fail(`with "game ${dialect.game}" nothing is predicted, so nothing can be expected`, 1);
  const claim = parseExpectation(words, subjects);
  const { place } = claim;
  const { location } = words;
  const addTo = ({ now, claims }: Timeline): void => {
    if (now === 0 && typeof place === "object" && place.label === NOW && place.offset === 0)
      words.fail('no frame has been played yet: add "at" or "by" and a frame');
    claims.push({ claim, now, location });
  };
  return { ...instant(ANNOTATION_WORK, addTo), claim };
}

const ONE_UNREAD: Step = { frames: 1, work: 0, addTo: () => undefined, plays: { buttons: 0 }, isUnread: true };

/** In an outline, a line of which only the length matters. */
export const unreadStep = (frames: number): Step => (frames === 1 ? ONE_UNREAD : { ...ONE_UNREAD, frames });

export function labelStep(name: string): Step {
  return instant(ANNOTATION_WORK, ({ now, labels }) => void labels.push({ name, frame: now }));
}

function gameStep(words: Words, dialect: Dialect): Step {
  const line = gameOf(dialect).planWords.readLine(words);
  return instant(ANNOTATION_WORK, ({ now, gameLines }) => void gameLines.push({ line, frame: now }));
}

export function parseStep(words: Words, dialect: Dialect): Step {
  if (words.take("hold")) return holdStep(words, dialect);
  if (words.take("release")) return releaseStep(words, dialect);
  if (words.take("tap")) return tapStep(words, dialect);
  if (words.take("expect")) return expectStep(words, dialect);
  const isGameLine = gameOf(dialect).planWords.lineWords.includes(words.peek() ?? "");
  return isGameLine ? gameStep(words, dialect) : playStep(words, dialect);
}

/** A comment inside a repeat is kept once. */
export function commentStep(text: string): Step {
  let kept = false;
  return instant(1, ({ now, comments }) => {
    if (!kept) comments.push({ frame: now, text });
    kept = true;
  });
}

export function repeatStep(times: number, body: readonly Step[]): Step {
  const total = (part: "frames" | "work"): number => times * body.reduce((sum, step) => sum + step[part], 0);
  const addTo = (timeline: Timeline): void => {
    for (let round = 0; round < times; round++) for (const step of body) step.addTo(timeline);
  };
  return { frames: total("frames"), work: total("work") + times, addTo };
}

/** A plan's line as it was written, for the editor. */
export interface Line {
  /** Within its own file. */
  number: number;
  text: string;
  /** As it stands after the line. */
  dialect: Dialect;
  /** Of a line that changes it. */
  dialectBefore?: Dialect;
  step?: Step;
  /** The version and the settings, which only the top of a file may hold. */
  isHeader?: boolean;
  /** Of a `repeat` or an `include`. */
  block?: Block;
}

export interface Block {
  lines: Line[];
  times: number;
  /** Of a repeat. */
  end?: Line;
}
