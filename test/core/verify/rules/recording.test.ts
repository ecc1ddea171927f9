import { describe, expect, test } from "vitest";
import { stickProfile, throughProfile } from "../../../../core/consoles/switch/profiles.ts";
import { neutralSwitchFrames } from "../../../../core/plan/frames.ts";
import { findAlignment } from "../../../../core/verify/alignment.ts";
import { judgeRecording } from "../../../../core/verify/index.ts";
import { countingPlan, kinds, problemsOf, range, SPIN_ANGLES, stickPlan } from "./traces.ts";

const wait = (frames) => new Array(frames).fill(-1);

/** The plan's frames at those indices; -1 is neutral. */
function recordingOf({ frames }, indices = range(0, frames.length)) {
  const recording = neutralSwitchFrames(indices.length);
  for (const [to, from] of indices.entries()) {
    if (from < 0) continue;
    recording.buttons[to] = frames.buttons[from];
    for (const stick of ["leftStick", "rightStick"])
      recording[stick].set(frames[stick].subarray(2 * from, 2 * from + 2), 2 * to);
  }
  return recording;
}

/** Both sticks and the buttons change on every frame. */
function busyPlan() {
  const plan = stickPlan(
    range(0, 8).map((frame) => 10 + 37 * frame),
    30_000,
  );
  plan.frames.rightStick.set(plan.frames.leftStick.toReversed());
  plan.frames.buttons.set(range(1, 9));
  return plan;
}

describe("a recording's values", () => {
  const plan = busyPlan();

  test.each(["leftStick", "rightStick"].flatMap((stick) => [0, 1, 14, 15].map((at) => [stick, at])))(
    "%s value %d matches within 1, is unverified within 516, and is wrong beyond",
    (stick, at) => {
      const off = (by) => {
        const recording = recordingOf(plan, [-1, -1, ...range(0, 8)]);
        recording[stick][4 + at] += by;
        return judgeRecording(plan, recording);
      };
      expect(off(-1)).toMatchObject({ verdict: "match", profile: undefined, recording: { offset: 2, stickError: 1 } });
      expect(kinds(off(2).doubts)).toEqual(["sticks"]);
      expect(off(-516).verdict).toBe("unverified");
      expect(problemsOf(off(517))).toEqual([`wrong@${at >> 1}`]);
      expect(off(-517).doubts).toEqual([]);
    },
  );

  test("the script's own values have no error", () => {
    expect(judgeRecording(plan, plan.frames).recording.stickError).toBe(0);
  });

  test("a wrong button is named by the frames of both", () => {
    const recording = recordingOf(plan, [...wait(5), ...range(0, 8)]);
    recording.buttons[6] = 1;
    expect(judgeRecording(plan, recording).problems).toMatchObject([
      { frame: 1, message: "frame 6 of the recording has buttons a instead of b" },
    ]);
  });

  test("sticks that went through a pad match under its profile, unless another is asked for", () => {
    const recording = recordingOf(plan);
    for (const stick of ["leftStick", "rightStick"])
      recording[stick] = throughProfile(recording[stick], stickProfile("8-bit-127"));
    expect(judgeRecording(plan, recording)).toMatchObject({ verdict: "match", profile: "8-bit-127" });
    const other = judgeRecording(plan, recording, stickProfile("8-bit"));
    expect(other).toMatchObject({ verdict: "unverified", profile: "8-bit" });
    recording.leftStick[3] += 9;
    expect(judgeRecording(plan, recording)).toMatchObject({ profile: "8-bit-127", recording: { stickError: 9 } });
  });

  test("the script's own values are preferred, where a profile explains no more", () => {
    const forward = stickPlan([90]);
    const recorded = (x, y) => judgeRecording(forward, { ...recordingOf(forward), leftStick: Int16Array.of(x, y) });
    expect(recorded(9, 32767).profile).toBeUndefined();
    forward.frames.leftStick[0] = 1;
    expect(recorded(0, 32767)).toMatchObject({ verdict: "match", profile: undefined });
  });

  test("a stick outside the circle may be recorded on it, and one inside may not", () => {
    const recorded = (planned, seen) => {
      const corner = countingPlan(3);
      corner.frames.leftStick.set(planned, 4);
      return problemsOf(
        judgeRecording(corner, { ...recordingOf(corner), leftStick: Int16Array.of(0, 0, 0, 0, ...seen) }),
      );
    };
    expect(recorded([32000, 24000], [26214, 19660])).toEqual([]);
    expect(recorded([32000, 24000], [26214, 19100])).toEqual(["wrong@2"]);
    expect(recorded([-32768, 0], [-32251, 0])).toEqual([]);
    expect(recorded([16000, 12000], [26214, 19660])).toEqual(["wrong@2"]);
  });

  test("a plan needs frames", () => {
    expect(() => judgeRecording(countingPlan(0), neutralSwitchFrames(3))).toThrow(/no frames/);
  });
});

