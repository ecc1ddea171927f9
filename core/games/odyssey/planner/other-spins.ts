// A validation clears the game's history, so a planned spin can start, move or stop spins far from it.

import { findSpins, type Validation } from "../spin.ts";
import { pairSpins, SAME_SPIN_FRAMES } from "../spin-pairs.ts";
import { MAX_LOOK_BACK, MIN_LOOK_BACK } from "../spin-rule.ts";
import type { Conditions } from "./conditions.ts";
import type { PlannedSpin } from "./request.ts";

/** Why a plan is refused, or else the frames of the script's spins that it costs. */
export type SideEffects = { conflict: string } | { displaced: number[] };

/** A plan changes no frame that is further than this from its validation. */
const CHANGE_REACH = 3 * MAX_LOOK_BACK;
/** After this many frames with no validation, nothing that came before them bears on a later one. */
const LULL = 2 * (MAX_LOOK_BACK + 1);

function hasLull(spins: readonly Validation[], first: number, end: number): boolean {
  const marks = [first, ...spins.map(({ frame }) => frame).filter((frame) => frame > first && frame < end), end];
  return marks.some((frame, index) => frame - marks[index - 1] > LULL);
}

interface Stretch {
  first: number;
  /** Infinity when it runs to the script's end, and on through any frames that a plan adds. */
  end: number;
  /** With exact values, then under each profile. */
  readings: Int16Array[];
}

/** The script out to a lull on either side of `frame`. Profiles are too slow for the whole of a long one. */
function stretchAround(script: Int16Array, frame: number, conditions: Conditions): Stretch {
  const length = script.length / 2;
  for (let reach = 2 * CHANGE_REACH; ; reach *= 8) {
    const first = Math.min(length, Math.max(0, frame - reach));
    const end = frame + reach < length ? frame + reach : Infinity;
    const readings = conditions.received(script.subarray(2 * first, 2 * end));
    const isEnough = (sticks: Int16Array): boolean => {
      const spins = findSpins(sticks);
      return (
        (first === 0 || hasLull(spins, 0, frame - CHANGE_REACH - first)) &&
        (end === Infinity || hasLull(spins, frame + CHANGE_REACH - first, end - first))
      );
    };
    if (readings.every(isEnough)) return { first, end, readings };
  }
}

/** The spins of a script that one on the frame `target` could touch, with exact values and then under each profile. */
export class OtherSpins {
  readonly stretch: Stretch;
  private readonly spins: Validation[][];

  /** The spin of the frame `replaced` is not among them. */
  constructor(
    script: Int16Array,
    private readonly conditions: Conditions,
    target: number,
    replaced = Infinity,
  ) {
    this.stretch = stretchAround(script, target, conditions);
    const all = this.stretch.readings.map((sticks) => this.spinsIn(sticks));
    // A profile may have it many frames late.
    const isReplaced = ({ frame }: Validation): boolean => {
      const apart = Math.abs(frame - replaced);
      return apart <= MIN_LOOK_BACK && all[0].every((spin) => Math.abs(frame - spin.frame) >= apart);
    };
    this.spins = all.map((spins) => spins.filter((spin) => !isReplaced(spin)));
  }

  private spinsIn(reading: Int16Array): Validation[] {
    return findSpins(reading).map(({ frame, direction }) => ({ frame: this.stretch.first + frame, direction }));
  }

  /** A pad may have moved a spin, and the plan may put it back where the script has it. */
  isKnown(reading: number, { frame, direction }: Validation): boolean {
    const isSame = (spin: Validation): boolean => spin.frame === frame && spin.direction === direction;
    return this.spins[reading].some(isSame) || this.spins[0].some(isSame);
  }

  /** Each reading of the stretch after a change to the script. Only what changed goes through the profiles again. */
  readingsOf(changedScript: Int16Array): Int16Array[] {
    const { readings } = this.stretch;
    const [script] = readings;
    const sticks = changedScript.subarray(2 * this.stretch.first, 2 * this.stretch.end);
    let [first, end] = [0, sticks.length];
    while (first < script.length && sticks[first] === script[first]) first++;
    while (end > first && sticks[end - 1] === script[end - 1]) end--;
    first -= first % 2;
    return this.conditions.received(sticks.subarray(first, end + (end % 2))).map((changed, reading) => {
      const whole = new Int16Array(sticks.length);
      whole.set(readings[reading]);
      whole.set(changed, first);
      return whole;
    });
  }

  sideEffects(planned: Pick<PlannedSpin, "sticks" | "direction" | "soonestFrame" | "frame">): SideEffects {
    const isPlanned = ({ frame, direction }: Validation): boolean =>
      direction === planned.direction && frame >= planned.soonestFrame && frame <= planned.frame;
    const displaced: Validation[] = [];
    for (const [reading, sticks] of this.readingsOf(planned.sticks).entries()) {
      const under = reading === 0 ? "" : ` under the profile ${this.conditions.profiles[reading - 1].name}`;
      const spins = this.spinsIn(sticks);
      const own = spins.find(isPlanned);
      if (!own) {
        const earlier = spins.findLast(({ frame }) => frame < planned.frame)?.frame;
        return { conflict: `it would be lost${under}${earlier ? `, where a spin validates on frame ${earlier}` : ""}` };
      }
      const others = spins.filter((spin) => spin !== own);
      const pairs = pairSpins(this.spins[reading], others);
      for (const { due, actual } of pairs) {
        if (actual && actual.frame !== due?.frame && !this.isKnown(reading, actual)) {
          const change = due ? `move its spin of frame ${due.frame} to` : "also validate a spin on";
          return { conflict: `the script would ${change} frame ${actual.frame}${under}` };
        }
        const isNamed = displaced.some(({ frame }) => due && Math.abs(frame - due.frame) <= SAME_SPIN_FRAMES);
        if (due && !actual && !isNamed && !isPlanned(due)) displaced.push(due);
      }
    }
    return { displaced: displaced.map(({ frame }) => frame).sort((a, b) => a - b) };
  }
}
