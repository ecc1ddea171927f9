import { ADVICE } from "../../core/advice.ts";
import { isPacedByPolls, padNamed } from "../../core/consoles/index.ts";
import { n64Pad } from "../../core/consoles/n64/pad.ts";
import type { Pad } from "../../core/consoles/pad.ts";
import { neutralN64Frames } from "../../core/plan/frames.ts";
import { n64Plan } from "../../core/plan/plan.ts";
import { EdgeCheck, MAX_LATENESS_US } from "../../core/verify/checks/edges.ts";
import { measurePollUs } from "../../core/verify/checks/polls.ts";
import {
  type ClockRatio,
  clockRatio,
  isSixtyHertz,
  measureVsync,
  type VsyncSignal,
} from "../../core/verify/checks/vsync.ts";
import {
  allowanceText,
  calibrationForClock,
  currentCalibration,
  hasUsableWindow,
  marginOf,
  NO_WINDOW_ADVICE,
  STALE_CALIBRATION,
  safeWindow,
  windowWidthUs,
} from "../../core/verify/checks/window.ts";
import { Findings } from "../../core/verify/findings.ts";
import { FRAME_US, msText, wrap } from "../../core/verify/time.ts";
import type { Trace } from "../../core/verify/trace.ts";
import { sentence } from "../../core/wording.ts";
import { type Board, type BoardStatus, type PlayOptions, WIRED_SETTING } from "./boards/board.ts";
import { choosePad, runPlan } from "./run-plan.ts";

export interface Check {
  name: string;
  /** `warning`: runs play, but may not be a match. `fault`: they will fail. */
  status: "ok" | "warning" | "fault";
  found: string;
  advice?: string;
  /** With VSYNC wired, on the USB clock's check: that clock against the video's. */
  ratio?: ClockRatio;
}

export interface DoctorOptions extends Pick<PlayOptions, "signal" | "onProgress"> {
  pad?: Pad;
  /** How long to watch a Switch. Longer measures its clocks more finely. Default: 4. */
  seconds?: number;
}

/** Long enough for a Pro Controller's handshake, and to catch a signal that drops out. */
export const WATCHED_SECONDS = 4;
/** The last two seconds show the polls. */
const POLL_SAMPLE = 120;
/** Polls every 8 ms meet the frames at each of their phases twice in this many. */
const PHASE_FRAMES = 24;
/** The board finds the USB clock within these. */
const LOCKING_BEATS = 8;

const WIRED_ADVICE = sentence(`${WIRED_SETTING}, then plug the pad in again`);

const CONSOLE_FAULTS: Partial<Record<BoardStatus["console"], [found: string, advice: string]>> = {
  absent: [
    "no console on the USB port",
    "Plug the board into the dock with a cable that carries data, and wake the console.",
  ],
  enumerating: [
    "the console began to connect to the pad, and stopped",
    "Try another cable or port, with no hub between.",
  ],
  configured: ["the console found the pad, but does not use it", WIRED_ADVICE],
  suspended: ["the console is asleep, or the cable is out", "Wake the console, and check the cable."],
};

/** Firmware that speaks another version of the link never gets this far. */
function firmwareCheck({ firmware, espruino }: BoardStatus): Check {
  return { name: "Firmware", status: "ok", found: espruino ? `${firmware}, on Espruino ${espruino}` : firmware };
}

function linkCheck({ baudRate, linkErrors }: BoardStatus): Check {
  const found = `${baudRate} baud, ${linkErrors === 0 ? "no" : linkErrors} damaged or lost packets`;
  if (linkErrors === 0) return { name: "Link", status: "ok", found };
  const advice =
    "They were sent again, but too many can make a long run fail. Shorten the wires, and check the ground wire.";
  return { name: "Link", status: "warning", found, advice };
}

function consoleCheck(status: BoardStatus, trace: Trace, pollUs: number | undefined): Check {
  const name = "Console";
  const fault = CONSOLE_FAULTS[status.console];
  if (fault) return { name, status: "fault", found: fault[0], advice: fault[1] };
  if (status.console === "unknown")
    return { name, status: "ok", found: "this board cannot tell whether one is attached" };
  if (trace.observes === "collected" && pollUs === undefined)
    return {
      name,
      status: "fault",
      found: "the console found the pad, but never polls it",
      advice: WIRED_ADVICE,
    };
  return { name, status: "ok", found: `connected, and sees the ${trace.pad} pad` };
}

