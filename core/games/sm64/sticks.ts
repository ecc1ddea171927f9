// From a direction in the world to the raw stick that asks for it: the inverse of `update_mario_joystick_inputs`.

import { Controller } from "./controller.ts";

/** The game's `intendedMag` at full tilt. */
export const FULL_MAGNITUDE = 32;

const TURN = 0x10000;
const RADIANS = (2 * Math.PI) / TURN;
/** Raw 70 on one axis is full tilt: 64, and the 6 that the dead zone takes. */
const FULL_TILT = 64;
const DEAD_ZONE_SHIFT = 6;
/** The nearest stick lies within this many counts of the exact one, on each axis. */
const REACH = 2;
const EDGE = FULL_TILT + REACH;
const SIDE = 2 * EDGE + 1;

/** Each axis is from -128 to 127. These objects are shared, and never change. */
export interface RawStick {
  readonly x: number;
  readonly y: number;
}

/** A stick, and the vector that it asks for under a camera yaw of 0. */
interface Choice extends RawStick {
  readonly across: number;
  readonly along: number;
}

const pad = new Controller();

function choiceOf(x: number, y: number): Choice {
  pad.read(0, x, y, 0, 0);
  const radians = pad.intendedYaw * RADIANS;
  return { x, y, across: pad.intendedSpeed * Math.sin(radians), along: pad.intendedSpeed * Math.cos(radians) };
}

/** For each yaw from the camera's, the nearest stick at full tilt. Of those that give one yaw, the least tilted. */
function fullTiltTable(): Choice[] {
  const exact = new Array<Choice | undefined>(TURN).fill(undefined);
  const offer = (x: number, y: number): void => {
    const choice = choiceOf(x, y);
    exact[pad.intendedYaw] ??= choice;
  };
  // The angle table is the same in each eighth of a turn, so one is searched, and each new yaw in it is mirrored.
  // An axis of -128 gives no yaw that a lesser tilt does not.
  for (let major = 0; major <= 127; major++)
    for (let minor = 0; minor <= major; minor++) {
      pad.read(0, minor, -major, 0, 0);
      if (pad.intendedSpeed < FULL_MAGNITUDE || exact[pad.intendedYaw]) continue;
      for (const one of [minor, 0 - minor])
        for (const other of [major, -major]) {
          offer(one, other);
          offer(other, one);
        }
    }
  // Straight back gives yaw 0, so the turn begins and ends with a stick.
  const table = new Array<Choice>(TURN);
  for (let below = 0, above = 1; above <= TURN; above++) {
    const next = exact[above % TURN];
    if (!next) continue;
    const middle = ((below + above) >> 1) + 1;
    table.fill(exact[below] as Choice, below, middle).fill(next, middle, above);
    below = above;
  }
  return table;
}

/** Sticks by their values past the dead zone. Those that would be neutral are left out. */
function partTiltTable(): (Choice | undefined)[] {
  const rawOf = (value: number): number => value + DEAD_ZONE_SHIFT * Math.sign(value);
  return Array.from({ length: SIDE * SIDE }, (_, at) => {
    const [x, y] = [Math.floor(at / SIDE) - EDGE, (at % SIDE) - EDGE];
    return Math.abs(x) === 1 || Math.abs(y) === 1 || (x === 0 && y === 0) ? undefined : choiceOf(rawOf(x), rawOf(y));
  });
}

let fullTilt: Choice[] | undefined;
let partTilt: (Choice | undefined)[] | undefined;

function nearestPartTilt(turn: number, magnitude: number, atFullTilt: Choice): Choice {
  partTilt ??= partTiltTable();
  const sine = Math.sin(turn * RADIANS);
  const cosine = Math.cos(turn * RADIANS);
  const across = magnitude * sine;
  const along = magnitude * cosine;
  const tilt = FULL_TILT * Math.sqrt(magnitude / FULL_MAGNITUDE);
  const middle = (Math.round(tilt * sine) + EDGE) * SIDE + Math.round(-tilt * cosine) + EDGE;
  let best = atFullTilt;
  let least = (best.across - across) ** 2 + (best.along - along) ** 2;
  for (let row = middle - REACH * SIDE; row <= middle + REACH * SIDE; row += SIDE)
    for (let at = row - REACH; at <= row + REACH; at++) {
      const choice = partTilt[at];
      if (!choice) continue;
      const miss = (choice.across - across) ** 2 + (choice.along - along) ** 2;
      if (miss >= least) continue;
      least = miss;
      best = choice;
    }
  return best;
}

const NEUTRAL: Choice = { x: 0, y: 0, across: 0, along: 0 };

/**
 * The raw stick that comes nearest to asking for a yaw in the world. It allocates nothing after its first calls.
 * At full magnitude, that is the full tilt whose yaw is nearest. Below it, it is the stick whose intended yaw and
 * magnitude, as a vector, are nearest. Only a magnitude of 0 gives a neutral stick.
 */
export function stickToward(yaw: number, cameraYaw: number, magnitude = FULL_MAGNITUDE): RawStick {
  fullTilt ??= fullTiltTable();
  const turn = (yaw - cameraYaw) & 0xffff;
  if (magnitude >= FULL_MAGNITUDE) return fullTilt[turn];
  return magnitude > 0 ? nearestPartTilt(turn, magnitude, fullTilt[turn]) : NEUTRAL;
}
