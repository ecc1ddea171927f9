import { expect, it, vi } from "vitest";
import { scratchFolder } from "../../../support/cli.ts";
import { SETUPS, signalTrial } from "./campaign.ts";

const RUNS = 16 * Number(process.env.FUZZ_FACTOR ?? 1);

it(`keeps its promises through ${RUNS} runs that are signalled twice`, { timeout: 5000 * RUNS }, async () => {
  vi.spyOn(process.stderr, "write").mockReturnValue(true);
  const folder = scratchFolder();
  const trials = [];
  for (let seed = 1; seed <= RUNS; seed++) trials.push(await signalTrial(seed, folder));
  expect(trials.filter(({ broken }) => broken.length > 0)).toEqual([]);
  // Signals that all came too early or too late would prove nothing.
  for (const setup of SETUPS)
    expect(trials).toContainEqual(expect.objectContaining({ ...setup, signals: 2, outcome: "mismatch" }));
});
