import { padNamed } from "../../core/consoles/index.ts";
import { STICK_PROFILES } from "../../core/consoles/switch/profiles.ts";
import { FramestickError, InputError } from "../../core/errors.ts";
import { type CaptureChannels, parseCapture } from "../../core/formats/capture/capture-file.ts";
import { isVcd } from "../../core/formats/capture/vcd.ts";
import type { ScriptOptions } from "../../core/formats/format.ts";
import { MAX_TEXT_BYTES } from "../../core/formats/limits.ts";
import { textOf } from "../../core/formats/lines.ts";
import { parseScript } from "../../core/formats/read.ts";
import type { Script } from "../../core/formats/script.ts";
import { assertPlayable } from "../../core/formats/script.ts";
import { isTraceFile, parseTrace } from "../../core/formats/trace/trace-file.ts";
import type { Capture } from "../../core/verify/checks/capture.ts";
import { VERDICTS } from "../../core/verify/findings.ts";
import { Judge, type JudgeOptions, judge, judgeCapture } from "../../core/verify/judge.ts";
import type { Judgement } from "../../core/verify/judgement.ts";
import { withFinding } from "../../core/verify/judgement.ts";
import { judgeRecording } from "../../core/verify/recording.ts";
import {
  compareRumble,
  partingText,
  type RumbleComparison,
  UNPROVEN_ADVICE,
} from "../../core/verify/rumble/compare.ts";
import { RumbleReader, type RunRumble } from "../../core/verify/rumble/events.ts";
import type { Trace } from "../../core/verify/trace.ts";
import { quoted } from "../../core/wording.ts";
import { isSameFile, readInputFile, readInputHead } from "./files.ts";
import { readTraceParts, zlibGzip } from "./traces.ts";

export interface CompareOptions extends Omit<JudgeOptions, "states" | "capture">, ScriptOptions {
  channels?: CaptureChannels;
  /** Receives what the user should be told about a recording. */
  onNotice?: (notice: string) => void;
}

/** Enough to recognise a file by. */
const HEAD_BYTES = 4096;

interface Observations {
  trace?: Trace;
  capture?: Capture;
  recording?: Script;
}

/** A program may save a trace under a stick profile of its own, which a file cannot bring along. */
function requireKnownProfile({ pad: padName, profile }: Trace, file: string): void {
  const pad = padNamed(padName);
  const fitting = STICK_PROFILES.filter(({ bits }) => bits === pad.defaultProfile?.bits);
  if (profile === undefined || fitting.some(({ name }) => name === profile)) return;
  throw new InputError(
    { file },
    `the trace's stick profile, ${quoted(profile)}, is not one of the ${padName} pad's; choose one with --profile`,
  );
}

async function readObservation(file: string, options: CompareOptions): Promise<Observations> {
  const bytes = await readInputFile(file, MAX_TEXT_BYTES);
  if (isTraceFile(bytes)) {
    const trace = await parseTrace(bytes, file, zlibGzip);
    if (!options.profile) requireKnownProfile(trace, file);
    return { trace };
  }
  const head = textOf(bytes.subarray(0, HEAD_BYTES));
  if (isVcd(head)) return { capture: parseCapture(textOf(bytes), file, options.channels) };
  if (head.startsWith("PK\x03\x04"))
    throw new InputError({ file }, "this is an archive; export a sigrok session with `sigrok-cli -i FILE -O vcd`");
  const recording = await parseScript(bytes, file, { ...options, set: undefined });
  if (recording.format === "plan")
    throw new InputError({ file }, "this is a plan, not a trace, a recording or a VCD; the plan comes first");
  return { recording };
}

async function judgeParts(
  script: Script,
  parts: AsyncIterable<Trace>,
  file: string,
  options: CompareOptions,
): Promise<Judgement> {
  const judge = new Judge(script.plan, options);
  let isFirst = true;
  for await (const part of parts) {
    if (isFirst && !options.profile) requireKnownProfile(part, file);
    if (isFirst) assertPlayable(script, padNamed(part.pad));
    isFirst = false;
    judge.add(part);
  }
  return judge.finish();
}

function holdRumbleTogether(files: readonly string[], rumbles: readonly (RunRumble | undefined)[]): RumbleComparison {
  if (isSameFile(files[0], files[1]))
    throw new InputError({ file: files[1] }, "this trace is given twice; give two attempts");
  const [first, second] = rumbles;
  if (first && second) return compareRumble(first, second, [files[0], files[1]]);
  throw new InputError(
    { file: files[first ? 1 : 0] },
    "two traces are compared by their rumble, and this one has none: only a Pico acting as the pro pad records it",
  );
}

