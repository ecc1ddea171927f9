// The problems and their answers are those of xiivler/vector-calculator at 5dfa6d9, run without its window.
// `solveSeconds` is its CPU time without the start of Java; `bestKnown` came from a local search around its answer.
import { readFileSync } from "node:fs";

export const JUMP_PROBLEMS = readFileSync("test/fixtures/jump-problems.jsonl", "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

/** The calculator's figures are rounded, and so is its test of the landing's height. */
export const DISTANCE_TOLERANCE = 0.05;

export function startLines({ gravity, start: { state, facing, speed, capAhead } }) {
  const cap = capAhead ? ` cap-ahead ${capAhead}` : "";
  return ["floor none", `gravity ${gravity}`, `start ${state} facing ${facing} speed ${speed}${cap}`];
}

export const requestOf = ({ landingHeight, moves }) => ({
  goal: [`height >= ${landingHeight - 0.01}`],
  maximize: "distance",
  moves,
  exact: true,
});
