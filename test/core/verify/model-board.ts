// A board with no firmware, which paces frames as a Pico does and can be told to go wrong, on the virtual Switch.

import { horiPad } from "../../../core/consoles/switch/pads/hori.ts";
import { horiUsb } from "../../../core/consoles/switch/pads/hori-usb.ts";
import { odysseyPlan } from "../../../core/games/odyssey/plan.ts";
import { neutralSwitchFrames } from "../../../core/plan/frames.ts";
import { seededRandom } from "../../../core/random.ts";
import { IDLE_FRAME } from "../../../core/verify/trace.ts";
import { VirtualClock } from "../../../host/virtual/clock.ts";
import { HidDevice } from "../../../host/virtual/swicc/hid-device.ts";
import { VirtualSwitch } from "../../../host/virtual/switch/virtual-switch.ts";

const FRAME_NANOS = 5e7 / 3;
const TAIL_FRAMES = 4;

export class ModelBoard {
  name = "pico";
  evidence = "virtual board";
  pads = ["hori"];
  clock = new VirtualClock();
  connectionId = 1;
  calibration = undefined;
  storage = { saveCalibration: async (calibration) => (this.calibration = calibration) };
  /** Called at each frame's edge. It may return `{ skip, frame, lateUs, damage, flipToggle }`. */
  sabotage = (_frame) => undefined;

  constructor(options = {}, calibrated = true) {
    this.random = seededRandom(options.seed ?? 1);
    this.wired = options.vsync ?? true;
    this.console = new VirtualSwitch(this.clock, options);
    this.device = new HidDevice(horiUsb, { nextReport: () => this.takePending() });
    const answer = this.device.in.bind(this.device);
    this.device.in = (address, endpoint) => {
      const packet = answer(address, endpoint);
      if (endpoint === 1 && packet.data) this.onCollected(packet);
      return packet;
    };
    this.console.plug(this.device);
    this.wait(400);
    if (calibrated) this.calibration = this.console.idealCalibration(this.connectionId);
  }

  get nowUs() {
    return this.clock.nanos / 1000;
  }

  wait(ms) {
    this.clock.advanceTo(this.clock.nanos + ms * 1e6);
  }

  reconnect() {
    this.console.busReset();
    this.armed = undefined;
    this.connectionId++;
    this.wait(400);
  }

  takePending() {
    const { pending } = this;
    this.pending = undefined;
    return pending;
  }

  onCollected(packet) {
    if (this.armed.flipToggle) packet.toggle ^= 1;
    this.log.outputs.push({ time: this.nowUs + 30 * this.random(), frame: this.armed.frame, ...packet });
    this.armed = undefined;
  }

  arm(frame, states, { damage, flipToggle }) {
    if (this.armed) return this.log.faults.push({ kind: "dropped", frame, timeUs: this.nowUs });
    this.pending = new Uint8Array(8);
    this.pending.set(frame === IDLE_FRAME ? horiPad.neutralState : states.subarray(7 * frame, 7 * frame + 7));
    damage?.(this.pending);
    this.armed = { frame, flipToggle };
    this.log.edges.push({ time: this.nowUs, frame });
    this.device.offerReport();
  }

  async status() {
    const { connectionId, calibration } = this;
    const link = { baudRate: 921600, linkErrors: 0 };
    return { firmware: "model", pad: "hori", console: this.console.state, connectionId, calibration, ...link };
  }

  async play(_pad, parts, options = {}) {
    const states = parts instanceof Uint8Array ? parts : Buffer.concat([...parts]);
    const delayUs = options.delayUs ?? this.calibration?.delayUs ?? 10000;
    const frames = states.length / 7;
    const leadIn = options.leadInFrames ?? 72;
    const log = { vsyncUs: [], edges: [], outputs: [], faults: [] };
    this.log = log;
    let count = -leadIn;
    const edge = () => {
      const due = count++;
      if (due >= frames + TAIL_FRAMES) return;
      const planned = due >= 0 && due < frames;
      const twist = (planned && this.sabotage(due)) || {};
      const frame = twist.frame ?? (planned ? due : IDLE_FRAME);
      if (!twist.skip) this.clock.after(1000 * (twist.lateUs ?? 0), () => this.arm(frame, states, twist));
    };
    const locked = this.wired && options.vsync !== false;
    this.console.onVsync = (high) => {
      if (high) log.vsyncUs.push(this.nowUs);
      if (high && locked) this.clock.after(1000 * delayUs, edge);
    };
    const length = leadIn + frames + TAIL_FRAMES;
    if (!locked) for (let frame = 0; frame < length; frame++) this.clock.after(frame * FRAME_NANOS, edge);
    this.wait(((length + 2) * FRAME_NANOS) / 1e6);
    this.console.onVsync = undefined;
    count = Infinity;
    this.wait(60 + 100 * this.random());

    const timed = (records) => ({
      timeUs: Float64Array.from(records, ({ time }) => time),
      frame: Int32Array.from(records, ({ frame }) => frame),
    });
    const reports = Uint8Array.from(log.outputs.flatMap(({ data }) => [...data]));
    const trace = {
      board: "pico",
      evidence: this.evidence,
      pad: "hori",
      clock: locked ? "vsync" : "internal",
      observes: "collected",
      delayUs,
      vsyncUs: Float64Array.from(log.vsyncUs),
      edges: timed(log.edges),
      outputs: { ...timed(log.outputs), reports, toggle: Uint8Array.from(log.outputs, ({ toggle }) => toggle) },
      faults: log.faults,
      connectionId: this.connectionId,
      calibration: this.calibration,
    };
    await options.onTrace?.(trace);
    return { trace };
  }
}

/** A plan in which every frame has buttons of its own, so that any slip shows. */
export function countingPlan(length) {
  const frames = neutralSwitchFrames(length);
  for (let frame = 0; frame < length; frame++) frames.buttons[frame] = 1 + (frame % 0xfff);
  return odysseyPlan(frames);
}

/** Whether the console's own record since that time shows the game reading each frame of such a plan exactly once. */
export function gameReadEveryFrame(gameConsole, sinceUs, plan) {
  const read = gameConsole.framesRead(sinceUs).buttons.join();
  return read.replace(/^(0,)+|(,0)+$/g, "") === plan.frames.buttons.join();
}
