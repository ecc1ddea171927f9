import { readFileSync } from "node:fs";
import { jsonLines } from "../../../support/cli.ts";

/** Scripted and random play on made-up scenes, with what the decompiled game (n64decomp/sm64) made of it on some of the frames. */
export const PLAYS = jsonLines(readFileSync("test/fixtures/sm64/play.jsonl", "utf8"));

/**
 * Short random plays from any action, each kept for a rule or a limit that the others do not reach.
 * Their states are the decompiled game's too. One that `warps` ends with the frame on which the game takes him away.
 */
export const SHORT_PLAYS = jsonLines(readFileSync("test/fixtures/sm64/short-plays.jsonl", "utf8")).flatMap(
  ({ plays, ...layout }, line) =>
    plays.map(({ inputs, ...play }) => ({
      name: `${play.start.action} on line ${line + 1}`,
      ...layout,
      ...play,
      inputs: inputs.flatMap(([frames, ...input]) => Array(frames).fill(input)),
    })),
);
