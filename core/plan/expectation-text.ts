import { counted, decimal, table } from "../wording.ts";
import { type ExpectationResult, expectationText } from "./expectations.ts";

export function actualText({ outcome, actual, frame }: ExpectationResult, planFrames: number): string {
  if (outcome === "unknown")
    return frame >= planFrames ? `the plan has only ${counted(planFrames, "frame")}` : "the model does not know";
  if (actual === false || actual === undefined) return "";
  return `${typeof actual === "number" ? decimal(actual) : actual} on frame ${frame}`;
}

export function expectationTable(results: readonly ExpectationResult[], planFrames: number): string {
  const rows = results.map((result) => [
    `${result.expectation.line ?? ""}`,
    expectationText(result.expectation),
    result.outcome === "failed" ? "FAILED" : result.outcome,
    actualText(result, planFrames),
  ]);
  return table([["Line", "Expectation", "Outcome", "Found"], ...rows]);
}
