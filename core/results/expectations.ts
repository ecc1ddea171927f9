import { expectationsOf } from "../games/predict.ts";
import { actualText, type ExpectationResult, expectationText, lineText } from "../plan/expectations.ts";
import type { Entry } from "../plots.ts";
import type { Reportable } from "./text.ts";

const KINDS = { failed: "fault", unknown: "unknown", held: "held" } as const;
const WORST_FIRST = Object.keys(KINDS) as (keyof typeof KINDS)[];

function outcomeText(result: ExpectationResult, planFrames: number): string {
  const found = actualText(result, planFrames);
  return found ? `${result.outcome}: ${found}` : result.outcome;
}

/** Each expectation, under the worse of its predicted and observed outcomes. */
export function expectationEntries(reported: Reportable): Entry[] {
  const { plan, predicted, observed = predicted } = reported;
  const [dues, seens] = [predicted, observed].map((side) => expectationsOf(reported, side));
  return plan.expectations.map((expectation, index) => {
    const [due, seen] = [dues[index], seens[index]];
    const worse = WORST_FIRST.indexOf(seen.outcome) < WORST_FIRST.indexOf(due.outcome) ? seen : due;
    const [dueText, seenText] = [due, seen].map((each) => outcomeText(each, plan.frames.length));
    const outcome = dueText === seenText ? dueText : `predicted ${dueText}; observed ${seenText}`;
    return {
      frame: worse.frame,
      kind: KINDS[worse.outcome],
      title: `expect ${expectationText(expectation)}`,
      detail: expectation.line === undefined ? outcome : `Line ${lineText(expectation)}, ${outcome}`,
    };
  });
}
