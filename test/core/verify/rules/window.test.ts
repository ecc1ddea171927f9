import { describe, expect, test } from "vitest";
import {
  allowanceText,
  hasUsableWindow,
  migrateCalibration,
  readsAt,
  windowWidthUs,
} from "../../../../core/verify/checks/window.ts";
import { FRAME_US } from "../../../../core/verify/time.ts";
import {
  calibration,
  DEADLINE_US,
  edgeOf,
  FRAMES,
  judged,
  kinds,
  PERIOD_US,
  problemsOf,
  range,
  vsyncOf,
} from "./traces.ts";

/** How long after its VSYNC each frame is collected, the closing one included. */
const OFFSETS = range(0, FRAMES + 1).map((frame) => 8000 * Math.ceil(edgeOf(frame) / 8000) - vsyncOf(frame));
const [EARLIEST_US, LATEST_US] = [Math.min(...OFFSETS), Math.max(...OFFSETS)];
/** The last deadline at which the earliest collection, stamped up to 30 µs late, is surely after the read before. */
const LAST_DEADLINE_US = EARLIEST_US - 30 + PERIOD_US;

const calibrated = (changes, run) => judged({ calibration: calibration(changes), ...run });

describe("the safe window", () => {
  test("closes at the deadline", () => {
    const frame = OFFSETS.indexOf(LATEST_US);
    const last = calibrated({ deadlineUs: LATEST_US, uncertaintyUs: 0 });
    expect(last).toMatchObject({ verdict: "match", margin: { worstUs: 0, frame } });
    expect(last.observed.input.buttons[frame]).toBe(frame + 1);
    const past = calibrated({ deadlineUs: LATEST_US - 10 });
    expect(past.problems).toMatchObject([
      { kind: "window", frame, message: "it was collected 0.01 ms after the safe window closed" },
    ]);
    expect(past.doubts).toEqual([]);
    expect(past.observed.input.buttons[frame]).toBe(frame);
  });

  test("opens a frame before it", () => {
    expect(calibrated({ deadlineUs: LAST_DEADLINE_US, uncertaintyUs: 0 }).verdict).toBe("match");
    expect(calibrated({ deadlineUs: LAST_DEADLINE_US + 1 }).problems).toMatchObject([
      {
        kind: "window",
        frame: OFFSETS.indexOf(EARLIEST_US),
        message: expect.stringContaining("before the safe window opened"),
      },
    ]);
  });

  test("holds for the first frame and for the closing one", () => {
    const late = (frame) =>
      problemsOf(judged({ edit: (at) => (at(frame).takenUs = vsyncOf(frame) + DEADLINE_US + 1) }));
    expect(late(0)).toContain("window@0");
    expect(late(FRAMES)).toContain("window@12");
  });

  test("comes round once a frame, so the deadline is the one after the middle of the collections", () => {
    const deadlineOf = (deadlineUs) => calibrated({ deadlineUs }).margin.deadlineUs;
    expect(deadlineOf(DEADLINE_US - PERIOD_US)).toEqual(DEADLINE_US);
    expect(deadlineOf(DEADLINE_US + 3 * PERIOD_US)).toEqual(DEADLINE_US);
    expect(deadlineOf(6001)).toBe(6001);
    expect(deadlineOf(5999)).toEqual(5999 + PERIOD_US);
  });

  test("is a frame less a poll wide, and needs 2 ms", () => {
    expect(windowWidthUs(8000, 16_000)).toBe(8000);
    expect(windowWidthUs(20_000, 16_000)).toBe(0);
    expect(hasUsableWindow(FRAME_US - 2000)).toBe(true);
    expect(hasUsableWindow(FRAME_US - 1999)).toBe(false);
    expect(kinds(calibrated({ pollUs: 15_000, deadlineUs: 17_800 }, { pollUs: 15_000, leadIn: 30 }).doubts)).toEqual([
      "no-window",
    ]);
  });

  test("the first of equal margins is named", () => {
    const edit = (at) => range(0, 13).map((frame) => (at(frame).takenUs = vsyncOf(frame) + 9000));
    expect(judged({ edit }).margin).toMatchObject({ frame: 0, worstUs: DEADLINE_US - 9000 });
  });

  test("is not judged without a VSYNC to place it", () => {
    const result = judged({ vsyncUs: new Float64Array() });
    expect(result.margin).toBeUndefined();
    expect([...result.observed.input.buttons]).toEqual(range(1, FRAMES + 1));
  });

  test("the game reads the last report that came by its deadline", () => {
    expect([...readsAt(Float64Array.of(150, 151, 152, 350), Float64Array.of(0, 100, 200, 300), 50)]).toEqual([
      -1, 0, 2, 3,
    ]);
  });
});

describe("a calibration", () => {
  test("that was never made is not taken for a stale one", () => {
    expect(judged({ calibration: undefined }).doubts[0].message).toContain("not calibrated");
  });

  test("of another connection places no window", () => {
    const result = calibrated({ connectionId: 2 });
    expect(result).toMatchObject({ verdict: "unverified", margin: undefined });
    expect(result.doubts).toMatchObject([{ kind: "no-calibration", message: expect.stringContaining("reconnected") }]);
  });

  test("of version 1's virtual console is migrated to its trace's connection, and no other is", () => {
    const migrated = (stored) => migrateCalibration({ connectionId: 7, calibration: stored }).calibration;
    expect(migrated(calibration({ connectionId: -1 }))).toEqual(calibration({ connectionId: 7, uncertaintyUs: 4000 }));
    expect(migrated(calibration())).toEqual(calibration());
  });
});

describe("a margin must cover", () => {
  const deadlineUs = LATEST_US + 500;

  test("the calibration's uncertainty", () => {
    expect(calibrated({ deadlineUs, uncertaintyUs: 500 }).verdict).toBe("match");
    const thin = calibrated({ deadlineUs, uncertaintyUs: 501 });
    expect(thin.doubts).toMatchObject([{ kind: "margin", message: expect.stringContaining("only 0.50 ms inside") }]);
    expect(allowanceText(thin.margin)).toBe("a match needs 0.50 ms");
    expect(calibrated({ deadlineUs: LATEST_US, uncertaintyUs: 1 }).verdict).toBe("unverified");
  });

  test("4 ms more, when the poll period has changed since", () => {
    const changed = calibrated({ deadlineUs, pollUs: 4000 });
    expect(kinds(changed.doubts)).toEqual(["margin"]);
    expect(allowanceText(changed.margin)).toBe("at this poll rate a match needs 4.10 ms");
  });

  test.each([
    [1000, 4100],
    [4000, 100],
    [5000, 4100],
    [7990, 100],
    [12_000, 100],
  ])("4 ms more, when polls are off the console's 4 ms grid: every %d µs", (pollUs, allowanceUs) => {
    expect(judged({ pollUs, leadIn: 72 }).margin.allowanceUs).toBe(allowanceUs);
  });

  test("so that polls off the grid leave a run unverified with 3 ms to spare", () => {
    expect(kinds(calibrated({ pollUs: 5000, deadlineUs: 10_000 }, { pollUs: 5000 }).doubts)).toEqual(["margin"]);
  });
});
