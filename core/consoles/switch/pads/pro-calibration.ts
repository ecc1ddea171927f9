// How a console is taken to read a Pro Controller's sticks, from the figures in the pad's flash.

import { linearProfile, type Stick } from "../stick-profile.ts";
import { PRO_STICK_CENTRE, packedX, packedY } from "./pro.ts";

const STICK_STEPS = 0x1000;
/** A user calibration replaces the factory's when it starts with these. */
const USER_MAGIC = [0xb2, 0xa1];

/** From steps off the nominal centre to game values. */
export type StickMapping = (x: number, y: number) => Stick;

/** Where the pad's flash has each stick's figures, and in which order its three pairs stand. */
const PLACES = {
  left: { factory: 0x603d, user: 0x8010, parameters: 0x6086, above: 0, centre: 3, below: 6 },
  right: { factory: 0x6046, user: 0x801b, parameters: 0x6098, centre: 0, below: 3, above: 6 },
};

/** `flash`: the bytes that were read, at their addresses. Undefined when they leave the stick no valid range. */
export function calibratedStick(flash: Uint8Array, side: keyof typeof PLACES): StickMapping | undefined {
  const place = PLACES[side];
  const pair = (at: number): Stick => [packedX(flash, at), packedY(flash, at)];
  const hasUser = USER_MAGIC.every((byte, index) => flash[place.user + index] === byte);
  const start = hasUser ? place.user + USER_MAGIC.length : place.factory;
  const [above, centre, below] = [place.above, place.centre, place.below].map((offset) => pair(start + offset));
  const [deadZone, rangeRatio] = pair(place.parameters + 3);

  const span = above[0];
  const saturation = rangeRatio / STICK_STEPS;
  const fits = (axis: number): boolean =>
    Math.min(above[axis], below[axis]) * saturation > deadZone &&
    centre[axis] >= below[axis] &&
    centre[axis] + above[axis] < STICK_STEPS;
  if (!fits(0) || !fits(1)) return undefined;

  const { toGame } = linearProfile({
    name: side,
    description: "as the pad's flash has it",
    bits: 12,
    rightDownSpan: span,
    leftUpSpan: span,
    deadZone: deadZone / span,
    saturation,
    reach: 1,
  });
  const scaled = (steps: number, axis: number): number => {
    const offCentre = steps + PRO_STICK_CENTRE - centre[axis];
    return (offCentre * span) / (offCentre > 0 ? above : below)[axis];
  };
  return (x, y) => toGame(scaled(x, 0), scaled(y, 1));
}
