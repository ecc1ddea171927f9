// Traces worked out by arithmetic, with no board, so that a test can put any record exactly where it wants.

import { horiPad } from "../../../../core/consoles/switch/pads/hori.ts";
import { odysseyPlan } from "../../../../core/games/odyssey/plan.ts";
import { sm64Plan } from "../../../../core/games/sm64/plan.ts";
import { neutralN64Frames, neutralSwitchFrames } from "../../../../core/plan/frames.ts";
import { IDLE_FRAME, judge } from "../../../../core/verify/index.ts";
import { END, START, sliceTrace } from "../../../../core/verify/parts/trace-parts.ts";
import { encodePlan } from "../../../../host/client/encode-plan.ts";

export const PERIOD_US = 16_667;
export const DELAY_US = 2000;
export const DEADLINE_US = 14_333;
export const FRAMES = 12;
const TAIL_FRAMES = 3;

/** Frame 0's VSYNC is at 10 s. */
export const vsyncOf = (frame) => 10_000_000 + frame * PERIOD_US;
export const edgeOf = (frame) => vsyncOf(frame) + DELAY_US;
export const range = (from, to) => Array.from({ length: to - from }, (_, index) => from + index);
export const kinds = (findings) => findings.map(({ kind }) => kind);

/** Each problem as `kind@frame`, with `xN` where it was seen more than once. */
export const problemsOf = ({ problems }) =>
  problems.map(({ kind, frame, count }) => `${kind}@${frame}${count > 1 ? ` x${count}` : ""}`);

/** Frame n presses the buttons whose bits make n + 1. */
export function countingPlan(length = FRAMES, game = "odyssey") {
  const frames = game === "sm64" ? neutralN64Frames(length) : neutralSwitchFrames(length);
  frames.buttons.set(range(1, length + 1));
  return game === "sm64" ? sm64Plan(frames) : odysseyPlan(frames);
}

/** One frame for each of these sets of buttons. */
export function buttonPlan(buttons, game = "odyssey") {
  const plan = countingPlan(buttons.length, game);
  plan.frames.buttons.set(buttons);
  return plan;
}

/** The left stick at these angles; `undefined` is its centre. */
export function stickPlan(angles, radius = 32767) {
  const frames = neutralSwitchFrames(angles.length);
  angles.forEach((degrees, frame) => {
    const radians = (degrees * Math.PI) / 180;
    frames.leftStick.set([Math.round(radius * Math.cos(radians)), Math.round(radius * Math.sin(radians))], 2 * frame);
  });
  return odysseyPlan(frames);
}

/** A counter-clockwise spin that validates on frame 30. It turns on frames 19 to 30, and cannot spare two in a row. */
export const SPIN_ANGLES = range(0, 36).map((frame) => 90 + 90 * Math.min(12, Math.max(0, frame - 18)));

export function reportOf(pad, state) {
  const report = new Uint8Array(pad.reportBytes);
  if (pad.name === "pro") report.set([0x30, 0, 0, ...state.subarray(0, 9), 0, ...state.subarray(9)]);
  else report.set(state, ["analog", "pc-gamepad"].includes(pad.name) ? 1 : 0);
  return report;
}

/**
 * A faultless run, with `changes` to its trace. `edit(at, records)` may first change the records: `at(frame)` is that
 * frame's, where -1 is the last neutral one before the plan. `skip` leaves a record out, `noEdge` only its edge, and
 * `resent` gives it the DATA toggle of the one before.
 */
