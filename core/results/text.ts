import { ADVICE } from "../advice.ts";
import type { Effect } from "../games/game.ts";
import { gameOf } from "../games/index.ts";
import type { Prediction } from "../games/predict.ts";
import type { Fact } from "../plots.ts";
import { USB_ASSUMPTION } from "../verify/checks/phase.ts";
import { allowanceText, type Margin } from "../verify/checks/window.ts";
import type { ProblemKind } from "../verify/findings.ts";
import { type Judgement, STICK_LOSS } from "../verify/judgement.ts";
import { msText } from "../verify/time.ts";
import { counted, frameRange, listed, paragraphs, table } from "../wording.ts";
import { comparisonText, rumbleText } from "./rumble.ts";
import { withScriptLines } from "./script-lines.ts";
import { type LoopOutcome, loopOutcomeText, waitFacts } from "./waits.ts";

/** Timed on the board's clock, over the frames sent before play began. */
export interface UploadRate {
  frames: number;
  framesPerSecond: number;
}

export type Result = Judgement & { upload?: UploadRate; loop?: LoopOutcome };

/** What a report or a CSV tells of. */
export type Reportable = Prediction | Result;

/** Lines of one kind; the JSON has them all. */
const SHOWN = 4;

export function evidenceOf({ trace, capture }: Result): string {
  if (!trace) return capture ? "logic analyser" : "recording";
  return capture ? `${trace.evidence}, and a logic analyser` : trace.evidence;
}

/** `length` says how much was played. */
export function setUpText(result: Result, length = counted(result.frames, "frame")): string {
  const { trace, profile } = result;
  const { scriptRange } = result.plan;
  const part = scriptRange ? ` (the script's ${frameRange(...scriptRange)}, played alone and counted from 0)` : "";
  const parts = [length + part, trace && `${trace.board} board`, trace && `${trace.pad} pad`];
  return [...parts, profile && `${profile} stick profile`].filter(Boolean).join(", ");
}

const usText = (us: number): string => `${us.toFixed(1)} µs`;

function frameLockText({ timing: { jitterUs, vsyncHz, worstLatenessUs }, trace }: Result): string | undefined {
  if (jitterUs === undefined) return undefined;
  const unlocked = trace ? "none: the board kept time by itself" : "unknown: timed by the analyser's clock";
  const withoutVsync = trace?.clock === "usb" ? "the console's USB clock" : unlocked;
  const lock = vsyncHz ? `VSYNC at ${vsyncHz.toFixed(3)} Hz` : withoutVsync;
  const lateness = trace?.observes === "emitted" ? `; no frame was over ${msText(worstLatenessUs ?? 0)} late` : "";
  return `${lock}, with ${usText(jitterUs)} of jitter${lateness}`;
}

function marginText(margin: Margin, { verdict, doubts }: Result): string {
  const { worstUs, allowanceUs, frame } = margin;
  const spare = `${msText(worstUs)} to spare at worst, on frame ${frame}`;
  const found = worstUs < 0 ? `missed by ${msText(-worstUs)} at worst, on frame ${frame}` : spare;
  if (doubts.some(({ kind }) => kind === "no-vsync" || kind === "unconfirmed"))
    return `unconfirmed: ${found}, if the calibration still holds`;
  if (worstUs < 0) return found;
  // A run that went wrong may not have been timed to its end.
  const rating = worstUs < allowanceUs ? "too tight: " : verdict === "mismatch" ? "" : "good: ";
  return `${rating}${spare}; ${allowanceText(margin)}`;
}

