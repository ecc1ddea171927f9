import { expect, it } from "vitest";
import { faultTrial } from "./campaign.ts";

it("keeps its promises through 20 runs of seeded faults", async () => {
  const trials = [];
  for (let seed = 1; seed <= 20; seed++) trials.push(await faultTrial(seed));
  expect(trials.filter(({ broken }) => broken.length > 0)).toEqual([]);
  // Faults that no run survived, or that none noticed, would prove nothing.
  expect(trials.map(({ outcome }) => outcome)).toEqual(expect.arrayContaining(["match", "mismatch", "unverified"]));
});
