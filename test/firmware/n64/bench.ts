import { n64Pad } from "../../../core/consoles/n64/pad.ts";
import { sm64Plan } from "../../../core/games/sm64/plan.ts";
import { neutralN64Frames } from "../../../core/plan/frames.ts";
import { seededRandom } from "../../../core/random.ts";
import { openBoard } from "../../../host/client/boards/open.ts";
import { runPlan } from "../../../host/client/index.ts";
import { MILLISECOND } from "../../../host/virtual/clock.ts";
import { createRig } from "../../../host/virtual/rig.ts";

/** A power-on movie that does not compress, with every bit in use, and no sample neutral or like the one before. */
export function randomMovie(length, seed = 1) {
  const random = seededRandom(seed);
  const frames = neutralN64Frames(length);
  for (let frame = 0; frame < length; frame++) {
    frames.buttons[frame] = (Math.floor(random() * 0x4000) << 2) | (1 + (frame % 3));
    frames.stick.set([random() * 256, random() * 256], 2 * frame);
  }
  return {
    ...sm64Plan(frames),
    movie: { start: "power-on", romName: "", checksum: 0, country: 74, resets: [], header: new Uint8Array() },
  };
}

export const statesOf = (plan) => n64Pad.encode(plan.frames);

/** The virtual Pico and N64, with an open board. */
export async function n64Bench(options = {}) {
  const rig = createRig({ pad: "n64", ...options });
  const board = await openBoard(rig.connection);
  const phases = [];
  const onProgress = ({ phase }) => phase === phases.at(-1) || phases.push(phase);
  return {
    ...rig,
    board,
    phases,
    run: (plan, runOptions = {}) => runPlan(plan, board, { onProgress, ...runOptions }),
    after: (ms, action) => rig.clock.after(ms * MILLISECOND, action),
    /** By the console's own record: whether the game read these states from its first poll on, and then only neutral. */
    gameRead(states) {
      const read = Buffer.from(rig.n64.statesRead());
      const rest = read.subarray(states.length);
      return read.subarray(0, states.length).equals(states) && rest.length > 0 && rest.every((byte) => byte === 0);
    },
    /** What the firmware threw, and what the console holds against it. */
    complaints: () => [...rig.pico.interpreter.uncaught, ...rig.n64.port.errors],
  };
}