/** How many of the files are scripts: all before a trace, apart from a VCD. With no trace, only the first. */
export async function countScripts(files: readonly string[]): Promise<number> {
  const heads = await Promise.all(
    files.map(async (file) => (await readInputHead(file, HEAD_BYTES)) ?? new Uint8Array()),
  );
  const firstEvidence = heads.findIndex((head) => isTraceFile(head) || isVcd(textOf(head)));
  return heads.some(isTraceFile) ? Math.max(1, firstEvidence) : 1;
}

/** Undefined unless the files are two traces. */
export async function compareTraces(files: readonly string[]): Promise<RumbleComparison | undefined> {
  const traces = files.length === 2 ? await Promise.all(files.map(readTraceParts)) : [undefined];
  if (traces.includes(undefined)) return undefined;
  const rumbles: (RunRumble | undefined)[] = [];
  for (const parts of traces) {
    const reader = new RumbleReader();
    for await (const part of parts ?? []) reader.add(part);
    rumbles.push(reader.finish());
  }
  return holdRumbleTogether(files, rumbles);
}

/** The worse attempt's result, or else the second's, with what their rumble adds. */
function judgeAttempts(
  files: readonly string[],
  results: readonly Judgement[],
  { onNotice }: CompareOptions,
): Judgement {
  const order = [0, 1].sort((a, b) => VERDICTS.indexOf(results[b].verdict) - VERDICTS.indexOf(results[a].verdict));
  const [other, shown] = order.map((at) => results[at]);
  const names = order.map((at) => files[at]);
  const rumbleComparison = holdRumbleTogether(names, [other.rumble, shown.rumble]);
  onNotice?.(`This is the result of ${names[1]}. By itself, the verdict on ${names[0]} is ${other.verdict}.`);
  const result = { ...shown, rumbleComparison };
  const { parting } = rumbleComparison;
  if (!parting) return result;
  const message = partingText(parting);
  if (!parting.isProven) return withFinding(result, { doubt: { kind: "rumble", message, advice: UNPROVEN_ADVICE } });
  const problem = { kind: "rumble", frame: parting.toFrame, count: 1, message } as const;
  return withFinding({ ...result, isOnlyAboutGame: false }, { problem });
}

/** Judges a script against a trace, a recording or a VCD, a trace and a VCD of one run, or two attempts' traces. */
export async function compareFiles(script: Script, files: string[], options: CompareOptions = {}): Promise<Judgement> {
  const { plan } = script;
  const [parts, otherParts] = files.length <= 2 ? await Promise.all(files.map(readTraceParts)) : [];
  if (parts && files.length === 1) return judgeParts(script, parts, files[0], options);
  if (parts && otherParts) {
    const first = await judgeParts(script, parts, files[0], options);
    return judgeAttempts(files, [first, await judgeParts(script, otherParts, files[1], options)], options);
  }
  const observations: Observations = {};
  for (const file of files) Object.assign(observations, await readObservation(file, options));
  const { trace, capture, recording } = observations;
  if (trace && files.length === (capture ? 2 : 1)) {
    assertPlayable(script, padNamed(trace.pad));
    return judge(plan, trace, { ...options, capture });
  }
  if (capture && files.length === 1) return judgeCapture(plan, capture);
  if (!recording || files.length !== 1)
    throw new FramestickError(
      "give one trace, one recording or one VCD, or else a trace and a VCD of the same run, or two attempts' traces",
    );
  if (plan.console !== "switch" || recording.plan.console !== "switch")
    throw new InputError(
      { file: recording.file },
      "only Switch recordings can be compared, and only with Switch plans",
    );
  if (isSameFile(recording.file, script.file))
    throw new InputError({ file: recording.file }, "this is the script itself, which shows nothing of what was played");
  for (const notice of recording.notices) options.onNotice?.(notice);
  if (recording.shakeKeyLines && plan.shakes.length > 0)
    options.onNotice?.(
      `${recording.file}: L and the d-pad are taken as buttons. Add --shake-keys motion if they stand for the script's shakes.`,
    );
  return judgeRecording(plan, recording.plan.frames, options.profile);
}
