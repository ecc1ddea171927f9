import fc from "fast-check";
import { expect, it } from "vitest";
import { checkExpectation, expectationText, judgeExpectations } from "../../../core/plan/expectations.ts";

const subjects = {
  spin: (frame) => (frame === 5 ? "ccw" : false),
  speed: (frame) => (frame < 8 ? frame / 2 : undefined),
};
const outcome = (claim) => checkExpectation({ negated: false, when: "by", ...claim }, subjects, 10).outcome;

it("holds a `by` claim on any frame up to its own, and an `at` claim on that frame alone", () => {
  expect(outcome({ subject: "spin", frame: 4 })).toBe("failed");
  expect(outcome({ subject: "spin", frame: 5 })).toBe("held");
  expect(outcome({ subject: "spin", frame: 9 })).toBe("held");
  expect(outcome({ subject: "spin", when: "at", frame: 5 })).toBe("held");
  expect(outcome({ subject: "spin", when: "at", frame: 6 })).toBe("failed");
});

it("negates over the whole range", () => {
  expect(outcome({ subject: "spin", negated: true, frame: 4 })).toBe("held");
  expect(outcome({ subject: "spin", negated: true, frame: 9 })).toBe("failed");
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

const small = fc.integer({ min: -8, max: 8 }).map((step) => 90 * step);
const near = fc.tuple(small, fc.constantFrom(0, 0, 0.0004, -0.004, 0.006)).map(([whole, part]) => whole + part);
const anyValue = fc.oneof({ arbitrary: near, weight: 6 }, fc.constantFrom(undefined, false, true, "cw", "ccw", NaN));
const anyTest = fc.record({
  comparison: fc.constantFrom("=", "!=", "<", "<=", ">", ">="),
  value: fc.oneof({ arbitrary: small, weight: 4 }, fc.constant("cw")),
  tolerance: fc.constantFrom(undefined, 0, 90, 200),
});
const anyClaim = fc.record({
  subject: fc.constantFrom("x", "facing"),
  negated: fc.boolean(),
  when: fc.constant("by"),
  frame: fc.nat(35),
  test: fc.option(anyTest, { nil: undefined }),
});

it("judges a claim among many as it does alone", () => {
  const never = { negated: false, when: "by", frame: 99, test: { comparison: "=", value: "never" } };
  const crowd = ["x", "facing"].flatMap((subject) => Array(40).fill({ ...never, subject }));
  const check = (values, claims) => {
    const at = (frame) => values[frame];
    const judge = (list) => judgeExpectations(list, { x: at, facing: at }, values.length, { facing: 0.005 });
    expect(judge([...crowd, ...claims]).slice(crowd.length)).toEqual(claims.flatMap((claim) => judge([claim])));
  };
  const values = fc.array(anyValue, { maxLength: 30, size: "max" });
  fc.assert(fc.property(values, fc.array(anyClaim, { minLength: 10 }), check), { seed: 1, numRuns: 500 });
});

it.each(["=", "!=", "<", "<=", ">", ">="])(
  "reads each frame a bounded number of times for `%s ... by`",
  (comparison) => {
    const frames = 5000;
    let reads = 0;
    const x = (frame) => {
      reads++;
      return { "!=": 0, "<": -frame, "<=": -frame }[comparison] ?? frame;
    };
    const claims = Array.from({ length: frames }, (_, frame) => {
      return { subject: "x", negated: false, when: "by", frame, test: { comparison, value: x(frame) } };
    });
    const outcomes = new Set(judgeExpectations(claims, { x }, frames).map((result) => result.outcome));
    expect([...outcomes]).toEqual([["=", "<=", ">="].includes(comparison) ? "held" : "failed"]);
    expect(reads).toBeLessThan(25 * frames);
  },
);
