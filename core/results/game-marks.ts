// What the game does that is worth stopping at.
import { explainSpins, type NearMiss } from "../games/odyssey/explain/explain.ts";
import { gapRows, reversalText, sidewaysRollText } from "../games/odyssey/text/mario.ts";
import { marginsText, missLines, phasesText, pollingText, profilesText } from "../games/odyssey/text/windows.ts";
import { eventsOf } from "../games/sm64/events.ts";
import type { Sm64Simulation } from "../games/sm64/simulate-plan.ts";
import { findings } from "../games/sm64/text/findings.ts";
import { frameRange, sentence } from "../wording.ts";
import type { Mark } from "./page-data.ts";
import type { ReportSubject, SubjectOf } from "./subject.ts";

function missMark(miss: NearMiss, title: string, lines: string[]): Mark {
  const detail = [`Frames ${frameRange(miss.anchor, miss.frame)}.`, ...lines].join("\n");
  return { frame: miss.frame, kind: "near-miss", title: `${title}, ${miss.direction}`, detail };
}

function spinMarks(subject: SubjectOf<"odyssey">): Mark[] {
  const { predicted, observed } = subject;
  // A run's input has been through its pad already, and its verdict speaks of the phases.
  const options = subject.verdict ? { profiles: [] } : { fresh: subject.fresh };
  const { spins, nearMisses, polling } = explainSpins(predicted.input.leftStick, options);
  const marks = spins.map((spin): Mark => {
    const lines = [`Frames ${frameRange(spin.anchor, spin.frame)}, with ${marginsText(spin)}.`];
    if (!subject.verdict)
      lines.push(
        `Stick profiles: ${profilesText(spin)}. Phases with no VSYNC: ${phasesText(spin)}, given ${pollingText(polling)}.`,
      );
    return { frame: spin.frame, kind: "spin", title: `Spin, ${spin.direction}`, detail: lines.join("\n") };
  });
  for (const miss of nearMisses) marks.push(missMark(miss, "Near miss", missLines(miss)));

  const seen = observed?.input.leftStick;
  if (!seen || seen.every((value, index) => value === predicted.input.leftStick[index])) return marks;
  const planned = new Set(nearMisses.map(({ frame }) => frame));
  // The plan is not at fault in these, so they get no mend.
  for (const miss of explainSpins(seen, options).nearMisses)
    if (!planned.has(miss.frame))
      marks.push(missMark(miss, "Observed near miss", missLines(miss).slice(0, miss.failed.length)));
  return marks;
}

function odysseyMarks(subject: SubjectOf<"odyssey">): Mark[] {
  const { gaps, reversals, sidewaysRolls } = subject.predicted.simulation;
  const move = (frame: number, title: string, text: string): Mark => ({
    frame,
    kind: "event",
    title,
    detail: sentence(text.replace(/^Frame \d+: /, "")),
  });
  return [
    ...spinMarks(subject),
    ...reversals.map((each) => move(each.frame, each.movingPivot ? "Moving pivot" : "Turn", reversalText(each))),
    ...sidewaysRolls.map((each) => move(each.frame, "Sideways roll", sidewaysRollText(each))),
    ...gapRows(gaps).map(
      ([frame, quantities, reason]): Mark => ({
        frame: Number(frame),
        kind: "unknown",
        title: `Unknown: ${quantities}`,
        detail: sentence(reason),
      }),
    ),
  ];
}

function sm64Marks(simulation: Sm64Simulation): Mark[] {
  const { length, flags, stop } = simulation;
  const found = findings(simulation);
  const marks: Mark[] = [];
  for (let frame = 0; frame < length; frame++) {
    const begun = flags[frame] & ~(flags[frame - 1] ?? 0);
    if (begun === 0) continue;
    const events = eventsOf(begun);
    const notes = found.filter((each) => each.frame === frame).map(({ text }) => sentence(text));
    const kind = events.includes("crash") ? "fault" : "event";
    marks.push({ frame, kind, title: events.join(", "), detail: notes.join("\n") || undefined });
  }
  if (stop) {
    const kind = stop.kind === "crash" ? "fault" : "unknown";
    marks.push({ frame: stop.frame, kind, title: "Simulation stopped", detail: sentence(stop.reason) });
  }
  return marks;
}

export function gameMarks(subject: ReportSubject): Mark[] {
  if (subject.game === "odyssey") return odysseyMarks(subject);
  return subject.predicted.simulation ? sm64Marks(subject.predicted.simulation) : [];
}
