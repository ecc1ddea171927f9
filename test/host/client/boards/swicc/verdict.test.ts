import { describe, expect, it } from "vitest";
import { odysseyPlan } from "../../../../../core/games/odyssey/plan.ts";
import { runPlan } from "../../../../../host/client/run-plan.ts";
import { busyStates, openRig } from "./rig.ts";

describe.each(["swicc", "2wicc"])("a run on a %s", (name) => {
  async function verdictOf(frames, duringPlay = () => {}) {
    const rig = await openRig(name);
    const plan = odysseyPlan(rig.pad.decode(busyStates(rig.pad, frames), rig.pad.defaultProfile));
    const onProgress = ({ phase, done }) => phase === "play" && done > 0 && duringPlay(rig);
    return (await runPlan(plan, rig.board, { onProgress })).verdict;
  }

  it("is at best unverified, also past the end of the recording", async () => {
    expect(await verdictOf(200)).toBe("unverified");
    expect(await verdictOf(17_000)).toBe("unverified");
  });

  it("is a mismatch after an underrun", async () => {
    expect(await verdictOf(2000, (rig) => rig.simulation.runFor(20_000))).toBe("mismatch");
  });

  it("is a mismatch when one line is lost", async () => {
    let lost = false;
    const loseLine = (bytes) => {
      const at = lost ? -1 : Buffer.from(bytes).indexOf("+Q");
      lost ||= at >= 0;
      return at < 0 ? bytes : bytes.filter((_, index) => index !== at + 1);
    };
    expect(await verdictOf(2000, (rig) => Object.assign(rig.wire.toBoard, { corrupt: loseLine }))).toBe("mismatch");
  });
});
