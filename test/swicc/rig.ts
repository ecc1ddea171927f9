import { horiPad, proPad } from "../../core/pads/index.ts";
import { neutralSwitchFrames } from "../../core/plan/frames.ts";
import { IDLE_FRAME } from "../../core/verify/trace.ts";
import { Serial } from "../../host/board/serial.ts";
import { detectSwicc } from "../../host/board/swicc/detect.ts";
import { VirtualClock } from "../../host/virtual/clock.ts";
import { virtualConnection } from "../../host/virtual/serial-binding.ts";
import { SerialWire } from "../../host/virtual/serial-wire.ts";
import { Simulation } from "../../host/virtual/simulation.ts";
import { connectVirtualSwicc } from "../../host/virtual/swicc/virtual-swicc.ts";
import { VirtualSwitch } from "../../host/virtual/switch/virtual-switch.ts";

export function powerUp(name, options = {}) {
  const clock = new VirtualClock();
  const simulation = new Simulation(clock);
  const wire = new SerialWire(clock);
  const console = new VirtualSwitch(clock, options);
  const device = connectVirtualSwicc(name, clock, wire, console);
  simulation.runFor(1000);
  return { clock, simulation, wire, console, device, pad: name === "swicc" ? horiPad : proPad };
}

export async function openRig(name, options = {}) {
  const rig = powerUp(name, options);
  const serial = await Serial.open(virtualConnection(rig.simulation, rig.wire), 9600);
  const isNeutral = () => {
    rig.simulation.runFor(50);
    return hex(rig.console.statesRead().slice(-rig.pad.stateBytes)) === hex(rig.pad.neutralState);
  };
  return { ...rig, serial, isNeutral, board: await detectSwicc(serial) };
}

export const hex = (bytes) => Buffer.from(bytes).toString("hex");

/** No frame is neutral, and none equals the one before. */
export function busyStates(pad, length) {
  const frames = neutralSwitchFrames(length);
  for (let frame = 0; frame < length; frame++) {
    frames.buttons[frame] = 1 + (frame % 4093);
    frames.leftStick.set([30000 * Math.cos(frame), 30000 * Math.sin(frame)], 2 * frame);
  }
  return pad.encode(frames, pad.defaultProfile);
}

/** The states that a trace gives frame numbers to. */
export function playedStates(pad, { outputs }) {
  return pad
    .statesOfReports(outputs.reports)
    .filter((_, at) => outputs.frame[Math.floor(at / pad.stateBytes)] !== IDLE_FRAME);
}

/** Play options that do something once, when the host first sees that frame played. */
export function from(frame, action) {
  let acted = false;
  return {
    onProgress({ phase, done }) {
      if (acted || phase !== "play" || done < frame) return;
      acted = true;
      action(done);
    },
  };
}
