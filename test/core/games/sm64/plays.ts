import { readFileSync } from "node:fs";
import { jsonLines } from "../../../support/cli.ts";

/** Scripted and random play on made-up scenes, with what the decompiled game (n64decomp/sm64) made of it on some of the frames. */
export const PLAYS = jsonLines(readFileSync("test/fixtures/sm64/play.jsonl", "utf8"));