function pollCheck(pollUs: number): Check {
  const found = `every ${msText(pollUs)}`;
  if (hasUsableWindow(pollUs)) return { name: "Polls", status: "ok", found };
  return {
    name: "Polls",
    status: "fault",
    found: `${found}, which leaves no usable safe window`,
    advice: NO_WINDOW_ADVICE,
  };
}

function vsyncCheck(signal: VsyncSignal | undefined, { clock }: Trace): Check {
  const name = "VSYNC";
  if (!signal) {
    const meanwhile = clock === "usb" ? `Until then ${ADVICE.matchNeedsProbes}.` : "Until then no run is a match.";
    const advice = `Wire pin 14 of the HDMI-to-VGA adapter, at 3.3 V, and its ground to the board. ${meanwhile}`;
    return { name, status: "warning", found: "no sync signal", advice };
  }
  const found = `${(1e6 / signal.periodUs).toFixed(3)} Hz, ${signal.missed} missed and ${signal.extra} extra pulses`;
  if (!isSixtyHertz(signal)) {
    const advice =
      "Frames need 60 Hz. Turn off 120 Hz output, use an adapter that does not rescale, and check that the wire is not on HSYNC (pin 13).";
    return { name, status: "fault", found, advice };
  }
  if (signal.missed + signal.extra === 0) return { name, status: "ok", found };
  const advice = "Shorten the sync wire, run a ground wire beside it, and check that its high level reaches 3 V.";
  return { name, status: "fault", found, advice };
}

/** Whether the board can follow the USB clock and, if `vsyncUs` is sound, whether that keeps step with the video. */
function usbClockCheck({ faults, usbBeatsUs }: Trace, vsyncUs: Float64Array | undefined): Check {
  const name = "USB clock";
  if (faults.some(({ kind }) => kind === "usb-clock-lost")) {
    const advice = "Runs need it unless VSYNC is wired. Try another cable or port, with no hub between.";
    return { name, status: vsyncUs ? "warning" : "fault", found: "it stopped or jumped", advice };
  }
  if (!vsyncUs || !usbBeatsUs || faults.some(({ kind }) => kind !== "dropped"))
    return { name, status: "ok", found: "the board locks to it; its drift can be measured only with VSYNC" };
  const ratio = clockRatio(usbBeatsUs.subarray(LOCKING_BEATS), vsyncUs);
  const { ppm, uncertaintyPpm } = ratio;
  const measured = `${Math.abs(ppm).toFixed(2)} ppm ${ppm < 0 ? "slower" : "faster"} than the video, give or take ${uncertaintyPpm.toFixed(2)}`;
  const meaning =
    Math.abs(ppm) <= uncertaintyPpm
      ? "no drift shows"
      : `with no VSYNC, runs would slip a frame every ${Math.round(FRAME_US / Math.abs(ppm))} s`;
  return { name, status: "ok", found: `${meaning} (${measured})`, ratio };
}

function windowCheck(trace: Trace, pollUs: number, periodUs: number, offsetsUs: number[]): Check {
  const calibration = calibrationForClock(trace);
  const name = "Safe window";
  const width = `${msText(windowWidthUs(pollUs, periodUs))} wide`;
  const advice = ADVICE.calibrate;
  if (!calibration) return { name, status: "warning", found: `${width}, but not calibrated`, advice };
  if (!currentCalibration(trace))
    return { name, status: "warning", found: `${width}, but ${STALE_CALIBRATION}`, advice: ADVICE.confirmCalibration };
  const window = safeWindow(calibration, { delayUs: calibration.delayUs, pollUs, periodUs });
  const worstUs = Math.min(...offsetsUs.map((offsetUs) => marginOf(offsetUs, window.deadlineUs, periodUs)));
  const outcome = worstUs < 0 ? `misses it by ${msText(-worstUs)}` : `leaves ${msText(worstUs)} to spare`;
  const found = `${width}; the stored delay of ${msText(calibration.delayUs)} ${outcome}, and ${allowanceText(window)}`;
  if (worstUs >= window.allowanceUs) return { name, status: "ok", found };
  return { name, status: worstUs < 0 ? "fault" : "warning", found, advice };
}

/** When a frame at the calibrated delay would be collected, for each of the last VSYNCs. */
function collectionOffsets({ vsyncUs, outputs, calibration }: Trace, pollUs: number): number[] {
  const delayUs = calibration?.delayUs ?? 0;
  const polledUs = outputs.timeUs[outputs.timeUs.length - 1];
  return Array.from(vsyncUs.subarray(-PHASE_FRAMES), (startUs) => delayUs + wrap(polledUs - startUs - delayUs, pollUs));
}

