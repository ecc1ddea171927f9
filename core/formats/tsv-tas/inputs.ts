import { GESTURE_BY_NAME, type Gesture } from "../../consoles/switch/gestures.ts";
import type { MotionVector } from "../../consoles/switch/motion.ts";
import { parseSum, type Value } from "../../plan/arithmetic.ts";
import { STICK_MAX } from "../../plan/frames.ts";
import { quoted } from "../../wording.ts";
import { ZERO } from "../hands.ts";
import type { Tokens } from "./tokens.ts";
import { constant, fault } from "./tokens.ts";
import { TSV_BUTTONS } from "./vocabulary.ts";

/** 0 is left and 1 is right. */
export type LeftOrRight = 0 | 1;

export interface PolarValue {
  radius: Value;
  degrees: Value;
}

export type CellInput =
  | { kind: "pause" }
  | { kind: "button"; bit: number }
  | { kind: "gesture"; gesture: Gesture }
  | { kind: "polar"; sides: readonly LeftOrRight[]; from: PolarValue; to?: PolarValue }
  | { kind: "coordinates"; sides: readonly LeftOrRight[]; x: number; y: number }
  | { kind: "acceleration"; sides: readonly LeftOrRight[]; acceleration: MotionVector }
  | { kind: "gyro"; sides: readonly LeftOrRight[]; attitude: MotionVector; rotation: MotionVector };

export interface Input {
  player: 1 | 2;
  effect: CellInput;
}

export const PAUSE: Input = { player: 1, effect: { kind: "pause" } };

const CALL = /^([lr]?)(sx|s|a|g)$/;
const SIDES: Record<string, readonly LeftOrRight[]> = { l: [0], r: [1], "": [0, 1] };
const SIGNS = new Map([
  ["+", "plus"],
  ["-", "minus"],
]);

function parseValues(tokens: Tokens, form: string, ...counts: number[]): Value[] {
  const values = tokens.enclosed(() => {
    const list = [parseSum(tokens)];
    while (tokens.take(";")) list.push(parseSum(tokens));
    return list;
  });
  return counts.includes(values.length) ? values : fault(`this input takes ${form}`);
}

function parsePolar(tokens: Tokens): PolarValue {
  const values = parseValues(tokens, "(angle) or (radius; angle)", 1, 2);
  return values.length === 1 ? { radius: 1, degrees: values[0] } : { radius: values[0], degrees: values[1] };
}

function parseCall(tokens: Tokens, written: string, kind: string, sides: readonly LeftOrRight[]): CellInput {
  if (kind === "s") {
    const from = parsePolar(tokens);
    if (!tokens.take("->")) return { kind: "polar", sides, from };
    // The first end says whose stick it is.
    if (!tokens.take(written)) tokens.take(written.replace(/^c/, ""));
    if (tokens.peek() !== "(") tokens.expected(`${written}(...) after "->"`);
    return { kind: "polar", sides, from, to: parsePolar(tokens) };
  }
  if (kind === "sx") {
    const [x, y] = tokens.counting(() => parseValues(tokens, "(x; y)", 2)).map(constant);
    if (![x, y].every((part) => Number.isInteger(part) && Math.abs(part) <= STICK_MAX))
      fault(`x and y are whole numbers from -${STICK_MAX} to ${STICK_MAX}`);
    return { kind: "coordinates", sides, x, y };
  }
  if (kind === "a") {
    const [x, y, z] = parseValues(tokens, "(x; y; z)", 3).map(constant);
    return { kind: "acceleration", sides, acceleration: [x, y, z] };
  }
  const [pitch, yaw, roll, x, y, z] = parseValues(tokens, "(pitch; yaw; roll), and three speeds or none", 3, 6).map(
    constant,
  );
  return { kind: "gyro", sides, attitude: [pitch, yaw, roll], rotation: x === undefined ? ZERO : [x, y, z] };
}

export const PLAIN_STICK = /^([lr])s(?:x\((-?\d{1,5}); ?(-?\d{1,5})|\((?:(\d+(?:\.\d+)?); ?)?(-?\d+(?:\.\d+)?))\)$/;

/** A cell that is one stick of plain numbers. A recorded script is mostly these, and they need no tokens. */
export function plainStick(text: string): Input | undefined {
  const found = PLAIN_STICK.exec(text);
  if (!found) return undefined;
  const sides = SIDES[found[1]];
  if (found[5])
    return {
      player: 1,
      effect: { kind: "polar", sides, from: { radius: Number(found[4] ?? 1), degrees: Number(found[5]) } },
    };
  const x = Number(found[2]);
  const y = Number(found[3]);
  return Math.max(Math.abs(x), Math.abs(y)) > STICK_MAX
    ? undefined
    : { player: 1, effect: { kind: "coordinates", sides, x, y } };
}

/** A button, a shake, a stick or a raw sample. A leading `c` gives it to player 2, who plays Cappy. */
export function parseInput(tokens: Tokens): Input {
  const written = tokens.next();
  const player = written.startsWith("c") ? 2 : 1;
  let word = player === 2 ? written.slice(1) : written;
  if (word === "" && SIGNS.has(tokens.peek() ?? "")) word = tokens.next();

  const call = tokens.peek() === "(" ? CALL.exec(word) : null;
  if (call) return { player, effect: parseCall(tokens, written, call[2], SIDES[call[1]]) };
  const bit = TSV_BUTTONS.get(SIGNS.get(word) ?? word);
  if (bit) return { player, effect: { kind: "button", bit } };
  const gesture = GESTURE_BY_NAME.get(word);
  if (gesture) return { player, effect: { kind: "gesture", gesture } };
  const known = [...TSV_BUTTONS.keys(), ...GESTURE_BY_NAME.keys(), "ls()", "rs()", "lsx()", "rsx()"].join(" ");
  return fault(`${quoted(written)} is not a TSV-TAS input. A comment starts with //, and inputs include ${known}`);
}
