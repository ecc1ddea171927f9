import type { Plan } from "../../games/index.ts";
import type { SwitchPlan } from "../../plan/plan.ts";
import { setVector, viewOf } from "../binary.ts";
import type { WrittenScript } from "../format.ts";
import { alike, type Hand, handsByFrame, STILL_HAND } from "../hands.ts";
import { sixteenBitLosses } from "../losses.ts";
import { longestOf } from "../spans.ts";
import { aligned, BOTH_SIDES, BUTTONS, Command, FRAME_BYTES, Header, LAYOUTS, Motion, ODYSSEY_ID } from "./layout.ts";

const VERSION = 1;
const LAYOUT = LAYOUTS[VERSION];
const BOTH_JOY_CON = 2;
const NEUTRAL = [0, 0, 0, 0, 0];

/** The header, with empty texts, and then the commands. */
class StasFile {
  bytes = new Uint8Array(1024);
  view = viewOf(this.bytes);
  size = LAYOUT.textLengths.reduce<number>((at, length) => aligned(at + length), LAYOUT.texts);
  commands = 0;

  frame(number: number): void {
    const body = this.add(Command.frame, FRAME_BYTES);
    this.view.setUint32(body, number, true);
  }

  pad(player: number, [buttons, ...axes]: number[]): void {
    const body = this.add(Command.pad, LAYOUT.padBytes);
    this.bytes[body] = player;
    this.view.setUint16(body + LAYOUT.buttons, buttons, true);
    for (const [axis, value] of axes.entries()) this.view.setInt32(body + LAYOUT.sticks + 4 * axis, value, true);
  }

  motion(player: number, side: number, { acceleration, rotation }: Hand): void {
    const body = this.add(Command.motion, Motion.bytes);
    this.bytes.set([player, side], body);
    setVector(this.view, body + Motion.acceleration, acceleration);
    setVector(this.view, body + Motion.rotation, rotation);
  }

  /** Gives the offset of the command's body. */
  private add(type: number, bodyBytes: number): number {
    const at = this.size;
    this.size += LAYOUT.commandHead + bodyBytes;
    if (this.size > this.bytes.length) {
      const old = this.bytes;
      this.bytes = new Uint8Array(2 * old.length);
      this.bytes.set(old);
      this.view = viewOf(this.bytes);
    }
    this.view.setUint16(at, type, true);
    this.view.setUint16(at + 2, bodyBytes, true);
    this.commands++;
    return at + LAYOUT.commandHead;
  }
}

/** Version 1 for Odyssey, which is all that LunaKit plays. It stops on reaching the last frame, so that is neutral. */
export function writeStas(players: readonly (Plan & SwitchPlan)[]): WrittenScript {
  const file = new StasFile();
  for (const player of [0, 1]) file.pad(player, NEUTRAL);
  for (const player of [0, 1]) file.motion(player, BOTH_SIDES, STILL_HAND);

  const length = longestOf(players);
  const states = players.map((plan) => ({
    ...plan.frames,
    handsOn: handsByFrame(plan),
    pad: NEUTRAL,
    hands: [STILL_HAND, STILL_HAND],
  }));
  const isHeld = (): boolean =>
    states.some(({ pad, hands }) => pad.some(Boolean) || hands.some((hand) => hand !== STILL_HAND));
  let frame = 0;
  for (; frame < length || isHeld(); frame++) {
    file.frame(frame);
    for (const [player, state] of states.entries()) {
      const { buttons, leftStick: left, rightStick: right } = state;
      const x = 2 * frame;
      const pad =
        frame < state.length ? [BUTTONS.write(buttons[frame]), left[x], left[x + 1], right[x], right[x + 1]] : NEUTRAL;
      const hands = state.handsOn(frame);
      if (pad.some((value, at) => value !== state.pad[at])) file.pad(player, pad);
      for (const side of [0, 1]) if (!alike(hands[side], state.hands[side])) file.motion(player, side, hands[side]);
      [state.pad, state.hands] = [pad, hands];
    }
  }

  const { bytes, view } = file;
  bytes.set(new TextEncoder().encode("STAS"));
  view.setUint16(Header.version, VERSION, true);
  view.setBigUint64(Header.titleId, ODYSSEY_ID, true);
  view.setUint32(Header.commands, file.commands, true);
  view.setUint32(Header.frames, Math.max(0, frame - 1), true);
  bytes.fill(BOTH_JOY_CON, Header.pads, Header.pads + players.length);
  const closing =
    frame > length ? [`STAS holds its last input, so neutral frame ${length} is added to release it.`] : [];
  return { data: bytes.slice(0, file.size), losses: [...sixteenBitLosses(players, "STAS"), ...closing] };
}