/** How well a board that paces frames in software keeps up. */
function pacingCheck({ edges, clock }: Trace, signal: VsyncSignal | undefined): Check {
  const name = "Pacing";
  const periodUs = clock === "vsync" && signal ? signal.periodUs : FRAME_US;
  const lateUs = new EdgeCheck().add(edges.timeUs, (edge) => edge * periodUs, new Findings()).timing?.worstLatenessUs;
  const found = lateUs === undefined ? "no frame went out" : `frames at most ${msText(lateUs)} late`;
  if (lateUs !== undefined && lateUs <= MAX_LATENESS_US) return { name, status: "ok", found };
  const advice = "The board cannot keep up. An ESP32 has more time with its radios off, or with no VSYNC wire.";
  return { name, status: "fault", found, advice };
}

function boardChecks(board: Board, status: BoardStatus): Check[] {
  const found = `${board.name} (${board.evidence})`;
  return [{ name: "Board", status: "ok", found }, firmwareCheck(status), linkCheck(status)];
}

/** Watches a board and its console for a few seconds, with the pad neutral. */
export async function diagnose(board: Board, options: DoctorOptions = {}): Promise<Check[]> {
  const pad = options.pad ? choosePad(board, options.pad.console, options.pad) : padNamed(board.pads[0]);
  if (isPacedByPolls(pad)) {
    const check = await n64Check(board, options);
    return [...boardChecks(board, await board.status()), check];
  }
  const leadInFrames = Math.round((1e6 * (options.seconds ?? WATCHED_SECONDS)) / FRAME_US);
  // A Pico that follows the USB clock still stamps VSYNC, so one watch shows both.
  const vsync = board.name !== "pico";
  const { trace } = await board.play(pad, new Uint8Array(), { leadInFrames, vsync, signal: options.signal });
  const status = await board.status();
  const timed = trace.observes === "collected";
  const pollUs = timed ? measurePollUs(trace.outputs.timeUs.subarray(-POLL_SAMPLE)) : undefined;
  const signal = measureVsync(trace.vsyncUs);
  const checks = [...boardChecks(board, status), consoleCheck(status, trace, pollUs)];
  if (pollUs !== undefined) checks.push(pollCheck(pollUs));
  if (trace.observes === "emitted") checks.push(pacingCheck(trace, signal));
  const sync = vsyncCheck(signal, trace);
  if (trace.observes !== "recorded" && pad.name !== "pc-gamepad") checks.push(sync);
  if (trace.clock === "usb") checks.push(usbClockCheck(trace, sync.status === "ok" ? trace.vsyncUs : undefined));
  if (pollUs !== undefined && hasUsableWindow(pollUs) && signal && isSixtyHertz(signal))
    checks.push(windowCheck({ ...trace, clock: "vsync" }, pollUs, signal.periodUs, collectionOffsets(trace, pollUs)));
  return checks;
}

/** What the checks mean for a run, in one line. */
export function diagnosisText(checks: readonly Check[]): string {
  const has = (status: Check["status"]): boolean => checks.some((check) => check.status === status);
  if (has("fault")) return "Not ready: runs will fail until each fault is fixed.";
  return has("warning")
    ? "Runs will play, but may end unverified. Each warning says what to do."
    : "Every check passed.";
}

/** Three seconds of Super Mario 64. */
const WATCHED_POLLS = 90;

/** Gives an N64 neutral samples, as soon as it is on, and checks that each reached the wire whole. */
async function n64Check(board: Board, { signal, onProgress }: DoctorOptions): Promise<Check> {
  const neutral = n64Plan(neutralN64Frames(WATCHED_POLLS));
  const { problems, trace } = await runPlan(neutral, board, { pad: n64Pad, signal, onProgress });
  const name = "Console";
  const fault = (found: string, advice: string): Check => ({ name, status: "fault", found, advice });
  const { timeUs } = trace.outputs;
  if (problems.length === 0) {
    const rate = (1e6 * (timeUs.length - 1)) / (timeUs[timeUs.length - 1] - timeUs[0]);
    return { name, status: "ok", found: `${timeUs.length} polls answered, ${rate.toFixed(1)} a second` };
  }
  if (problems.some(({ kind }) => kind === "missed-poll" || kind === "wrong"))
    return fault("polls or replies are garbled on the wire", "Shorten the data wire, and check the ground wire.");
  if ((await board.status()).console === "absent")
    return fault("no power on the data line", "Wire GP2 to the middle pin of port 1, join ground, and switch it on.");
  return fault(problems[0].message, "Check that the game starts and runs with an ordinary controller.");
}
