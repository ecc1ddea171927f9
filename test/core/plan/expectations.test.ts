import { expect, it } from "vitest";
import { checkExpectation, expectationText } from "../../../core/plan/expectations.ts";

const subjects = {
  spin: (frame) => (frame === 5 ? "ccw" : false),
  speed: (frame) => (frame < 8 ? frame / 2 : undefined),
};
const outcome = (claim) => checkExpectation({ negated: false, when: "by", ...claim }, subjects, 10).outcome;

it("holds a `by` claim on any frame up to its own, and an `at` claim on that frame alone", () => {
  expect([4, 5, 9].map((frame) => outcome({ subject: "spin", frame }))).toEqual(["failed", "held", "held"]);
  expect([5, 6].map((frame) => outcome({ subject: "spin", when: "at", frame }))).toEqual(["held", "failed"]);
});

it("negates over the whole range", () => {
  expect([4, 9].map((frame) => outcome({ subject: "spin", negated: true, frame }))).toEqual(["held", "failed"]);
});

it("compares words and numbers", () => {
  expect(outcome({ subject: "spin", frame: 9, test: { comparison: "=", value: "cw" } })).toBe("failed");
  const speed = (test) => outcome({ subject: "speed", when: "at", frame: 4, test });
  expect(speed({ comparison: ">=", value: 2 })).toBe("held");
  expect(speed({ comparison: ">", value: 2 })).toBe("failed");
  expect(speed({ comparison: "=", value: 2.1, tolerance: 0.2 })).toBe("held");
});

it("does not judge frames that the model does not know", () => {
  expect(outcome({ subject: "speed", frame: 9, test: { comparison: ">", value: 4 } })).toBe("unknown");
  expect(outcome({ subject: "spin", when: "at", frame: 10 })).toBe("unknown");
});

it("spells an expectation as a plan does", () => {
  const test = { comparison: ">=", value: 0, tolerance: 0.1 };
  expect(expectationText({ subject: "speed", negated: true, test, when: "at", frame: 0 })).toBe(
    "no speed >= 0 within 0.1 at 0",
  );
});
