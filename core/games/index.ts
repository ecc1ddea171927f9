// The table of games. Code that serves them all asks it, and never branches on a name.

import { consoleOf } from "../consoles/index.ts";
import { FramestickError } from "../errors.ts";
import type { BasePlan, ConsoleName } from "../plan/plan.ts";
import type { Game } from "./game.ts";
import { noGame } from "./none.ts";
import { odyssey } from "./odyssey/index.ts";
import type { GameRumble, Probes } from "./probes.ts";
import { sm64 } from "./sm64/index.ts";

/** A script that names no game goes to the first that claims it. */
const TABLE = {
  odyssey,
  sm64,
  none: noGame,
};

export type GameName = keyof typeof TABLE;
type Listed = (typeof TABLE)[GameName];
type AllOf<Union> = (Union extends unknown ? (each: Union) => void : never) extends (all: infer All) => void
  ? All
  : never;

/** A plan has a console, and at most one game. */
export type Plan = ReturnType<Listed["adopt"]>;
export type GameOutcome = ReturnType<Listed["outcome"]>;
/** Every game's options. Each game reads only its own. */
export type GameOptions = AllOf<Parameters<Listed["outcome"]>[2]>;
export type GameJson = ReturnType<Listed["text"]["json"]>;
export type AnyGame = Game<Plan, GameOutcome, GameOptions, GameJson>;

export const GAMES: Record<Plan["game"], AnyGame> = TABLE;
export const GAME_NAMES = Object.keys(GAMES) as GameName[];

/** Of a plan or an outcome. */
export function gameOf({ game }: { game: GameName }): AnyGame {
  return GAMES[game];
}

export function isAtHomeOn(game: AnyGame, console: ConsoleName): boolean {
  return (game.console ?? console) === console;
}

/** The game that a script is taken to be for, when it names none. */
export function assumedGame(plan: BasePlan): GameName {
  return GAME_NAMES.find((name) => isAtHomeOn(GAMES[name], plan.console) && GAMES[name].claims(plan)) ?? "none";
}

/** The same input for another game. Whatever spoke of the old game is left out. */
export function withGame(plan: Plan, name: GameName): Plan {
  if (name === plan.game) return plan;
  if (!Object.hasOwn(GAMES, name))
    throw new FramestickError(`there is no game "${name}"; the games are ${GAME_NAMES.join(", ")}`);
  const game = GAMES[name];
  if (!isAtHomeOn(game, plan.console))
    throw new FramestickError(`the script is for the ${consoleOf(plan).title}, and ${game.title} is not`);
  if (plan.frames.aims)
    throw new FramestickError(
      `the script steers by world direction, which needs ${gameOf(plan).title}. Write it as a movie first`,
    );
  const { shakes, comments, labels, waits, scriptLines, hasOtherPlayers, movie } = plan;
  return game.adopt({
    ...consoleOf(plan).plan(plan.frames),
    shakes,
    comments,
    ...(labels && { labels }),
    ...(waits && { waits }),
    ...(scriptLines && { scriptLines }),
    ...(hasOtherPlayers && { hasOtherPlayers }),
    ...(movie && { movie }),
  });
}

/** Undefined for a console that needs no calibration. */
export function probesFor(console: ConsoleName): Probes | undefined {
  return Object.values(GAMES).find((game) => game.console === console && game.probes)?.probes;
}

/** Undefined for a console whose pads get no rumble. */
export function rumbleFor(console: ConsoleName): GameRumble | undefined {
  return Object.values(GAMES).find((game) => game.console === console && game.rumble)?.rumble;
}

/** The plan with a stick for each frame on which it steers by world direction, under the camera that `options` give. */
export function resolveSteering<Steered extends Plan>(plan: Steered, options: GameOptions = {}): Steered {
  const { steering } = gameOf(plan);
  return plan.frames.aims && steering ? { ...plan, frames: steering.resolve(plan, options) } : plan;
}