function confirmationText({ trace }: Result): string | undefined {
  if (!trace?.confirmation || trace.confirmation.failure) return undefined;
  const { probes, uncertaintyUs } = trace.confirmation;
  if (uncertaintyUs === undefined) return `${probes} probes renewed the calibration before the run`;
  return `${probes} probes before and after the run show when the game read its pad, to within ${msText(uncertaintyUs)}`;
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

export function evidenceRows(result: Result): Fact[] {
  const { timing, margin, upload, recording } = result;
  const { meanLatencyMs, pollMs, lagFrames } = timing;
  const placed = (text: string): string => withScriptLines(text, result.plan.scriptLines);
  const rows = {
    Evidence: evidenceOf(result),
    Alignment: recording?.offset !== undefined && `frame 0 is frame ${recording.offset} of the recording`,
    Upload: upload && `${Math.round(upload.framesPerSecond).toLocaleString("en")} frames/s`,
    "Frame lock": frameLockText(result),
    Polling:
      pollMs &&
      `every ${pollMs.toFixed(2)} ms; a frame waited ${meanLatencyMs?.toFixed(2)} ms on average for the console to collect it`,
    "Safe window": margin && placed(marginText(margin, result)),
    Confirmed: confirmationText(result),
    Lag:
      lagFrames &&
      (lagFrames.length === 0
        ? "none"
        : placed(`before ${listed("frame", lagFrames)}; harmless, as the board waits for each poll`)),
    Rumble: result.rumble && rumbleText(result.rumble.events),
    Attempts: result.rumbleComparison && comparisonText(result.rumbleComparison),
    Analyser: analyserText(result),
    Loop: result.loop && loopOutcomeText(result.loop),
  };
  const waits = waitFacts(result.plan).map(([label, text]): Fact => [label, placed(text)]);
  return [...Object.entries(rows).filter((row): row is [string, string] => Boolean(row[1])), ...waits];
}

function limited(lines: string[]): string[] {
  return lines.length > SHOWN ? [...lines.slice(0, SHOWN), `and ${lines.length - SHOWN} more`] : lines;
}

/** What the observed input did in the game. */
export function effectsOf(result: Judgement): Effect[] {
  const effects = gameOf(result).text.effects(result);
  if (!result.divergence) return effects;
  const { frame } = result.divergence;
  const title = "Mario leaves the prediction";
  return [...effects, { frame, title, text: `${title} on frame ${frame}` }];
}

function matchText({ frames, trace }: Result): string {
  const all = frames === 1 ? "the one frame" : `all ${frames} frames`;
  if (!trace) return `the recording holds ${all}, in order`;
  if (trace.clock === "poll") return `the console collected ${all} in order, one at each poll`;
  const assumed = trace.clock === "usb" ? `.\n  ${USB_ASSUMPTION}` : "";
  return `the console collected ${all} in order, inside the safe window, where the game reads each once${assumed}`;
}

const SYNC_ADVICE = `Check the VSYNC wire, and the ground wire beside it. ${ADVICE.checkSetUp}`;
const USB_ADVICE = `Check the pad's cable, and use no hub. ${ADVICE.checkSetUp}`;
const LINK_ADVICE = `Check the board's power and serial wires, and keep the computer awake. ${ADVICE.checkSetUp}`;

/** For the problems whose message does not show what to do. */
const PROBLEM_ADVICE: Partial<Record<ProblemKind, string>> = {
  window: ADVICE.calibrateAgain,
  "vsync-lost": SYNC_ADVICE,
  "vsync-extra": SYNC_ADVICE,
  "usb-clock-lost": USB_ADVICE,
  "bus-reset": USB_ADVICE,
  "poll-rate": USB_ADVICE,
  "missed-poll": "Shorten the data wire, and check the ground wire.",
  dropped: ADVICE.checkSetUp,
  late: ADVICE.checkSetUp,
  underrun: LINK_ADVICE,
  "link-lost": LINK_ADVICE,
  "board-lost": LINK_ADVICE,
};

/** What to do about a mismatch's first problem, which is the likeliest cause of the rest. */
function mismatchAdvice({ problems: [{ kind, message }], doubts, trace }: Result): string | undefined {
  const slowPolls = doubts.find((doubt) => doubt.kind === "no-window");
  if (slowPolls || !trace) return slowPolls?.advice;
  return trace.pad === "hori" && message.startsWith(STICK_LOSS) ? ADVICE.finerSticks : PROBLEM_ADVICE[kind];
}

export function verdictLines(result: Result): string[] {
  const { verdict, problems, doubts, frames } = result;
  if (verdict === "match") return [`match: ${matchText(result)}`];
  if (verdict === "unverified") {
    const reasons = doubts.flatMap(({ message, advice }, index) => [
      `${index === 0 ? "unverified:" : "Also,"} ${message}.`,
      advice,
    ]);
    return [...reasons, ...limited(gameOf(result).text.chances(result))];
  }
  const [first, ...rest] = problems.map(({ frame, message, count }) => {
    const place = frame === frames ? `frame ${frame}, the neutral one after the plan` : `frame ${frame}`;
    return `on ${place}: ${message}${count > 1 ? ` (the first of ${count})` : ""}`;
  });
  const effects = effectsOf(result).map(({ text }) => text);
  const { noEffect } = gameOf(result).text;
  const inputDiffers = problems.some(({ kind }) => kind !== "pad" && kind !== "expectation" && kind !== "rumble");
  if (effects.length === 0 && inputDiffers && result.observed && noEffect) effects.push(noEffect);
  const advice = mismatchAdvice(result);
  return [
    `mismatch ${first}`,
    ...limited(rest.map((line) => `Also ${line}`)),
    ...limited(effects.map((line) => `Effect: ${line}`)),
    ...(advice ? [advice] : []),
  ];
}

function expectationRows({ predicted, observed }: Judgement): string[][] {
  const sides = [predicted, observed].flatMap((side) => side?.simulation ?? []);
  const held = ({ expectations }: (typeof sides)[number]): string =>
    `${expectations.filter(({ outcome }) => outcome === "held").length} of ${expectations.length} hold`;
  return sides[0]?.expectations.length ? [["Expectations", ...sides.map(held)]] : [];
}

/** The prediction beside what was observed. Empty when nothing was simulated. */
function sidesText(result: Judgement): string {
  const { sideRows, sideNotes } = gameOf(result).text;
  const rows = [...sideRows(result), ...expectationRows(result)];
  const source = result.recording ? "recorded" : result.trace?.observes;
  const header = ["", "Predicted", ...(result.observed ? [`Observed (simulated from the ${source} input)`] : [])];
  const sides = table([header, ...rows].map((cells) => cells.map((cell) => `${cell} `)));
  return paragraphs([rows.length > 0 && sides, ...sideNotes(result, rows)]);
}

/** A result for a person to read, ending with its verdict. `name` is the plan's. */
export function resultText(result: Result, name: string): string {
  return paragraphs([
    `${name}: ${setUpText(result)}`,
    withScriptLines(sidesText(result), result.plan.scriptLines),
    table(evidenceRows(result).map(([label, text]) => [`${label} `, text])),
    withScriptLines(verdictLines(result).join("\n  "), result.plan.scriptLines),
  ]);
}
