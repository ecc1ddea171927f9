// A plan for Odyssey, and the lines that only such a plan has.

import type { SwitchFrames } from "../../plan/frames.ts";
import { neutralSwitchFrames } from "../../plan/frames.ts";
import type { SwitchPlan } from "../../plan/plan.ts";
import { switchPlan } from "../../plan/plan.ts";
import type { Words } from "../../plan/words.ts";
import type { GameLine, PlanWords } from "../game.ts";
import { savedPattern } from "./button-patterns.ts";
import { PATTERN_NAMES, spinPattern } from "./patterns.ts";
import { ODYSSEY_SUBJECTS } from "./subjects.ts";

/** Mario's motion in the ground plane. Degrees are the stick's: counter-clockwise from right, so 90 is forward. */
export interface MarioMotion {
  facingDegrees?: number;
  speed?: number;
  headingDegrees?: number;
}

/** What the world does to Mario from a frame on, which his inputs alone cannot tell. */
export interface WorldEvent extends MarioMotion {
  frame: number;
  kind: "start" | "airborne" | "moon" | "roll" | "dive" | "land";
  line?: number;
}

export interface OdysseyPlan extends SwitchPlan {
  game: "odyssey";
  world: WorldEvent[];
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

const WORLD_KINDS: readonly WorldEvent["kind"][] = ["start", "airborne", "moon", "roll", "dive", "land"];

const MOTION_FIELDS = { facing: "facingDegrees", speed: "speed", heading: "headingDegrees" } as const;

/** No angle or speed in a plan is larger. */
const MOST = 1e6;

function parseWorldEvent(words: Words): Omit<WorldEvent, "frame"> {
  const event: Omit<WorldEvent, "frame"> = { kind: words.oneOf(WORLD_KINDS), line: words.line };
  while (words.peek() !== undefined) {
    const name = words.oneOf(["facing", "speed", "heading"]);
    if (event[MOTION_FIELDS[name]] !== undefined) words.fail(`the line already gives the ${name}`, 1);
    event[MOTION_FIELDS[name]] = words.number(`a ${name}`, name === "speed" ? 0 : -MOST, MOST);
  }
  return event;
}

function worldText(event: WorldEvent): string {
  const given = Object.entries(MOTION_FIELDS).filter(([, field]) => event[field] !== undefined);
  return [event.kind, ...given.map(([word, field]) => `${word} ${event[field]}`)].join(" ");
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
  lineWords: WORLD_KINDS,
  readLine(words): GameLine<OdysseyPlan> {
    const event = parseWorldEvent(words);
    return { addTo: ({ world }, frame) => void world.push({ ...event, frame }) };
  },
  linesOf: ({ world }) => world.map((event) => ({ frame: event.frame, text: worldText(event) })),
};
