import { describe, expect, test } from "vitest";
import { horiPad } from "../../../../core/consoles/switch/pads/hori.ts";
import { odysseyPlan } from "../../../../core/games/odyssey/plan.ts";
import { SPIN_PROBES } from "../../../../core/games/odyssey/probes.ts";
import { findSpins } from "../../../../core/games/odyssey/spin.ts";
import { DeadlineSearch } from "../../../../core/verify/calibration/deadline-search.ts";
import { centredCalibration, readProbeRun } from "../../../../core/verify/calibration/probe-run.ts";
import { wrap } from "../../../../core/verify/time.ts";
import { encodePlan } from "../../../../host/client/encode-plan.ts";
import { DEADLINE_US, DELAY_US, PERIOD_US, range, setting, skipping, stickPlan, traceOf, vsyncOf } from "./traces.ts";

function probeRun(changes, frames = SPIN_PROBES.timing(0)) {
  const plan = odysseyPlan(frames);
  return readProbeRun(traceOf(plan, changes), horiPad, encodePlan(plan, horiPad), SPIN_PROBES);
}

describe("the probes", () => {
  /** Each angle of the left stick, with the frames for which it is held. */
  function holdsOf({ length, leftStick }) {
    const holds = [];
    for (const frame of range(0, length)) {
      const degrees = wrap(
        Math.round((Math.atan2(leftStick[2 * frame + 1], leftStick[2 * frame]) * 180) / Math.PI),
        360,
      );
      if (holds.at(-1)?.degrees === degrees) holds.at(-1).frames++;
      else holds.push({ degrees, frames: 1 });
    }
    return holds;
  }

  test("the control makes four turns in steps that no skipped frame can hide", () => {
    const holds = holdsOf(SPIN_PROBES.control());
    expect(holds.map(({ degrees }) => degrees)).toEqual(range(1, 18).map((step) => (90 * step) % 360));
    expect(holds.map(({ frames }) => frames)).toEqual([24, ...range(0, 15).map(() => 3), 27]);
  });

  test("a timing probe spins, but not if the game misses one frame in twelve, at any phase", () => {
    const { leftStick } = SPIN_PROBES.timing(0);
    expect(findSpins(leftStick)).toHaveLength(1);
    for (const phase of range(0, 12)) {
      const read = leftStick.slice();
      for (const frame of [24 + phase, 36 + phase]) read.copyWithin(2 * frame, 2 * frame - 2, 2 * frame);
      expect(findSpins(read), `phase ${phase}`).toEqual([]);
    }
  });

  test("timing probes face opposite ways by turns, and step by a third of a turn", () => {
    expect(holdsOf(SPIN_PROBES.timing(0))[0].degrees).toBe(270);
    expect(holdsOf(SPIN_PROBES.timing(1))[0].degrees).toBe(90);
    expect(holdsOf(SPIN_PROBES.timing(2))[0].degrees).toBe(270);
    expect(holdsOf(SPIN_PROBES.timing(1)).map(({ degrees }) => degrees)).toEqual(
      range(0, 15).map((step) => (90 + 120 * step) % 360),
    );
  });
});

