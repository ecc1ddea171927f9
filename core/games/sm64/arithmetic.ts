// The game's number rules. Every operation rounds to float32, so the order of operations in this folder matters.

export const f32 = Math.fround;

/** Angle units: a turn is 65536. Yaw 0 faces +z, and a quarter turn faces +x. */
export const QUARTER_TURN = 0x4000;
export const HALF_TURN = 0x8000;

/** Truncates toward zero and wraps to 16 signed bits: the source of parallel universes, and of angle differences. */
export const short = (value: number): number => (value << 16) >> 16;

/** The console's processor traps on converting such a float to an integer. */
export const overflows = (value: number): boolean => !(Math.abs(value) < 2 ** 31);

const SINES = new Float32Array(4096);
for (let step = 0; step < SINES.length; step++) SINES[step] = step === 2048 ? 0 : Math.sin((step * Math.PI) / 2048);

const ARCTANGENTS = new Int16Array(1025);
for (let step = 0; step < ARCTANGENTS.length; step++)
  ARCTANGENTS[step] = Math.round((Math.atan(step / 1024) * HALF_TURN) / Math.PI);

// Written so that their bytecode is short enough for V8 always to inline them.
export const sin = (angle: number): number => SINES[(angle >> 4) & 0xfff];
export const cos = (angle: number): number => sin(angle + 0x4000);

/** `atan2_lookup`. */
const octantAngle = (lesser: number, greater: number): number =>
  greater === 0 ? 0 : ARCTANGENTS[f32(f32(lesser / greater) * 1024 + 0.5) | 0];

/** Mirrors a yaw between +z and +x into another quadrant. */
export function inQuadrant(acute: number, towardMinusZ: boolean, towardMinusX: boolean): number {
  const unsigned = towardMinusZ ? HALF_TURN - acute : acute;
  return short(towardMinusX ? 0 - unsigned : unsigned);
}

/** `atan2s`. The signed yaw of a direction. */
export function yawOf(z: number, x: number): number {
  const along = Math.abs(z);
  const across = Math.abs(x);
  const acute = along >= across ? octantAngle(across, along) : QUARTER_TURN - octantAngle(along, across);
  return inQuadrant(acute, z < 0, x < 0);
}

export const lengthOf = (x: number, z: number): number => f32(Math.sqrt(f32(f32(x * x) + f32(z * z))));

/** `approach_f32`. Moves toward a target without passing it. Whole numbers below 2^24 stay whole. */
export function approach(value: number, target: number, up: number, down: number): number {
  return value < target ? Math.min(f32(value + up), target) : Math.max(f32(value - down), target);
}

export const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);