export function traceOf(plan, { edit, pad = horiPad, pollUs = 8000, leadIn = 8, states, ...changes } = {}) {
  const { stateBytes, neutralState } = pad;
  const sent = states ?? encodePlan(plan, pad);
  const { length } = plan.frames;
  const slots = range(-leadIn, length + TAIL_FRAMES);
  const overUsb = pad.console === "switch";
  const all = slots.map((slot) => {
    const planned = slot >= 0 && slot < length;
    const edgeUs = vsyncOf(slot) + (changes.delayUs ?? DELAY_US);
    return {
      frame: planned ? slot : IDLE_FRAME,
      edgeUs,
      takenUs: overUsb ? pollUs * Math.ceil(edgeUs / pollUs) : edgeUs,
      report: reportOf(pad, planned ? sent.subarray(slot * stateBytes, (slot + 1) * stateBytes) : neutralState),
    };
  });
  const slotted = [...all];
  edit?.((frame) => slotted[leadIn + frame], all);
  const records = all.filter(({ skip }) => !skip);
  const timed = (some, time) => ({
    timeUs: Float64Array.from(some.map((record) => record[time])),
    frame: Int32Array.from(some.map(({ frame }) => frame)),
  });
  const reports = new Uint8Array(records.length * pad.reportBytes);
  for (const [index, { report }] of records.entries()) reports.set(report, index * pad.reportBytes);
  let toggle = 0;
  const toggles = Uint8Array.from(records.map(({ resent }) => (toggle ^= resent ? 0 : 1)));
  return {
    board: "pico",
    evidence: "virtual board",
    pad: pad.name,
    clock: overUsb ? "vsync" : "poll",
    observes: "collected",
    delayUs: DELAY_US,
    vsyncUs: Float64Array.from(overUsb ? slots.map(vsyncOf) : []),
    edges: timed(
      records.filter(({ noEdge }) => !noEdge),
      "edgeUs",
    ),
    outputs: { ...timed(records, "takenUs"), reports, toggle: overUsb ? toggles : undefined },
    faults: [],
    connectionId: 1,
    calibration: overUsb ? calibration({ pollUs }) : undefined,
    ...changes,
  };
}

export function calibration(changes) {
  return { delayUs: DELAY_US, deadlineUs: DEADLINE_US, uncertaintyUs: 100, pollUs: 8000, connectionId: 1, ...changes };
}

/** The same run, paced by the USB clock and calibrated against it. */
export function onUsbClock({ vsyncUs, ...trace }) {
  const paced = { clock: "usb", vsyncUs: new Float64Array(), usbBeatsUs: vsyncUs };
  return { ...trace, ...paced, calibration: { ...trace.calibration, clock: "usb" } };
}

/** Cut after so many outputs. Edges and VSYNC run ahead of them or behind, and each fault comes with its time. */
export function partsOf(trace, cuts, skew = 0) {
  const places = [...cuts]
    .sort((a, b) => a - b)
    .map((outputs) => ({ outputs, edges: Math.max(0, outputs + skew), timeUs: vsyncOf(outputs - 8 - skew) }));
  const bounds = [START, ...places, END];
  const partAt = (timeUs) => places.filter(({ outputs }) => vsyncOf(outputs - 7) < timeUs).length;
  return bounds.slice(1).map((to, index) => ({
    ...sliceTrace(trace, bounds[index], to),
    faults: trace.faults.filter(({ timeUs }) => partAt(timeUs) === index),
    waits: trace.waits?.filter(({ frame, frames }) => partAt(vsyncOf(frame + frames)) === index),
  }));
}

export const faultAt = (kind, frame) => ({ kind, frame, timeUs: edgeOf(frame) });

/** Its problems, or else its doubts, or else `match`. */
export const briefOf = (result) => problemsOf(result).join() || kinds(result.doubts).join() || result.verdict;

export function judged(options, plan = countingPlan(), judgeOptions = undefined) {
  return judge(plan, traceOf(plan, options), judgeOptions);
}

/** An edit that gives these frames' records those fields. */
export const setting =
  (fields, ...frames) =>
  (at) => {
    for (const frame of frames) Object.assign(at(frame), fields);
  };

export const skipping = (...frames) => setting({ skip: true }, ...frames);

/** An edit for a run that goes neutral from that frame on. */
export const endingAt = (frame) => (at, all) => {
  for (const each of all.slice(all.indexOf(at(frame))))
    Object.assign(each, { frame: IDLE_FRAME, report: at(-1).report });
};

/** An edit for a trace that has no record from that frame on. */
export const cutAt = (frame) => (at, all) => all.splice(all.indexOf(at(frame)));

export const spoiling = (frame) => (at) => (at(frame).report[3] ^= 1);
