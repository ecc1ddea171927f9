// A plan for Odyssey, and the lines that only such a plan has.

import type { SwitchFrames } from "../../plan/frames.ts";
import { neutralSwitchFrames } from "../../plan/frames.ts";
import type { SwitchPlan } from "../../plan/plan.ts";
import { switchPlan } from "../../plan/plan.ts";
import type { Words } from "../../plan/words.ts";
import type { GameLine, PlanWords } from "../game.ts";
import { savedPattern } from "./button-patterns.ts";
import { MARIO_MOVES } from "./mario/moves.ts";
import type { Platform, StageOptions } from "./mario/stage.ts";
import type { MarioStart } from "./mario/start.ts";
import { PATTERN_NAMES, spinPattern } from "./patterns.ts";
import { ODYSSEY_SUBJECTS } from "./subjects.ts";

const CAP_EVENTS = ["vault", "dive-bounce", "rainbow-spin", "back"] as const;
const MARIO_EVENTS = ["start", "airborne", "moon", "roll", "dive", "land"] as const;

/** What the world does from a frame on, which the inputs alone cannot tell. Only `start` gives more than motion. */
export interface WorldEvent extends MarioStart {
  frame: number;
  kind: (typeof MARIO_EVENTS)[number] | `cap ${(typeof CAP_EVENTS)[number]}`;
  line?: number;
}

export interface OdysseyPlan extends SwitchPlan {
  game: "odyssey";
  world: WorldEvent[];
  /** Absent for an endless floor with normal gravity. */
  stage?: StageOptions;
}

export function asOdysseyPlan(plan: SwitchPlan): OdysseyPlan {
  return { ...plan, game: "odyssey", world: [] };
}

export function odysseyPlan(frames: SwitchFrames): OdysseyPlan {
  return asOdysseyPlan(switchPlan(frames));
}

/** The plan that a board's button played, by the name in its trace. */
export function buttonPlan(name: string): OdysseyPlan | undefined {
  const sticks = savedPattern(name);
  if (!sticks) return undefined;
  const leftStick = Int16Array.from(sticks);
  return odysseyPlan({ ...neutralSwitchFrames(leftStick.length / 2), leftStick });
}

/** No angle, speed or length in a plan is larger. */
const MOST = 1e6;
const MAX_PLATFORMS = 200;

const MOTION_FIELDS = { facing: "facingDegrees", speed: "speed", heading: "headingDegrees" } as const;
const START_FIELDS = {
  ...MOTION_FIELDS,
  height: "height",
  "cap-ahead": "capAhead",
  "next-throw": "nextThrow",
} as const;

/** A line's named parts, in any order and each at most once. */
function parseParts<Name extends string>(words: Words, names: readonly Name[], parse: (name: Name) => void): void {
  const given = new Set<Name>();
  while (words.peek() !== undefined) {
    const name = words.oneOf(names);
    if (given.has(name)) words.fail(`the line already gives the ${name}`, 1);
    given.add(name);
    parse(name);
  }
}

/** The words that follow the name of one of Mario's events. */
export function parseWorldEvent(kind: (typeof MARIO_EVENTS)[number], words: Words): Omit<WorldEvent, "frame"> {
  const event: Omit<WorldEvent, "frame"> = { kind, line: words.line };
  const names = Object.keys(kind === "start" ? START_FIELDS : MOTION_FIELDS) as (keyof typeof START_FIELDS)[];
  const first = words.peek();
  if (kind === "start" && first !== undefined && !(first in START_FIELDS))
    event.move = words.oneOf([...names, ...MARIO_MOVES.slice(1)]) as MarioStart["move"];
  parseParts(words, names, (name) => {
    event[START_FIELDS[name]] =
      name === "next-throw"
        ? words.integer("a throw in a row", 1, 3)
        : words.number(name === "cap-ahead" ? "a distance" : `a ${name}`, name === "speed" ? 0 : -MOST, MOST);
  });
  return event;
}

function worldText(event: WorldEvent): string {
  const given = Object.entries(START_FIELDS).filter(([, field]) => event[field] !== undefined);
  return [event.kind, event.move ?? [], given.map(([word, field]) => `${word} ${event[field]}`)].flat().join(" ");
}

