import type { Gesture } from "../../consoles/switch/gestures.ts";
import { expectationText } from "../../plan/expectations.ts";
import { neutralSwitchFrames, type SwitchFrames } from "../../plan/frames.ts";
import type { Plan, Sm64Plan, WorldEvent } from "../../plan/plan.ts";
import { TextBuilder } from "../lines.ts";
import { gesturesByFrame, lossOn } from "../losses.ts";
import { commentInterludes, forEachRun, sameInput, writeInterleaved } from "../runs.ts";
import type { WrittenScript } from "../script.ts";
import { MOTION_FIELDS } from "./annotations.ts";
import { GAME_WORDS } from "./games.ts";
import { bestRepeat } from "./repeats.ts";
import { bestRounding, frameSpeller } from "./spell-frames.ts";
import { PLAN_HEADER } from "./version.ts";

function worldText(event: WorldEvent): string {
  const given = Object.entries(MOTION_FIELDS).filter(([, field]) => event[field] !== undefined);
  return [event.kind, ...given.map(([word, field]) => `${word} ${event[field]}`)].join(" ");
}

/** Both consoles' frames are spelled from the Switch's columns, which are wide enough for either. */
function columnsOf(plan: Plan): SwitchFrames {
  if (plan.game === "odyssey") return plan.frames;
  const columns = neutralSwitchFrames(plan.frames.length);
  columns.buttons.set(plan.frames.buttons);
  columns.leftStick.set(plan.frames.stick);
  return columns;
}

function movieLosses({ movie }: Sm64Plan): string[] {
  if (!movie) return [];
  return [
    `A plan has no movie header, so the ROM, the author and the start from ${movie.start} are left out.`,
    ...lossOn(movie.resets, "A plan has no resets, so they are written as the two spare bits"),
  ];
}

export function writePlan(plan: Plan): WrittenScript {
  const frames = columnsOf(plan);
  const gestures = plan.game === "odyssey" ? gesturesByFrame(plan) : new Map<number, Gesture>();
  const rounding = plan.game === "odyssey" && !frames.stickBytes ? bestRounding(frames) : "nearest";
  const spell = frameSpeller(frames, gestures, { ...GAME_WORDS[plan.game], rounding });
  const same = (a: number, b: number): boolean => sameInput(frames, a, b) && gestures.get(a) === gestures.get(b);
  const text = new TextBuilder();

  const addFrames = (from: number, to: number): void => {
    const starts: number[] = [];
    forEachRun(from, to, same, (start) => starts.push(start));
    const count = (run: number): number => (starts[run + 1] ?? to) - starts[run];
    const lineOf = (run: number): string => `${count(run)}${spell(starts[run]) || " wait"}`;
    const sameRuns = (a: number, b: number): boolean => same(starts[a], starts[b]) && count(a) === count(b);
    for (let run = 0; run < starts.length; ) {
      const repeat = bestRepeat(run, starts.length, sameRuns);
      if (repeat) {
        text.add(`repeat ${repeat.times}`);
        for (let line = 0; line < repeat.lines; line++) text.add(`  ${lineOf(run + line)}`);
        text.add("end");
        run += repeat.lines * repeat.times;
      } else text.add(lineOf(run++));
    }
  };

  text.add(PLAN_HEADER);
  if (plan.game === "sm64") {
    text.add("game sm64");
    if (plan.sceneFile) text.add(`scene ${plan.sceneFile.includes("#") ? `"${plan.sceneFile}"` : plan.sceneFile}`);
  }
  if (rounding === "down") text.add("rounding down");
  text.add("");
  const world = plan.game === "odyssey" ? plan.world.map((each) => ({ frame: each.frame, text: worldText(each) })) : [];
  writeInterleaved(text, frames.length, [...commentInterludes(plan, "#"), ...world], addFrames);
  if (plan.expectations.length > 0) text.add("");
  for (const expectation of plan.expectations) text.add(`expect ${expectationText(expectation)}`);
  return { data: text.finish(), losses: plan.game === "sm64" ? movieLosses(plan) : [] };
}
