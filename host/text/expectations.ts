import { type ExpectationResult, expectationText } from "../../core/plan/expectations.ts";
import { decimal, table } from "./wording.ts";

export function actualText({ outcome, actual, frame }: ExpectationResult): string {
  if (outcome === "unknown") return "the model does not know, or the plan has ended";
  if (actual === false || actual === undefined) return "";
  return `${typeof actual === "number" ? decimal(actual) : actual} on frame ${frame}`;
}

export function expectationTable(results: readonly ExpectationResult[]): string {
  const rows = results.map((result) => [
    `${result.expectation.line ?? ""}`,
    expectationText(result.expectation),
    result.outcome === "failed" ? "FAILED" : result.outcome,
    actualText(result),
  ]);
  return table([["Line", "Expectation", "Outcome", "Found"], ...rows]);
}

export function outcomeOf({ expectations }: { expectations: ExpectationResult[] }): {
  failed: boolean;
  undecided: boolean;
} {
  return {
    failed: expectations.some(({ outcome }) => outcome === "failed"),
    undecided: expectations.some(({ outcome }) => outcome === "unknown"),
  };
}