function parsePlatform(words: Words): Platform {
  const platform: Platform = {};
  if (words.peek() === undefined) words.expected('its edges, such as "y 700 to 1200"');
  parseParts(words, ["x", "y", "height"], (name) => {
    const from = words.number(name === "height" ? "a height" : "an edge", -MOST, MOST);
    if (name === "height") platform.height = from;
    else {
      words.oneOf(["to"]);
      platform[name] = [from, words.number("an edge", -MOST, MOST)];
    }
  });
  return platform;
}

export function platformText({ x, y, height }: Platform): string {
  const parts = [x && `x ${x[0]} to ${x[1]}`, y && `y ${y[0]} to ${y[1]}`, height !== undefined && `height ${height}`];
  return ["platform", ...parts.filter(Boolean)].join(" ");
}

function stageLines({ gravity, floor, cap, platforms = [] }: StageOptions): string[] {
  const settings = Object.entries({ gravity, floor, cap }).filter(([, value]) => value !== undefined);
  return [...settings.map((setting) => setting.join(" ")), ...platforms.map(platformText)];
}

export const MIXED_GROUND = `platforms decide where he lands, so of Mario's events only "start" can stand beside them`;

/** These events put him on ground of their own, at a place that the platforms' edges cannot be measured from. */
export function movesGround({ kind }: Pick<WorldEvent, "kind">): boolean {
  return kind !== "start" && !kind.startsWith("cap ");
}

function eventLine(event: Omit<WorldEvent, "frame">, words: Words): GameLine<OdysseyPlan> {
  return {
    addTo({ world, stage }, frame): void {
      if (stage?.platforms && movesGround(event)) words.failLine(MIXED_GROUND);
      world.push({ ...event, frame });
    },
  };
}

function stageLine(words: Words, change: (stage: StageOptions) => StageOptions): GameLine<OdysseyPlan> {
  return {
    addTo(plan, frame): void {
      if (frame > 0) words.failLine("this line holds for the whole plan, so it belongs before any input");
      plan.stage = { ...plan.stage, ...change(plan.stage ?? {}) };
      const { platforms } = plan.stage;
      if (platforms && platforms.length > MAX_PLATFORMS) words.failLine(`a plan may have ${MAX_PLATFORMS} platforms`);
      if (platforms && plan.world.some(movesGround)) words.failLine(MIXED_GROUND);
    },
  };
}

const LINE_WORDS = [...MARIO_EVENTS, "gravity", "floor", "platform", "cap"] as const;

function readLine(words: Words): GameLine<OdysseyPlan> {
  const word = words.oneOf(LINE_WORDS);
  const setting = (options: StageOptions): GameLine<OdysseyPlan> => stageLine(words, () => options);
  if (word === "gravity") return setting({ gravity: words.oneOf(["normal", "moon"] as const) });
  if (word === "floor") return setting({ floor: words.oneOf(["endless", "none"] as const) });
  if (word === "platform") {
    const platform = parsePlatform(words);
    return stageLine(words, ({ platforms = [] }) => ({ platforms: [...platforms, platform] }));
  }
  if (word !== "cap") return eventLine(parseWorldEvent(word, words), words);
  const cap = words.oneOf(["auto", "manual", ...CAP_EVENTS]);
  if (cap === "auto" || cap === "manual") return setting({ cap });
  return eventLine({ kind: `cap ${cap}`, line: words.line }, words);
}

function parsePattern(words: Words): number[] {
  const name = words.oneOf(PATTERN_NAMES);
  const early = words.takeAny(["cw", "ccw"]);
  const degrees = words.atNumber() ? words.integer("an angle in degrees", -MOST, MOST) : 90;
  const direction = early ?? words.takeAny(["cw", "ccw"]) ?? "ccw";
  return spinPattern(name, degrees, direction, words.takeAny(["safe", "anchored"]));
}

export const ODYSSEY_WORDS: PlanWords<OdysseyPlan> = {
  subjects: ODYSSEY_SUBJECTS,
  stickPatterns: { pattern: parsePattern },
  lineWords: LINE_WORDS,
  readLine,
  linesOf: ({ world, stage = {} }) => [
    ...stageLines(stage).map((text) => ({ frame: 0, text })),
    ...world.map((event) => ({ frame: event.frame, text: worldText(event) })),
  ],
};