describe("a probe's run", () => {
  test("spins under a deadline that is clear of its collections, and not under one among them", () => {
    const run = probeRun();
    expect(run).toMatchObject({ delayUs: DELAY_US, periodUs: PERIOD_US, pollUs: 8000, connectionId: 1 });
    expect(run.spinsAt(DEADLINE_US)).toBe(true);
    expect(run.spinsAt(1000)).toBe(true);
    expect(run.spinsAt(4000)).toBe(false);
    expect(run.spinsAt(6000)).toBe(false);
    expect(run.spinsAt(8000)).toBe(false);
    expect(probeRun({}, SPIN_PROBES.control()).spinsAt(6000)).toBe(true);
  });

  test("is read to its last frame, though the deadline lies past the next VSYNC", () => {
    const endsOnItsSpin = stickPlan(range(0, 31).map((frame) => 90 + 90 * Math.max(0, frame - 18))).frames;
    const edit = skipping(...range(-8, 0));
    expect(probeRun({ delayUs: 3000, edit }, endsOnItsSpin).spinsAt(500)).toBe(true);
    expect(probeRun({ delayUs: 3000, edit }, endsOnItsSpin).spinsAt(12_000)).toBe(true);
  });

  test("is not judged by the calibration that it is to replace", () => {
    expect(probeRun({ calibration: { deadlineUs: 6000, connectionId: 1 } }).obstacle).toBeUndefined();
  });

  test("is on the same link only with the same connection and poll period", () => {
    const others = [{}, { connectionId: 2 }, { pollUs: 4000 }];
    expect(others.map((changes) => probeRun().sameConnectionAs(probeRun(changes)))).toEqual([true, false, false]);
  });

  test.each([
    [{ clock: "internal" }, /needs VSYNC/, true],
    [{ observes: "recorded" }, /sees only the order.*Raspberry/, true],
    [{ edit: skipping(30) }, /on frame 30: it never reached/, false],
    [{ edit: setting({ noEdge: true }, 30) }, /incomplete trace/, false],
    [{ edit: skipping(...range(30, 65)), faults: [{ kind: "trace-full", frame: 30 }] }, /incomplete trace/, false],
  ])("says what is in its way, and whether to play it again (%#)", (changes, reason, lasting) => {
    expect(probeRun(changes)).toEqual({ obstacle: expect.stringMatching(reason), lasting });
  });

  // Polls every 7,995 µs leave one gap between the frames' phases that is barely wide enough.
  test.each([8000, 7995])(
    "offers one delay between each two polls, clear of both, with polls every %d µs",
    (pollUs) => {
      for (const gridUs of range(0, 100)) {
        const edit = (_at, all) => all.map((record) => (record.takenUs += gridUs));
        const clear = range(2, 165).flatMap((step) => {
          const delayUs = 100 * step;
          const waits = range(0, 14).map((frame) => wrap(gridUs - vsyncOf(frame) - delayUs, pollUs));
          const [least, most] = [Math.min(...waits), Math.max(...waits)];
          return least >= 60 && most <= pollUs - 60
            ? { delayUs, earliestUs: delayUs + least, latestUs: delayUs + most }
            : [];
        });
        const lastOfEach = clear.filter(({ earliestUs }, at) => earliestUs !== clear[at + 1]?.earliestUs);
        expect(probeRun({ edit, pollUs }).choices(), `${gridUs} µs on`).toEqual(lastOfEach);
      }
    },
  );
});

test.each([
  [14_000, 2000, 14_000],
  [5000, 9000, 21_000],
  [12_100, 16_100, 28_100],
])("a deadline of %d µs gives the delay that centres the collections", (estimateUs, delayUs, deadlineUs) => {
  const run = { periodUs: 16_000, pollUs: 7999.6, connectionId: 3 };
  const stored = centredCalibration({ deadlineUs: estimateUs - 0.4, uncertaintyUs: 70.1 }, run);
  expect(stored).toEqual({ delayUs, deadlineUs, uncertaintyUs: 71, pollUs: 8000, connectionId: 3 });
});

test("a centre that no board can keep gives the nearer delay that it can", () => {
  const run = { periodUs: 17_000, pollUs: 8000 };
  const delayFor = (centreUs) => centredCalibration({ deadlineUs: centreUs + 12_500 }, run).delayUs;
  expect(delayFor(16_500)).toBe(16_400);
  expect(delayFor(16_790)).toBe(16_400);
  expect(delayFor(16_810)).toBe(200);
  expect(delayFor(100)).toBe(200);
});

