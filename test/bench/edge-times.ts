// Frame edges as the chip model and the console saw them. Nothing here comes from the firmware's own trace.

import assert from "node:assert/strict";
import { PicoPin } from "../../core/boards/pico-pins.ts";
import { PADS } from "../../core/consoles/index.ts";
import { horiPad } from "../../core/consoles/switch/pads/hori.ts";
import { FRAME_US } from "../../core/verify/time.ts";
import { openBoard } from "../../host/client/boards/open.ts";
import { MICROSECOND, MILLISECOND } from "../../host/virtual/clock.ts";
import { RAM_ADDRESS } from "../../host/virtual/pico/chip.ts";
import { createRig } from "../../host/virtual/rig.ts";
import { busyPlan, statesOf } from "../support/rig.ts";
import { COLLECT_EVERY_MS, COLLECTION_PIN, espruinoRig, realSwiccRig } from "./picos.ts";
import { HOUR } from "./plans.ts";
import { mean, spread } from "./table.ts";

/** A multiple of 12, in which the frames pass every phase of 8 ms polls. */
const EMULATED_FRAMES = 480;
const DELAY_US = 10_000;
const TIMER_EXCEPTION = 16;

const nowUs = (rig) => rig.clock.nanos / MICROSECOND;

/** The clock's error, from a least-squares line through the edges, and the edges' distances from that line. */
function steadiness(timesUs, periodUs = FRAME_US) {
  const lateUs = timesUs.map((timeUs, frame) => timeUs - timesUs[0] - frame * periodUs);
  const middle = (timesUs.length - 1) / 2;
  const slope =
    mean(lateUs.map((us, frame) => us * (frame - middle))) / mean(lateUs.map((_, frame) => (frame - middle) ** 2));
  return { ppm: Math.abs(1e6 * slope) / FRAME_US, errorUs: spread(lateUs.map((us, frame) => us - slope * frame)) };
}

/** When the console first collected each state. Every one of them must have come, in order. */
function collectionTimes({ timeUs, reports }, pad, states) {
  const collected = Buffer.from(pad.statesOfReports(reports));
  const timesUs = [];
  for (let index = 0, at = 0; index < timeUs.length && at < states.length; index++) {
    if (collected.compare(states, at, at + pad.stateBytes, index * pad.stateBytes, (index + 1) * pad.stateBytes))
      continue;
    timesUs.push(timeUs[index]);
    at += pad.stateBytes;
  }
  assert.equal(timesUs.length, states.length / pad.stateBytes, "the console missed a frame");
  return timesUs;
}

/** `watch` reports each edge; an edge is the moment at which the board takes up a frame's state. */
async function measure(rig, pad, frames, vsync, watch) {
  const [allEdgesUs, vsyncUs] = [[], []];
  const board = await openBoard(rig.connection);
  const wire = rig.console.onVsync;
  rig.console.onVsync = (high) => {
    if (high) vsyncUs.push(nowUs(rig));
    wire(high);
  };
  watch((timeUs = nowUs(rig)) => allEdgesUs.push(timeUs));
  const states = statesOf(busyPlan(frames), pad);
  const { trace } = await board.play(pad, states, { vsync, delayUs: DELAY_US, leadInFrames: 12 });
  const collectedUs = collectionTimes(rig.console.collected, pad, states);
  const first = allEdgesUs.findLastIndex((timeUs) => timeUs <= collectedUs[0]);
  const edgesUs = allEdgesUs.slice(first, first + frames);
  const latencyMs = mean(edgesUs.map((timeUs, frame) => collectedUs[frame] - timeUs)) / 1000;
  const rate = trace.clock === "usb" ? rig.console.sofs.period / MILLISECOND : 1;
  if (!vsync) return { ...steadiness(edgesUs, rate * FRAME_US), latencyMs };
  const firstVsync = vsyncUs.findLastIndex((timeUs) => timeUs <= edgesUs[0]);
  return { errorUs: spread(edgesUs.map((timeUs, frame) => timeUs - vsyncUs[firstVsync + frame])), latencyMs };
}

export async function framestickEdges(real, padName, vsync) {
  const rig = espruinoRig({ real, collecting: true });
  const frames = real ? EMULATED_FRAMES : HOUR / 6;
  let collections = 0;
  rig.pico.circuit.watch(COLLECTION_PIN, () => collections++);
  const result = await measure(rig, PADS[padName], frames, vsync, (edge) => {
    rig.pico.circuit.onArm = (endpoint) => endpoint === 1 && edge();
  });
  assert(!real || collections > (frames * FRAME_US) / 1000 / COLLECT_EVERY_MS / 2, "no collections were forced");
  return { ...result, frames };
}

/** SwiCC's edge is its timer interrupt's write to the current state. That is found by setting it to a known one. */
function swiccWatcher(rig) {
  const { chip } = rig.pico.circuit;
  rig.wire.toBoard.send(Buffer.from("+IMM 000008A1B2C3D4\n"));
  rig.simulation.runFor(50);
  const sram = Buffer.from(chip.sram);
  const places = new Set();
  for (let at = sram.indexOf("a1b2c3d4", 0, "hex"); at >= 0; at = sram.indexOf("a1b2c3d4", at + 1, "hex"))
    places.add((RAM_ADDRESS + at) >> 2);
  return (edge) => {
    let lastUs = 0;
    chip.mayWrite = (address) => {
      if (chip.core.IPSR !== TIMER_EXCEPTION || !places.has(address >> 2)) return true;
      if (nowUs(rig) - lastUs > 100) edge();
      lastUs = nowUs(rig);
      return true;
    };
  };
}

export async function realSwiccEdges(vsync) {
  const rig = realSwiccRig();
  return { ...(await measure(rig, horiPad, EMULATED_FRAMES, vsync, swiccWatcher(rig))), frames: EMULATED_FRAMES };
}

/** SwiCC at its best: it holds one queued state, with no serial traffic to delay its timer. */
export function idleSwiccEdges() {
  const rig = realSwiccRig();
  const watch = swiccWatcher(rig);
  rig.wire.toBoard.send(Buffer.from("+Q 000008\n"));
  rig.simulation.runFor(100);
  const edgesUs = [];
  watch(() => edgesUs.push(nowUs(rig)));
  rig.simulation.runFor(2000);
  return { ...steadiness(edgesUs), frames: edgesUs.length };
}

/** The models have no interrupt latency, so only their way of loading the endpoint is measured. */
export async function virtualSwiccEdges(board, padName) {
  const rig = createRig({ board });
  const { latencyMs } = await measure(rig, PADS[padName], 3600, true, (edge) => {
    const wire = rig.console.onVsync;
    rig.console.onVsync = (high) => {
      if (high) edge(nowUs(rig) + DELAY_US);
      wire(high);
    };
  });
  return { latencyMs, frames: 3600 };
}

export function setIntervalEdges(real) {
  const code = `var high=0;setInterval(function(){digitalWrite(${PicoPin.marker},high^=1)},1000/60)`;
  const rig = espruinoRig({ real, collecting: true, code });
  const frames = real ? EMULATED_FRAMES : HOUR / 6;
  const edgesUs = [];
  rig.pico.circuit.watch(PicoPin.marker, () => edgesUs.push(nowUs(rig)));
  rig.simulation.runFor((frames * FRAME_US) / 1000);
  const { errorUs, ppm } = steadiness(edgesUs);
  // A few seconds of such edges say nothing of the rate.
  return { errorUs, ppm: real ? undefined : ppm, frames };
}
