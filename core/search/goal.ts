// What a search is for, in the words of `expect`.

import { ADVICE } from "../advice.ts";
import { assertPadFits } from "../consoles/codec.ts";
import { consoleOf, padNamed } from "../consoles/index.ts";
import type { PadName } from "../consoles/pad.ts";
import type { StickProfile } from "../consoles/switch/stick-profile.ts";
import { FramestickError, refuse } from "../errors.ts";
import { isWholeIn } from "../numbers.ts";
import type { SubjectType, SubjectValue } from "../plan/expectations.ts";
import { checkExpectation, expectationText } from "../plan/expectations.ts";
import { NOW, parseExpectation } from "../plan/parse-expectation.ts";
import type { BasePlan, Expectation } from "../plan/plan.ts";
import type { Words } from "../plan/words.ts";
import { readWords } from "../plan/words.ts";
import { quoted } from "../wording.ts";

/** A claim about the last frame. */
export type Condition = Pick<Expectation, "subject" | "negated" | "test">;

export interface Goal {
  conditions: Condition[];
  /** A subject that is a number. Without one, the fewest frames are best. */
  maximize?: string;
  /** The moves that are allowed, in order. Any may be left out but the last. */
  moves?: string[];
  /** Whether stick values are taken to reach the game unchanged. */
  exact?: boolean;
  /** The answer must hold under each of these too. */
  profiles: StickProfile[];
  /** Whether the answer may shake the controller. */
  shakes: boolean;
  /** The most frames to add. */
  maxFrames: number;
}

/** A goal as a user gives it. */
export interface GoalRequest {
  /** Each as it is written after `expect`, such as `height >= 300`. All hold on the last frame. */
  goal?: readonly string[];
  maximize?: string;
  moves?: readonly string[];
  /** The answer holds under every stick profile of this pad. Default: the console's first. */
  pad?: PadName;
  /** Take stick values to reach the game unchanged. Default: false. */
  exact?: boolean;
  /** Default: where the pad has motion, or `exact` is set and no pad is named. */
  shakes?: boolean;
  /** Default: 600. */
  maxFrames?: number;
}

const DEFAULT_MAX_FRAMES = 600;
/** A minute on the Switch. A longer route is better found in stretches. */
export const MAX_SEARCH_FRAMES = 3600;
/** How far off a wrong word or a missing event counts, beside a number's own distance. */
export const WRONG_WORD = 100;
/** Moves out of order are further from the goal than most numbers. */
export const WRONG_MOVES = 1000;
/** A number that fails only for being equal, or by less than can be printed. */
const LEAST_SHORTFALL = 0.001;

type SubjectTypes = Readonly<Record<string, SubjectType>>;

function fromWords<Value>(what: string, text: string, read: (words: Words) => Value): Value {
  return readWords(text, read, (reason) => refuse(`in ${what} ${quoted(text)}, ${reason}`));
}

function parseCondition(text: string, subjects: SubjectTypes): Condition {
  return fromWords("the goal", text, (words) => {
    words.take("expect");
    const { subject, negated, test, when, place } = parseExpectation(words, subjects);
    if (when !== "at" || typeof place !== "object" || place.label !== NOW || place.offset !== 0)
      words.fail('a goal holds on the last frame, so it takes no "at" or "by"');
    return { subject, negated, ...(test && { test }) };
  });
}

export function goalOf(request: GoalRequest, plan: BasePlan, subjects: SubjectTypes, moveSubject: string): Goal {
  const { exact = false, maxFrames = DEFAULT_MAX_FRAMES } = request;
  const conditions = (request.goal ?? []).map((text) => parseCondition(text, subjects));
  const numbers = Object.keys(subjects).filter((name) => subjects[name].kind === "number");
  const maximize =
    request.maximize === undefined
      ? undefined
      : fromWords("the subject to maximize", request.maximize, (words) => words.oneOf(numbers));
  const moveType = subjects[moveSubject];
  const moveWords = moveType.kind === "number" ? [] : moveType.words;
  const moves = request.moves?.length
    ? request.moves.map((move) => fromWords("the move", move, (words) => words.oneOf(moveWords)))
    : undefined;
  if (conditions.length === 0 && !maximize && !moves)
    throw new FramestickError(`there is nothing to search for: ${ADVICE.giveGoal}`);
  if (!isWholeIn(maxFrames, 1, MAX_SEARCH_FRAMES))
    throw new FramestickError(`a search adds from 1 to ${MAX_SEARCH_FRAMES} frames, not ${maxFrames}`);

  const console = consoleOf(plan);
  const pad = request.pad === undefined ? console.pads[0] : padNamed(request.pad);
  assertPadFits({ ...plan, shakes: [] }, pad);
  const mayShake = pad.hasMotion || (console.hasMotion && exact && request.pad === undefined);
  if (request.shakes && !mayShake)
    throw new FramestickError(`the ${pad.name} pad cannot shake. ${ADVICE.padWithMotion}`);
  const profiles = exact ? [] : console.profiles.filter(({ bits }) => bits === pad.defaultProfile?.bits);
  return { conditions, maximize, moves, exact, profiles, shakes: request.shakes ?? mayShake, maxFrames };
}

/** How far a value is from meeting a condition, or 0 if it does. An angle must be given as its equal nearest to the goal's. */
export function shortfall(condition: Condition, value: SubjectValue): number {
  if (value === undefined) return Infinity;
  const claim = { ...condition, when: "at", frame: 0 } as const;
  if (checkExpectation(claim, { [condition.subject]: () => value }, 1).outcome === "held") return 0;
  const { test, negated } = condition;
  if (typeof value !== "number" || typeof test?.value !== "number") return WRONG_WORD;
  const [distance, tolerance] = [Math.abs(value - test.value), test.tolerance ?? 0];
  const mustLeave = negated ? test.comparison === "=" : test.comparison === "!=";
  return Math.max(LEAST_SHORTFALL, mustLeave ? tolerance - distance : distance - tolerance);
}

/** As a user writes it. */
export function conditionText(condition: Condition): string {
  return expectationText({ ...condition, when: "at", frame: 0 }).replace(/ at 0$/, "");
}