describe("the search for the deadline", () => {
  /** Puts its candidates 50 µs apart. */
  const FRAME_US = 16_800;
  const between = (fromUs, toUs) => (deadlineUs) => wrap(deadlineUs - fromUs, FRAME_US) <= toUs - fromUs;
  const cleanBetween = (fromUs, toUs) => ({ latestUs: fromUs, earliestUs: toUs - FRAME_US + 1 });
  const arcOf = ({ deadlineUs, uncertaintyUs }) => [deadlineUs - uncertaintyUs, deadlineUs + uncertaintyUs];
  function searchAfter(...answers) {
    const search = new DeadlineSearch(FRAME_US);
    for (const [fromUs, toUs, spun = true] of answers) search.answer(between(fromUs, toUs), spun);
    return search;
  }

  test("a spin keeps the deadlines that give it, a candidate beyond each end, and the stamps' lag", () => {
    expect(arcOf(searchAfter([3000, 5000]).estimate(0))).toEqual([2920, 5050]);
    expect(arcOf(searchAfter([-1000, 2000]).estimate(0))).toEqual([-1080, 2050]);
    expect(arcOf(searchAfter([0, 2000]).estimate(0))).toEqual([-80, 2050]);
    expect(arcOf(searchAfter([14_000, 16_700]).estimate(0))).toEqual([13_920, 16_750]);
  });

  test("a failure keeps every deadline from which a read could wander 5 ms to its cause", () => {
    expect(arcOf(searchAfter([8050, 7950 + FRAME_US, false]).estimate(0))).toEqual([2920, 13_050]);
  });

  test("a wandering read fits answers that no single deadline does", () => {
    const wandering = (spreadUs) =>
      searchAfter([3000, 3000 + spreadUs], [3050, 9000, false], [0, 2950 + spreadUs, false]).wrongAnswers;
    expect(wandering(0)).toBe(0);
    expect(wandering(50)).toBe(0);
    expect(wandering(750)).toBe(0);
    expect(wandering(800)).toBe(0);
    expect(wandering(1000)).toBe(0);
    expect(wandering(5000)).toBe(0);
    expect(wandering(5200)).toBe(1);
  });

  test("answers that contradict each other are counted, and an estimate can allow for them", () => {
    expect(searchAfter().wrongAnswers).toBe(0);
    const search = searchAfter([3000, 5000], [3000, 5000], [6000, 7000]);
    expect(search.wrongAnswers).toBe(1);
    expect(arcOf(search.estimate(1))).toEqual([2920, 5050]);
    expect(arcOf(search.estimate(2))).toEqual([2920, 7050]);
  });

  const sure = [3000, 5000];

  test("the next probe is the first of those whose answer is hardest to foresee", () => {
    const choices = [3700, 4300, 4300, 4750].map((toUs) => cleanBetween(2000, toUs));
    expect(searchAfter(sure, sure, sure).bestChoice(choices)).toBe(choices[1]);
    const elsewhere = [9000, 9000];
    expect(searchAfter(sure, sure, sure, sure, sure, elsewhere, elsewhere).bestChoice(choices)).toBe(choices[1]);
  });

  test("there is none when the likely deadlines all give one answer", () => {
    const choices = [cleanBetween(3000, 5000), cleanBetween(5050, 9000)];
    expect(searchAfter(sure, sure).bestChoice(choices)).toBeUndefined();
    expect(searchAfter(sure).bestChoice(choices)).toBeDefined();
    expect(searchAfter([0, 50], [0, 50], [0, 50], [0, 50]).bestChoice([cleanBetween(0, 0)])).toBeDefined();
    expect(searchAfter(sure, sure).bestChoice([cleanBetween(3050, 5000)])).toBeDefined();
    expect(searchAfter(sure, sure).bestChoice([{ latestUs: 3000, earliestUs: 5000 - FRAME_US }])).toBeDefined();
  });

  test("an answer that may be wrong is doubted less than deadlines that no answer has told apart", () => {
    const choices = [cleanBetween(3000, 5000), cleanBetween(3000, 4400)];
    expect(searchAfter(sure, sure, [3000, 12_000]).bestChoice(choices)).toBe(choices[1]);
  });
});
