import { consoleOf } from "../../consoles/index.ts";
import { gameOf } from "../../games/index.ts";
import type { Frames } from "../../plan/plan.ts";
import { within } from "../../plan/range.ts";
import type { Entry, Mark, Quantity, QuantitySource } from "../../plots.ts";
import { quantitiesOf } from "../../plots.ts";
import { RUMBLE_CHART, rumbleQuantities } from "../rumble.ts";
import { lineQuantities } from "../script-lines.ts";
import type { Reportable } from "../text.ts";
import { waitMarks } from "../waits.ts";
import { expectationEntries } from "./expectations.ts";
import type { PageData } from "./page-data.ts";
import { runMarks } from "./run-marks.ts";
import { frameTiming } from "./timing.ts";

function axisOf(interleaved: Int8Array | Int16Array, axis: number, width: number): Int16Array {
  const values = new Int16Array(interleaved.length / width);
  for (let frame = 0; frame < values.length; frame++) values[frame] = interleaved[frame * width + axis];
  return values;
}

function inputQuantities({ plan, predicted, observed }: Reportable): Quantity[] {
  const { buttons, axesOf } = consoleOf(plan);
  const axisSources = axesOf(plan.frames).flatMap(({ axes }, part) =>
    axes.map(
      (quantity, axis): QuantitySource<Frames> => [
        quantity,
        (input) => {
          const { values } = axesOf(input)[part];
          return values && axisOf(values, axis, axes.length);
        },
      ],
    ),
  );
  const pressed: QuantitySource<Frames> = [
    { key: "buttons", label: "Buttons", bits: buttons },
    (input) => input.buttons,
  ];
  return quantitiesOf([pressed, ...axisSources], { predicted: predicted.input, observed: observed?.input });
}

/** The part of the contents that takes several times as long as the simulation did. */
export function explanationOf(reported: Reportable): Mark[] {
  return gameOf(reported).plots.explain?.(reported, reported.verdict !== undefined) ?? [];
}

/** A mark that is explained takes its detail, and a near miss is new. */
function withExplanation(marks: readonly Mark[], explanation: readonly Mark[]): Mark[] {
  const explained = new Map(explanation.filter(({ kind }) => kind !== "near-miss").map((mark) => [mark.frame, mark]));
  const detailed = marks.map((mark) => {
    const { kind, detail } = explained.get(mark.frame) ?? {};
    return kind === mark.kind ? { ...mark, detail } : mark;
  });
  return detailed.concat(explanation.filter(({ kind }) => kind === "near-miss"));
}

/** Everything that the page and the CSV say of single frames. An editor may give an earlier explanation, for now. */
export function contentsOf(reported: Reportable, explanation = explanationOf(reported)): PageData {
  const { plan, range } = reported;
  const { plots } = gameOf(plan);
  const frames = plan.frames.length;
  // A closing comment, or a fault in the neutral frame after the plan, is shown on the last frame.
  const inOrder = <Item extends Entry>(items: Item[]): Item[] =>
    within(
      items.map((item) => (item.frame < frames ? item : { ...item, frame: Math.max(0, frames - 1) })),
      range,
    ).sort((a, b) => a.frame - b.frame);
  const inputs = inputQuantities(reported);
  const timing = reported.verdict && frameTiming(reported);
  const timed = timing?.quantities ?? [];
  const rumble = reported.verdict ? rumbleQuantities(reported) : [];
  const view = plots.view(reported);
  const quantities = [
    ...inputs,
    ...plots.quantities(reported),
    ...timed,
    ...rumble,
    ...lineQuantities(plan.scriptLines),
  ];
  const gameMarks = inOrder(withExplanation(plots.marks(reported, reported.verdict !== undefined), explanation));
  const { expectations, failures } = expectationEntries(reported, (failed) =>
    plots.causeOf?.(failed, gameMarks, quantities),
  );
  const [first, last] = range ?? [0, frames - 1];
  return {
    ...view,
    charts: rumble.length > 0 ? [...view.charts, RUMBLE_CHART] : view.charts,
    stickRange: consoleOf(plan).stickRange,
    first,
    end: last + 1,
    quantities,
    marks: inOrder([
      ...(reported.verdict ? runMarks(reported, inputs, timed) : []),
      ...failures,
      ...gameMarks,
      ...waitMarks(plan, reported.verdict !== undefined),
    ]),
    expectations: inOrder(expectations),
    labels: inOrder((plan.labels ?? []).map(({ frame, name }) => ({ frame, title: name }))),
    comments: inOrder(plan.comments.map(({ frame, text }) => ({ frame, title: text }))),
    timing: timing && { caption: timing.caption, window: timing.window },
  };
}
