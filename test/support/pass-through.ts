// A person's pad for a virtual rig, and the time that its changes take to reach the game.

import { PADS } from "../../core/consoles/index.ts";
import { SwitchButton } from "../../core/consoles/switch/buttons.ts";
import { commandLine } from "../../core/consoles/switch/pads/swicc-lines.ts";
import { excerpt, neutralSwitchFrames } from "../../core/plan/frames.ts";
import { seededRandom } from "../../core/random.ts";
import { SWICC } from "../../host/client/boards/swicc/models.ts";
import { passThrough } from "../../host/client/pass-through.ts";
import { MILLISECOND } from "../../host/virtual/clock.ts";
import { statesOf } from "./rig.ts";

export const holding = (buttons) => ({ ...neutralSwitchFrames(1), buttons: Uint32Array.of(buttons) });

export function stopAfter(rig, ms) {
  const stopper = new AbortController();
  rig.clock.after(ms * MILLISECOND, () => {
    stopper.abort();
    rig.simulation.yieldToHost();
  });
  return stopper.signal;
}

/** Reads a pad every 4 ms of the rig's time. `frameAt(ms)` gives its one frame, or nothing while it is not read. */
export const padInput = (rig, frameAt) => (send) => {
  let isOn = true;
  const read = () => {
    if (!isOn) return;
    const frame = frameAt(rig.simulation.nowMs());
    if (frame) send(frame);
    rig.clock.after(4 * MILLISECOND, read);
  };
  read();
  return () => (isOn = false);
};

/** A pad that goes through these frames, one every `stepMs`, at a pace that is not the console's. */
export const stepping = (frames, stepMs) => (ms) => excerpt(frames, Math.floor(ms / stepMs) % frames.length, 1);

const FIRST_CHANGE_MS = 1500;
const CHANGE_EVERY_MS = 80;

/** Presses and releases A at random times while `play` runs. Gives the milliseconds from each change to the game's read. */
async function latencies(rig, count, onChange, play) {
  const random = seededRandom(count);
  const changes = Array.from({ length: count }, (_, index) => {
    const inMs = FIRST_CHANGE_MS + CHANGE_EVERY_MS * index + (50 / 3) * random();
    const buttons = index % 2 ? 0 : SwitchButton.a;
    rig.clock.after(inMs * MILLISECOND, () => onChange(holding(buttons)));
    return { atUs: 1000 * (rig.simulation.nowMs() + inMs), buttons };
  });
  await play(FIRST_CHANGE_MS + CHANGE_EVERY_MS * (count + 1));
  return changes.map(({ atUs, buttons }) => {
    const late = rig.console.framesRead(atUs, atUs + 60_000).buttons.indexOf(buttons);
    return late < 0 ? Infinity : rig.console.readTime(rig.console.nextRead(atUs) + late) / MILLISECOND - atUs / 1000;
  });
}

export async function passThroughLatencies(rig, board, count, options = { pad: PADS.hori }) {
  // Becoming the pad takes a while.
  await board.play(options.pad, new Uint8Array(), { leadInFrames: 1 });
  const pad = { frame: holding(0), send: undefined };
  const onChange = (frame) => Object.assign(pad, { frame }).send(frame);
  const input = (send) => padInput(rig, () => Object.assign(pad, { send }).frame)(send);
  const play = (ms) => passThrough(board, input, { ...options, signal: stopAfter(rig, ms) });
  return latencies(rig, count, onChange, play);
}

/** A SwiCC is sent only the changes, so its line is as idle as it can be. */
export function immLatencies(rig, count) {
  rig.wire.setHostBaudRate(SWICC.baudRate);
  const onChange = (frames) =>
    rig.wire.toBoard.send(Buffer.from(commandLine("IMM", SWICC.spell(statesOf({ frames }), 0))));
  return latencies(rig, count, onChange, (ms) => rig.simulation.runFor(ms));
}
