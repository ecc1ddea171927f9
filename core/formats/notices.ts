// What every reader tells the user of the parts of a script that it leaves out.

import { ADVICE } from "../advice.ts";
import { InputError } from "../errors.ts";
import { isWholeIn } from "../numbers.ts";
import type { ScriptOptions } from "./format.ts";

/** Refuses a player that the script lacks, and says so when another's input is left out unasked. */
export function playerNotices(file: string, players: number, { player }: ScriptOptions, evidence = ""): string[] {
  const count = ["one", "two"][players - 1] ?? players;
  if (player !== undefined && !isWholeIn(player, 1, players))
    throw new InputError({ file }, `there is no player ${player}: the script has ${count}`);
  if (players === 1 || player !== undefined) return [];
  return [`${file}: the script has ${count} players${evidence}. This is player 1; ${ADVICE.readPlayerTwo}`];
}

/** A mod loads the stage or teleports Mario before such a script starts. A pad cannot. */
export function startNotices(file: string, settings: readonly string[]): string[] {
  if (settings.length === 0) return [];
  return [`${file}: only a game mod can set ${settings.join(", ")}. That is left out, so bring Mario there first.`];
}

/** The port to read of a movie's: the one asked for, or else the first. */
export function choosePort(
  file: string,
  ports: number[],
  { player }: ScriptOptions,
): { port: number; notices: string[] } {
  const [port, all] = [player ?? ports[0], ports.join(" and ")];
  if (!ports.includes(port)) throw new InputError({ file }, `the movie has no controller ${port}, only ${all}`);
  return {
    port,
    notices: ports.length > 1 ? [`${file}: holds controllers ${all}; reading ${port}. ${ADVICE.choosePlayer}`] : [],
  };
}