describe("spins in a recording", () => {
  const spin = stickPlan(SPIN_ANGLES);

  test("one that is lost to a small difference in the sticks is a mismatch", () => {
    const result = judgeRecording(stickPlan(SPIN_ANGLES, 29_950), stickPlan(SPIN_ANGLES, 29_850).frames);
    expect(result.problems).toMatchObject([{ kind: "wrong", frame: 30, message: expect.stringContaining("is lost") }]);
  });

  test("one that is lost to a wrong frame is not counted again", () => {
    expect(
      problemsOf(judgeRecording(spin, recordingOf(spin, range(0, 36).with(30, -1).with(22, -1).with(23, -1)))),
    ).toEqual(["wrong@22 x3"]);
  });

  test.each([
    [1, "history@29"],
    [30, "history@0"],
  ])("a plan that begins on frame %d of a spin's motion gets a spin that it did not predict", (start, problem) => {
    const plan = stickPlan(SPIN_ANGLES.slice(start));
    plan.frames.buttons.set(range(start, 36));
    const recording = recordingOf(spin);
    recording.buttons.set(plan.frames.buttons, start);
    expect(problemsOf(judgeRecording(plan, recording))).toEqual([problem]);
  });

  test("those of an unrelated recording add nothing to its mismatch", () => {
    expect(problemsOf(judgeRecording(countingPlan(36), spin.frames))).toEqual(["wrong@0"]);
  });

  test("stick motion before the plan may move it, and a spin before the plan is none of its business", () => {
    const following = (before) => judgeRecording(spin, recordingOf(spin, [...before, ...range(0, 36)]));
    expect(following([-1]).verdict).toBe("match");
    expect(following([...range(0, 36).reverse(), ...wait(80)]).verdict).toBe("match");
    expect(following([19, 20, 21]).problems).toMatchObject([{ kind: "history", frame: 27 }]);
  });
});

