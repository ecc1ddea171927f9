import { type Input, PAUSE, parseInput, plainStick } from "./inputs.ts";
import { constant, parseCountExpression, Tokens } from "./tokens.ts";

/** Frames, which count backward if negative; `*` to hold; or `?` for the rest of the row. */
export type Length = number | "*" | "?";

/** From the loosest to the tightest. */
const JOINERS = ["|", "/", "&"] as const;

type Joiner = (typeof JOINERS)[number];

/** A cell as written. */
type Syntax =
  | { kind: "input"; input: Input; length?: Length }
  | { kind: "group"; inner: Syntax; length?: Length }
  | { kind: Joiner; parts: Syntax[] };

/** A cell as played. Without a `length` it lasts as long as what holds it. */
export type Action = { length?: Length } & (
  | { kind: "input"; input: Input }
  | { kind: "&"; parts: Action[] }
  | { kind: "|" | "/"; steps: SequencePart[] }
);

export interface SequencePart {
  length: Length;
  action: Action;
}

function parseLength(tokens: Tokens): Length | undefined {
  if (!tokens.take("[")) return undefined;
  const length = tokens.take("*") ? "*" : tokens.take("?") ? "?" : Math.trunc(constant(parseCountExpression(tokens)));
  tokens.need("]");
  return length;
}

function parseAtom(tokens: Tokens): Syntax {
  const before = parseLength(tokens);
  const next = tokens.peek();
  if (next === "(") {
    const inner = tokens.enclosed(() => parseJoined(tokens, 0));
    return { kind: "group", inner, length: before ?? parseLength(tokens) };
  }
  const input = next === undefined || "|/&)".includes(next) ? PAUSE : parseInput(tokens);
  return { kind: "input", input, length: before ?? parseLength(tokens) };
}

function parseJoined(tokens: Tokens, level: number): Syntax {
  if (level === JOINERS.length) return parseAtom(tokens);
  const first = parseJoined(tokens, level + 1);
  if (tokens.peek() !== JOINERS[level]) return first;
  const parts = [first];
  while (tokens.take(JOINERS[level])) parts.push(parseJoined(tokens, level + 1));
  return { kind: JOINERS[level], parts };
}

/**
 * The compiler gives a whole step the first `[n]` that stands anywhere in it, and strikes out each one like it.
 * So `a&[2]b` presses both for two frames.
 */
function takeLength(node: Syntax, found?: Length): Length | undefined {
  if ("parts" in node) return node.parts.reduce<Length | undefined>((length, part) => takeLength(part, length), found);
  const length = found ?? node.length;
  if (node.length === length) node.length = undefined;
  return node.kind === "group" ? takeLength(node.inner, length) : length;
}

function hasSteps(node: Syntax): boolean {
  if (node.kind === "input") return false;
  return node.kind === "group" ? hasSteps(node.inner) : node.kind !== "&" || node.parts.some(hasSteps);
}

function startsWithTimedGroup(node: Syntax): boolean {
  return "parts" in node ? startsWithTimedGroup(node.parts[0]) : node.kind === "group" && node.length !== undefined;
}

function actionOf(node: Syntax): Action {
  const length = !hasSteps(node) || startsWithTimedGroup(node) ? takeLength(node) : undefined;
  const bare = node.kind === "group" ? node.inner : node;
  if (bare.kind === "input") return { kind: "input", input: bare.input, length: bare.length ?? length };
  if (bare.kind === "group") return { kind: "&", parts: [actionOf(bare)], length };
  if (bare.kind === "&") return { kind: "&", parts: bare.parts.map(actionOf), length };
  const steps = bare.parts.map((part) => ({ length: takeLength(part) ?? 1, action: actionOf(part) }));
  return { kind: bare.kind, steps, length };
}

export interface Cell {
  action: Action;
  /** How costly its arithmetic can be on each frame. */
  tokenCount: number;
}

/** A cell whose variables have been replaced. */
export function parseCell(text: string): Cell {
  const input = plainStick(text);
  if (input) return { action: { kind: "input", input, length: undefined }, tokenCount: 1 };
  const tokens = new Tokens(text);
  const syntax = parseJoined(tokens, 0);
  tokens.end();
  return { action: actionOf(syntax), tokenCount: tokens.count };
}
