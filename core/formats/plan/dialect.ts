import type { Console } from "../../consoles/console.ts";
import { CONSOLES, DEFAULT_CONSOLE } from "../../consoles/index.ts";
import type { GameName } from "../../games/index.ts";
import { assumedGame, GAMES, isAtHomeOn } from "../../games/index.ts";
import type { StickName } from "../../plan/frames.ts";
import { neutralSwitchFrames } from "../../plan/frames.ts";
import type { ConsoleName } from "../../plan/plan.ts";
import { switchPlan } from "../../plan/plan.ts";
import type { Words } from "../../plan/words.ts";
import type { Rounding } from "./polar.ts";

export const PLAN_VERSION = 1;
export const PLAN_HEADER = `framestick ${PLAN_VERSION}`;

/** The words of a plan that depend on its console and its game. */
export interface Dialect {
  console: Console;
  game: GameName;
  buttons: ReadonlyMap<string, number>;
  sticks: ReadonlyMap<string, StickName>;
  /** These only spell stick values, so those of every game on the console will do. */
  stickPatterns: ReadonlyMap<string, (words: Words) => ArrayLike<number>>;
  rounding: Rounding;
}

export function dialectOf(name: ConsoleName, game: GameName, rounding: Rounding): Dialect {
  const console = CONSOLES[name];
  const games = Object.values(GAMES).filter((each) => isAtHomeOn(each, name));
  return {
    console,
    game,
    buttons: new Map(Object.entries({ ...console.buttons, ...console.spareBits })),
    sticks: new Map(Object.entries(console.sticks)),
    stickPatterns: new Map(games.flatMap(({ planWords }) => Object.entries(planWords.stickPatterns))),
    rounding,
  };
}

/** The game of a plan that names none. */
export function defaultGame(console: ConsoleName): GameName {
  return assumedGame(CONSOLES[console].narrow(switchPlan(neutralSwitchFrames(0))));
}

/** The lines that say what a plan is for. They leave out what a reader would assume. */
export function settingLines(console: ConsoleName, game: GameName): string[] {
  const needsConsole = (GAMES[game].console ?? DEFAULT_CONSOLE) !== console;
  const needsGame = game !== defaultGame(DEFAULT_CONSOLE);
  return [...(needsConsole ? [`console ${console}`] : []), ...(needsGame ? [`game ${game}`] : [])];
}