describe("alignment", () => {
  const plan = busyPlan();

  test("a recording may begin inside the plan's opening wait, and end inside its last", () => {
    const waiting = { ...plan, frames: recordingOf(plan, [...wait(3), ...range(0, 8), ...wait(3)]) };
    expect(judgeRecording(waiting, plan.frames)).toMatchObject({ verdict: "match", recording: { offset: -3 } });
  });

  test("a plan's first frame can place it, and so can a press of one frame", () => {
    const [held, tapped] = [stickPlan([90, 90, 90]), stickPlan([undefined, undefined, 90, undefined, 90])];
    expect(judgeRecording(held, recordingOf(held, [-1, -1, 0, 1, 2])).recording.offset).toBe(2);
    const recording = recordingOf(tapped, [-1, -1, 2, ...wait(20), 0, 1, 2, 3, 4]);
    expect(judgeRecording(tapped, recording)).toMatchObject({ verdict: "match", recording: { offset: 23 } });
  });

  test.each([0, 1])("before the plan, axis %d counts as centred within 516", (axis) => {
    const nudge = stickPlan([undefined]);
    nudge.frames.leftStick[axis] = 517;
    const recording = recordingOf(nudge, [-1, -1, 0]);
    recording.leftStick[2 + axis] = -516;
    expect(judgeRecording(nudge, recording).recording.offset).toBe(2);
  });

  test("a plan of waits alone lies at the start", () => {
    expect(judgeRecording(stickPlan([undefined]), neutralSwitchFrames(3))).toMatchObject({
      verdict: "match",
      recording: { offset: 0 },
    });
  });

  test("an unrelated recording is wrong from the plan's first input", () => {
    const result = judgeRecording(stickPlan([undefined, undefined, 90, 180]), plan.frames);
    expect(problemsOf(result)).toEqual(["wrong@2"]);
    expect(result.recording.offset).toBeUndefined();
    expect(result.observed.input.buttons).toEqual(plan.frames.buttons.slice(0, 4));
  });

  /** Each value is a frame's input, and 0 is neutral. */
  function align(planned, recorded) {
    const changes = range(0, planned.length).filter((frame) => planned[frame] !== (planned[frame - 1] ?? 0));
    return findAlignment(
      changes,
      planned.length,
      recorded.length,
      (frame, at) => (planned[frame] ?? 0) === (recorded[at] ?? 0),
    );
  }
  const zeros = (length) => new Array(length).fill(0);
  const mash = (length) => range(0, length).map((frame) => 1 + (frame % 2));
  const gap = zeros(20);
  const long = range(1, 501);

  test.each([
    ["on the last frame", [0, 0, 7], [1, 2, 3, 0, 7], 2],
    ["where its input begins, not where it is only held", [0, 1], [5, 1, 1, ...gap, 1], 22],
    ["at the first of two copies", [1, 2], [0, 1, 2, 0, 1, 2], 1],
    ["at the first of two equally flawed copies", range(1, 9), [0, ...range(1, 8), ...gap, ...range(1, 8)], 1],
    ["at the better of two flawed copies", range(1, 9), [...range(1, 7), ...gap, ...range(1, 8)], 26],
    ["by its opening before its end", range(1, 101), [...range(1, 101).with(9, 0), ...gap, ...range(1, 33)], 120],
    ["by all 32 changes of its opening", range(1, 101), [...range(1, 101).with(25, 0), ...gap, ...range(1, 33)], 120],
    ["by its end, where openings tie", [...mash(60), 3], [...mash(60), ...gap, ...mash(60), 3], 80],
    [
      "by its middle, where ends tie too",
      range(1, 129),
      [...range(1, 129).fill(0, 50, 60), ...gap, ...range(1, 129)],
      148,
    ],
    ["at a whole copy, after a slip that no voter sees", long, [...long.with(100, 0), ...gap, ...long], 520],
    ["where its first input was already held", [1, 1, 1, 2], [0, 1, 1, 1, 1, 1, 2], 3],
    ["by its very last change", range(1, 129), [...range(1, 128), ...gap, ...range(1, 129)], 147],
    ["where a quarter of its opening is there", range(1, 9), [0, 1, 2], 1],
    ["nowhere, where less is", range(1, 10), [0, 1, 2], undefined],
    ["at its true start, before 8 frames of lag", range(1, 41), [0, 1, 2, ...zeros(8), ...range(3, 41)], 1],
    ["at its true start, before 8 skipped frames", range(1, 41), [...gap, 1, 2, ...range(11, 41)], 20],
    ["by its greater part, after more lag", range(1, 41), [0, 1, 2, ...zeros(9), ...range(3, 41)], 10],
    ["by its greater part, after more skipped frames", range(1, 41), [...gap, 1, 2, ...range(12, 41)], 11],
    ["by its greater part, when its first frame is wrong", range(1, 41), [...gap, 99, ...range(2, 41)], 20],
  ])("a plan is found %s", (_name, planned, recorded, offset) => {
    expect(align(planned, recorded)).toBe(offset);
  });
});
