import { expect, test } from "vitest";
import { noiseTrial } from "./campaign.ts";

const RUNS = 40 * Number(process.env.FUZZ_FACTOR ?? 1);

test(`gives no false match and holds no button through ${RUNS} runs of noise`, { timeout: RUNS * 3000 }, async () => {
  const trials = [];
  for (let seed = 1; seed <= RUNS; seed++) trials.push(await noiseTrial(seed));
  expect(trials.filter(({ broken }) => broken.length > 0)).toEqual([]);
  // Faults that no run survived, or that none noticed, would prove nothing.
  const outcomes = trials.filter(({ faults }) => faults.length > 0).map(({ outcome }) => outcome);
  expect(outcomes).toEqual(expect.arrayContaining(["match", "mismatch"]));
});
