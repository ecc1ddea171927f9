import { horiPad } from "../../../../../core/consoles/switch/pads/hori.ts";
import { proPad } from "../../../../../core/consoles/switch/pads/pro.ts";
import { neutralSwitchFrames } from "../../../../../core/plan/frames.ts";
import { Serial } from "../../../../../host/client/boards/serial.ts";
import { detectSwicc } from "../../../../../host/client/boards/swicc/detect.ts";
import { createRig } from "../../../../../host/virtual/rig.ts";
import { hex } from "../../../../support/playback.ts";

/** No frame is neutral, and none equals the one before. */
export function busyStates(pad, length) {
  const frames = neutralSwitchFrames(length);
  for (let frame = 0; frame < length; frame++) {
    frames.buttons[frame] = 1 + (frame % 4093);
    frames.leftStick.set([30000 * Math.cos(frame), 30000 * Math.sin(frame)], 2 * frame);
  }
  return pad.encode(frames, pad.defaultProfile);
}

/** Its port starts at a rate that neither model has. */
export async function openRig(name, console = {}) {
  const rig = createRig({ board: name, console });
  const pad = name === "swicc" ? horiPad : proPad;
  const serial = await Serial.open(rig.connection, 9600);
  const isNeutral = () => {
    rig.simulation.runFor(50);
    return hex(rig.console.statesRead().slice(-pad.stateBytes)) === hex(pad.neutralState);
  };
  return { ...rig, pad, serial, isNeutral, board: await detectSwicc(serial) };
}
