import { expectationsOf } from "../../games/predict.ts";
import { actualText, type ExpectationResult, expectationText, lineText } from "../../plan/expectations.ts";
import type { Expectation } from "../../plan/plan.ts";
import type { Cause, Entry, Mark } from "../../plots.ts";
import { failureText } from "../../verify/judgement.ts";
import type { Reportable } from "../text.ts";

const KINDS = { failed: "fault", unknown: "unknown", held: "held" } as const;
const WORST_FIRST = Object.keys(KINDS) as (keyof typeof KINDS)[];

function outcomeText(result: ExpectationResult, planFrames: number): string {
  const found = actualText(result, planFrames);
  return found ? `${result.outcome}: ${found}` : result.outcome;
}

/** Each expectation, under the worse of its predicted and observed outcomes; and a mark for each that fails. */
export function expectationEntries(
  reported: Reportable,
  causeOf: (failed: Expectation) => Cause | undefined,
): { expectations: Entry[]; failures: Mark[] } {
  const { plan, predicted, observed = predicted } = reported;
  const [dues, seens] = [predicted, observed].map((side) => expectationsOf(reported, side));
  const failures: Mark[] = [];
  const expectations = plan.expectations.map((expectation, index): Entry => {
    const [due, seen] = [dues[index], seens[index]];
    const worse = WORST_FIRST.indexOf(seen.outcome) < WORST_FIRST.indexOf(due.outcome) ? seen : due;
    const dueText = outcomeText(due, plan.frames.length);
    const seenText = seen === due ? dueText : outcomeText(seen, plan.frames.length);
    const outcome = dueText === seenText ? dueText : `predicted ${dueText}; observed ${seenText}`;
    const { frame } = worse;
    const title = `expect ${expectationText(expectation)}`;
    let detail = expectation.line === undefined ? outcome : `Line ${lineText(expectation)}, ${outcome}`;
    if (worse.outcome === "failed") {
      const cause = causeOf(expectation);
      if (cause) detail += `. ${cause.text}`;
      // A run's verdict says that it fails.
      const headline = reported.verdict ? cause?.text : `${failureText(worse)}. ${cause?.text ?? ""}`.trim();
      failures.push({ frame, kind: "fault", title: `Failed: ${title}`, detail, headline, fix: cause?.fix });
    }
    return { frame, kind: KINDS[worse.outcome], title, detail };
  });
  return { expectations, failures };
}
