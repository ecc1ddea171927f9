// Confirmed runs with no VSYNC, on consoles whose clocks part, whose video jumps and whose rumble misleads.

import { proPad } from "../../../core/consoles/switch/pads/pro.ts";
import { seededRandom } from "../../../core/random.ts";
import { rumbleAnswerer, runConfirmed } from "../../../host/client/index.ts";
import { busyPlan, picoRig, statesOf } from "../../support/rig.ts";

const FRAME_MS = 50 / 3;
/** About the time from power-up to the last probe. */
const SESSION_MS = 80_000;

export const PHASE_FAULTS = ["none", "drift", "jump in the run", "jump at any time", "drift, and a jump that hides it"];

/** `faults` says what was done to the console. `misread` is by its own record of what the game read. */
export async function phaseTrial(seed) {
  const random = seededRandom(seed);
  const between = (least, most) => least * (most / least) ** random();
  const signed = (value) => (random() < 0.5 ? -value : value);
  const kind = PHASE_FAULTS[seed % PHASE_FAULTS.length];
  const hides = kind === PHASE_FAULTS[4];
  // A drift that is slow enough to pass the probes needs a long run to do harm.
  const frames = Math.round(hides ? between(1200, 18_000) : between(60, 1800));
  const usbClockPpm = signed(hides ? between(4500, 8000) / ((frames * FRAME_MS) / 1000) : between(0.3, 1000));
  const jumpUs = hides ? -(usbClockPpm * frames * FRAME_MS) / 1000 : signed(8300 * random());
  const faults = {
    ...((hides || kind === "drift" || (kind !== "none" && random() < 0.3)) && { usbClockPpm }),
    ...(kind === "jump at any time" && { phaseJump: { atMs: SESSION_MS * random(), byUs: jumpUs } }),
    ...(random() < 0.5 && { lostRumble: 0.3 * random(), strayRumble: 40 * random(), backgroundRumble: true }),
    ...(random() < 0.3 && { sofLossRate: 0.2 * random() }),
  };
  const rig = await picoRig({ seed, console: { vsync: false, clockErrorPpm: signed(50 * random()), ...faults } });

  const plan = busyPlan(frames, seed);
  let [fromUs, hasBegun] = [0, false];
  const onTrace = () => {
    if (hasBegun) return;
    [fromUs, hasBegun] = [rig.clock.nanos / 1000, true];
    const frame = hides ? frames - 1 : Math.floor(frames * random());
    if (hides || kind === "jump in the run") rig.onFrame(frame, () => rig.console.jumpPhase(jumpUs));
  };
  const answerer = rumbleAnswerer(rig.board, { pad: proPad });
  const { verdict, trace } = await runConfirmed(plan, rig.board, { pad: proPad, answerer, onTrace });
  const misread = !rig.gameRead(statesOf(plan, proPad), proPad, fromUs);
  const broken = [...(verdict === "match" && misread ? ["a false match"] : []), ...rig.complaints()];
  return { seed, kind, frames, faults, outcome: verdict, misread, confirmation: trace.confirmation, broken };
}
