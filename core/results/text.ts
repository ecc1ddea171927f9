import type { Playback } from "../../host/client/boards/board.ts";
import { observedSpinChanges, spinChangeText } from "../games/odyssey/spin-pairs.ts";
import type { Judgement } from "../verify/judgement.ts";
import { msText } from "../verify/time.ts";
import { allowanceText } from "../verify/window.ts";
import { counted, listed, paragraphs, table } from "../wording.ts";
import { sidesText } from "./sides.ts";

export type Result = Judgement & Pick<Playback, "upload">;

/** Lines of one kind; the JSON has them all. */
const SHOWN = 4;

export function evidenceOf({ trace, capture }: Result): string {
  if (!trace) return capture ? "logic analyser" : "recording";
  return capture ? `${trace.evidence}, and a logic analyser` : trace.evidence;
}

export function setUpText({ frames, trace, profile }: Result): string {
  const parts = [counted(frames, "frame"), trace && `${trace.board} board`, trace && `${trace.pad} pad`];
  return [...parts, profile && `${profile} stick profile`].filter(Boolean).join(", ");
}

const usText = (us: number): string => `${us.toFixed(1)} µs`;

function edgesText({ timing: { jitterUs, vsyncHz, worstLatenessUs }, trace }: Result): string | undefined {
  if (jitterUs === undefined) return undefined;
  const clock = vsyncHz ? `VSYNC at ${vsyncHz.toFixed(3)} Hz` : `the ${trace ? "board's own" : "analyser's"} clock`;
  const lateness = trace?.observes === "emitted" ? `, and at most ${msText(worstLatenessUs ?? 0)} late` : "";
  return `${usText(jitterUs)} peak to peak against ${clock}${lateness}`;
}

function analyserText({ capture }: Result): string | undefined {
  if (!capture) return undefined;
  const { edges, delayUs, disagreementUs } = capture;
  return [
    counted(edges, "marker edge"),
    delayUs !== undefined && `${msText(delayUs)} after VSYNC`,
    disagreementUs !== undefined && `within ${usText(disagreementUs)} of the board's trace`,
  ]
    .filter(Boolean)
    .join(", ");
}

export function evidenceRows(result: Result): [label: string, text: string][] {
  const { timing, margin, upload, recording } = result;
  const { meanLatencyMs, pollMs, lagFrames } = timing;
  const rows = {
    Evidence: evidenceOf(result),
    Alignment: recording?.offset !== undefined && `frame 0 is frame ${recording.offset} of the recording`,
    Upload: upload && `${Math.round(upload.framesPerSecond).toLocaleString("en")} frames/s`,
    "Frame edges": edgesText(result),
    Collection:
      pollMs && `${meanLatencyMs?.toFixed(2)} ms after the edge on average, with polls every ${pollMs.toFixed(2)} ms`,
    "Worst margin": margin && `${msText(margin.worstUs)}, on frame ${margin.frame}; ${allowanceText(margin)}`,
    Lag: lagFrames && (lagFrames.length === 0 ? "none" : `before ${listed("frame", lagFrames)}`),
    Analyser: analyserText(result),
  };
  return Object.entries(rows).filter((row): row is [string, string] => Boolean(row[1]));
}

function limited(lines: string[]): string[] {
  return lines.length > SHOWN ? [...lines.slice(0, SHOWN), `and ${lines.length - SHOWN} more`] : lines;
}

/** What the observed input did to the spins and to Mario. */
export function effectsOf(result: Result): string[] {
  const { divergence } = result;
  const mario = divergence ? [`Mario leaves the prediction on frame ${divergence.frame}`] : [];
  return [...observedSpinChanges(result).map(spinChangeText), ...mario];
}

function matchText({ frames, trace }: Result): string {
  const all = frames === 1 ? "the one frame" : `all ${frames} frames`;
  if (!trace) return `the recording holds ${all}, in order`;
  if (trace.clock === "poll") return `the console took ${all} in order, one at each poll`;
  return `the console collected ${all} in order, inside the safe window`;
}

function survivalLines(result: Result): string[] {
  if (result.game !== "odyssey" || !result.survival) return [];
  const { validations } = result.predicted.simulation;
  const weakestFirst = result.survival
    .map((share, index) => ({ share, ...validations[index] }))
    .sort((a, b) => a.share - b.share);
  const line = ({ frame, share }: (typeof weakestFirst)[number]): string =>
    `The spin of frame ${frame} survives at ${Math.floor(100 * share + 1e-6)}% of unsynchronised phases.`;
  return limited(weakestFirst.map(line));
}

export function verdictLines(result: Result): string[] {
  const { verdict, problems, doubts, frames } = result;
  if (verdict === "match") return [`match: ${matchText(result)}`];
  if (verdict === "unverified") {
    const reasons = doubts.flatMap(({ message, advice }, index) => [
      `${index === 0 ? "unverified:" : "Also,"} ${message}.`,
      advice,
    ]);
    return [...reasons, ...survivalLines(result)];
  }
  const [first, ...rest] = problems.map(({ frame, message, count }) => {
    const place = frame === frames ? `frame ${frame}, the neutral one after the plan` : `frame ${frame}`;
    return `on ${place}: ${message}${count > 1 ? ` (the first of ${count})` : ""}`;
  });
  const effects = effectsOf(result);
  const inputDiffers = problems.some(({ kind }) => kind !== "pad" && kind !== "expectation");
  if (effects.length === 0 && inputDiffers && result.game === "odyssey" && result.observed)
    effects.push("no spin changes in the simulation of the observed input");
  return [
    `mismatch ${first}`,
    ...limited(rest.map((line) => `Also ${line}`)),
    ...limited(effects.map((line) => `Effect: ${line}`)),
    ...doubts.filter(({ kind }) => kind === "no-window").map(({ advice }) => advice),
  ];
}

/** A result for a person to read, ending with its verdict. `name` is the plan's. */
export function resultText(result: Result, name: string): string {
  return paragraphs([
    `${name}: ${setUpText(result)}`,
    sidesText(result),
    table(evidenceRows(result).map(([label, text]) => [`${label} `, text])),
    verdictLines(result).join("\n  "),
  ]);
}
