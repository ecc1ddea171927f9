import { Tim2 } from "../../../../core/boards/paced-boards.ts";
import { padNamed } from "../../../../core/consoles/index.ts";
import { neutralSwitchFrames } from "../../../../core/plan/frames.ts";
import { IDLE_FRAME } from "../../../../core/verify/trace.ts";
import { openBoard } from "../../../../host/client/boards/open.ts";
import { createRig } from "../../../../host/virtual/rig.ts";
import { hex } from "../../../support/playback.ts";

export const PACED_BOARDS = ["esp32", "espruino-pico"];

/** After the slowest poll, and before the next edge. */
const SETTLED_US = 13_000;

/** A virtual board, opened, with the means to ask the device at its output what it was given. */
export async function openRig(name, options = {}) {
  const rig = createRig({ board: name, ...options });
  const board = await openBoard(rig.connection);
  const pad = padNamed(board.pads[0]);
  const paced = rig.esp32 ?? rig.espruinoPico;
  const log = rig.esp32?.controller.log ?? rig.espruinoPico?.computer.log;
  const nowUs = () => rig.clock.nanos / 1000;
  const counterStartUs = rig.espruinoPico ? -paced.espruino.evaluate(`peek32(${Tim2.CNT})`) + nowUs() : 0;
  return {
    ...rig,
    ...{ board, pad, paced, log, nowUs },
    isNeutral() {
      rig.simulation.runFor(100);
      return hex(log?.latest ?? rig.console.statesRead().slice(-pad.stateBytes)) === hex(pad.neutralState);
    },
    /** The states that the device had during a run, one a frame, by its own record. */
    statesGiven({ edges }, startUs) {
      if (!log) return rig.console.statesRead(startUs);
      const played = edges.timeUs.filter((_, index) => edges.frame[index] !== IDLE_FRAME);
      return log.statesAt(played.map((timeUs) => counterStartUs + timeUs + SETTLED_US));
    },
  };
}

/** Every frame differs from the one before, none is neutral, and they hardly compress. */
export function busyFrames(length) {
  const frames = neutralSwitchFrames(length);
  for (let frame = 0; frame < length; frame++) {
    frames.buttons[frame] = 1 + ((frame * 7) % 15);
    frames.leftStick.set([30000 * Math.cos(frame * frame), 30000 * Math.sin(frame * frame)], 2 * frame);
  }
  return frames;
}

export const busyStates = (pad, length) => pad.encode(busyFrames(length), pad.defaultProfile);
