import { PicoPin } from "../../core/boards/pico-pins.ts";
import { horiPad } from "../../core/consoles/switch/pads/hori.ts";
import { odysseyPlan } from "../../core/games/odyssey/plan.ts";
import { findSpins } from "../../core/games/odyssey/spin.ts";
import { neutralSwitchFrames } from "../../core/plan/frames.ts";
import { seededRandom } from "../../core/random.ts";
import { FRAME_US, wrap } from "../../core/verify/time.ts";
import { openBoard } from "../../host/client/boards/open.ts";
import { calibrate, runPlan } from "../../host/client/index.ts";
import { MILLISECOND } from "../../host/virtual/clock.ts";
import { createRig } from "../../host/virtual/rig.ts";
import { confirmOwnCalibration } from "../../host/virtual/switch/own-calibration.ts";

/** Every frame differs from its neighbours and from neutral, so any lost or repeated one shows; and none spins. */
export function busyPlan(length, seed = 1) {
  const random = seededRandom(seed);
  const frames = neutralSwitchFrames(length);
  for (let frame = 0; frame < length; frame++) {
    frames.buttons[frame] = (1 << (frame % 3)) | (Math.floor(random() * 128) << 3);
    frames.leftStick.set([0, 8000 + random() * 24000], 2 * frame);
    frames.rightStick.set([random() * 46000 - 23000, random() * 46000 - 23000], 2 * frame);
  }
  return odysseyPlan(frames);
}

export const statesOf = (plan, pad = horiPad) => pad.encode(plan.frames, pad.defaultProfile);

/** Fills with the time of each marked edge within a frame of the console's USB clock, from the first one's. */
export function usbEdgePhases({ pico, console: { sofs }, clock }) {
  const phasesUs = [];
  let firstAt = 0;
  pico.circuit.watch(PicoPin.marker, () => {
    firstAt ||= clock.nanos;
    phasesUs.push(wrap((1000 * (clock.nanos - firstAt)) / sofs.period + FRAME_US / 2, FRAME_US));
  });
  return phasesUs;
}

/** The virtual Pico and Switch, with an open board and shorthands for what tests do to them. */
export async function picoRig(options = {}) {
  const rig = createRig(options);
  const bench = {
    ...rig,
    get console() {
      return rig.console;
    },
    board: await openBoard(rig.connection),
    run: (plan, runOptions = {}) => runPlan(plan, bench.board, runOptions),
    after: (ms, action) => rig.clock.after(ms * MILLISECOND, action),

    /** Acts a millisecond after the edge of that frame, which it finds by the marker pin. */
    onFrame(frame, action) {
      let toggles = 0;
      rig.pico.circuit.onPin = (pin) => {
        if (pin === 13 && toggles++ === frame) bench.after(1, action);
      };
    },

    cutSerial(cut = true) {
      rig.wire.toBoard.cut = rig.wire.toHost.cut = cut;
    },

    /** Stands in for `calibrate` after a reconnection to the same console. */
    recalibrate: () => confirmOwnCalibration(rig.simulation, rig.wire, rig.console),

    /** Answers probes from the console's own record. */
    answerer: () => (work) => {
      let sinceUs = rig.clock.nanos / 1000;
      const ask = async () => {
        const spun = findSpins(rig.console.framesRead(sinceUs).leftStick).length > 0;
        sinceUs = rig.clock.nanos / 1000;
        return spun;
      };
      return work({ ask });
    },

    calibrate: (options = {}) => bench.answerer()(({ ask }) => calibrate(bench.board, { ask, ...options })),

    async reopen() {
      await bench.board.close();
      bench.board = await openBoard(rig.connection);
    },

    /** By the console's own record: whether the game read each of these states once, in order, between neutral ones. */
    gameRead(states, pad = horiPad, fromUs = 0, console = rig.console) {
      const framed = Buffer.concat([pad.neutralState, states, pad.neutralState]);
      return Buffer.from(pad.encode(console.framesRead(fromUs), pad.defaultProfile)).includes(framed);
    },

    /** Whether the game reads nothing but neutral for the next while. */
    staysNeutral(ms = 200) {
      const fromUs = rig.clock.nanos / 1000;
      rig.simulation.runFor(ms);
      const { buttons, leftStick, rightStick } = rig.console.framesRead(fromUs);
      return (
        buttons.length > 0 && [buttons, leftStick, rightStick].every((column) => column.every((value) => value === 0))
      );
    },

    /** What the firmware threw, and what the console holds against it. */
    complaints: () => [...rig.pico.interpreter.uncaught, ...rig.console.errors],
  };
  return bench;
}
