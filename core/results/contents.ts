import { expectationEntries } from "./expectations.ts";
import { gameMarks } from "./game-marks.ts";
import type { Entry, Mark, PageData } from "./page-data.ts";
import { inputQuantities, simulatedQuantities } from "./quantities.ts";
import { runMarks } from "./run-marks.ts";
import type { ReportSubject } from "./subject.ts";
import { frameTiming } from "./timing.ts";

function validationsOf(subject: ReportSubject): PageData["validations"] {
  if (subject.game !== "odyssey") return { predicted: [] };
  const [predicted = [], observed] = [subject.predicted, subject.observed].map((side) =>
    side?.simulation.validations.map(({ frame }) => frame),
  );
  return { predicted, observed };
}

function sceneOf(subject: ReportSubject): PageData["scene"] {
  if (subject.game !== "sm64" || !subject.scene) return undefined;
  const { triangles, platforms, waterLevel, start } = subject.scene;
  return { triangles, platforms, waterLevel, start };
}

/** Everything that the page and the CSV say of single frames. */
export function contentsOf(subject: ReportSubject): PageData {
  const { game, plan } = subject;
  const frames = plan.frames.length;
  const inputs = inputQuantities(subject);
  const timing = subject.verdict && frameTiming(subject);
  const timed = timing?.quantities ?? [];
  const expectations = expectationEntries(subject);
  const failures = expectations
    .filter(({ kind }) => kind === "fault")
    .map((entry): Mark => ({ ...entry, kind: "fault", title: `Failed: ${entry.title}` }));
  // A closing comment, or a fault in the neutral frame after the plan, is shown on the last frame.
  const inOrder = <Item extends Entry>(items: Item[]): Item[] =>
    items
      .map((item) => (item.frame < frames ? item : { ...item, frame: Math.max(0, frames - 1) }))
      .sort((a, b) => a.frame - b.frame);
  return {
    game,
    frames,
    quantities: [...inputs, ...simulatedQuantities(subject), ...timed],
    marks: inOrder([...(subject.verdict ? runMarks(subject, inputs, timed) : []), ...gameMarks(subject), ...failures]),
    expectations: inOrder(expectations),
    comments: inOrder(plan.comments.map(({ frame, text }) => ({ frame, title: text }))),
    validations: validationsOf(subject),
    timing: timing && { caption: timing.caption, window: timing.window },
    scene: sceneOf(subject),
  };
}
