// Between the analog pad's states and what an ESP32 puts on its pins. The host converts, as the board has no time to.

import { ADVICE } from "../../../../core/advice.ts";
import { AXIS_NAMES, type AxisWiring, type Wiring } from "../../../../core/boards/wiring.ts";
import { SwitchButton, type SwitchButtonName } from "../../../../core/consoles/switch/buttons.ts";
import {
  ANALOG_BUTTON_BYTES,
  analogButtons,
  analogPad,
  setAnalogButtons,
} from "../../../../core/consoles/switch/pads/analog.ts";
import { HORI_STICK_CENTRE } from "../../../../core/consoles/switch/pads/hori-usb.ts";
import { ButtonOrder } from "../../../../core/consoles/switch/pads/switch-controls.ts";
import { BoardError } from "../../../../core/errors.ts";
import type { Trace } from "../../../../core/verify/trace.ts";
import { namesOfBits } from "../../../../core/wording.ts";
import type { StateWindow } from "../parts.ts";

const { stateBytes, reportBytes, neutralState } = analogPad;

/** The level for each value of an axis's byte. A y byte grows downward. */
function levelTable({ low, centre, high }: AxisWiring, isY: boolean): Uint8Array {
  const [first, last] = isY ? [high, low] : [low, high];
  return Uint8Array.from({ length: 256 }, (_, byte) => {
    const steps = byte - HORI_STICK_CENTRE;
    const share = steps < 0 ? -steps / HORI_STICK_CENTRE : steps / (255 - HORI_STICK_CENTRE);
    return Math.round(centre + share * ((steps < 0 ? first : last) - centre));
  });
}

function nearestByte(table: Uint8Array, level: number): number {
  const distances = Array.from(table, (each) => Math.abs(each - level));
  return distances.indexOf(Math.min(...distances));
}

function refuseUnwired(frame: number, what: string): never {
  throw new BoardError(`frame ${frame} ${what}, which has no pin on this ESP32; ${ADVICE.addPin}`);
}

export class Levels {
  private readonly buttons: ButtonOrder;
  private readonly tables: Uint8Array[];

  constructor(wiring: Wiring) {
    this.buttons = new ButtonOrder((Object.keys(wiring.buttons) as SwitchButtonName[]).reverse());
    this.tables = wiring.axes.map((axis, index) => levelTable(axis, index % 2 === 1));
  }

  /** Refuses states that use a control with no pin. */
  ofStates(states: Uint8Array, firstFrame: number): Uint8Array {
    const levels = new Uint8Array(states.length);
    for (let at = 0; at < states.length; at += stateBytes) {
      const buttons = analogButtons(states, at);
      const bits = this.buttons.toPad(buttons);
      const unwired = buttons & ~this.buttons.toFrame(bits);
      if (unwired) refuseUnwired(firstFrame + at / stateBytes, `presses ${namesOfBits(unwired, SwitchButton)[0]}`);
      setAnalogButtons(levels, at, bits);
      for (let axis = 0, byte = at + ANALOG_BUTTON_BYTES; axis < AXIS_NAMES.length; axis++, byte++) {
        if (axis < this.tables.length) levels[byte] = this.tables[axis][states[byte]];
        else if (states[byte] !== HORI_STICK_CENTRE)
          refuseUnwired(firstFrame + at / stateBytes, `moves ${AXIS_NAMES[axis]}`);
      }
    }
    return levels;
  }

  /**
   * Turns the levels that a board read back into reports, in place. Several values of an axis may share one level: it
   * then stands for the value that was due if that is among them.
   */
  toReports({ reports, frame }: Trace["outputs"], states: StateWindow): void {
    for (let index = 0; index < frame.length; index++) {
      const at = (index + 1) * reportBytes - stateBytes;
      const due = states.at(frame[index]) ?? neutralState;
      setAnalogButtons(reports, at, this.buttons.toFrame(analogButtons(reports, at)));
      for (let axis = 0, byte = ANALOG_BUTTON_BYTES; axis < AXIS_NAMES.length; axis++, byte++) {
        const [table, level, wanted] = [this.tables[axis], reports[at + byte], due[byte]];
        if (!table) reports[at + byte] = HORI_STICK_CENTRE;
        else reports[at + byte] = table[wanted] === level ? wanted : nearestByte(table, level);
      }
    }
  }
}
