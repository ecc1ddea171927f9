// How a console packs rumble for a Pro Controller. The host's decoder and the Pico's handler both work from these tables.
//
// A motor has a low and a high band, each with a level and a pitch, both counted in 32nds of an octave. Each report
// gives it one little-endian word, with up to three samples. Most codes change the state before them.

/** What a trace keeps of report 10 or 01: its number, a counter, each motor's word, and a subcommand's first two bytes. */
export const RUMBLE_REPORT_BYTES = 12;
/** Where the left and the right motor's words are. */
export const MOTOR_OFFSETS = [2, 6] as const;
export const SAMPLE_US = 5000;
export const MOST_SAMPLES = 3;

export const STEPS_PER_OCTAVE = 32;
export const FULL_LEVEL = 256;
/** Any lower level is silence. */
export const FAINTEST_LEVEL = 2;
export const MIDDLE_PITCH = 64;
const TOP_PITCH = 128;
export const LOW = 0;
export const HIGH = 1;
/** Each band's frequency at the middle pitch. */
export const BAND_HZ = [160, 320] as const;

export const CODE_BITS = { command: 5, level: 7, pitch: 7 } as const;

/** One field of a word. */
export interface RumbleCode {
  kind: keyof typeof CODE_BITS;
  band: number;
  /** Its lowest bit. */
  at: number;
}

/** A word has this form if its bits under `mask` are `bits`. */
export interface RumbleForm {
  mask: number;
  bits: number;
  /** Oldest first. */
  samples: RumbleCode[][];
}

const code = (kind: RumbleCode["kind"], band: number, at: number): RumbleCode => ({ kind, band, at });
const pair = (at: number): RumbleCode[] => [code("command", HIGH, at), code("command", LOW, at + 5)];

function form(type: number, mask: number, bits: number, ...samples: RumbleCode[][]): RumbleForm {
  return { mask: (3 << 30) | mask, bits: (type << 30) | bits, samples };
}

/** The first that fits a word is its form. */
export const RUMBLE_FORMS: readonly RumbleForm[] = [
  form(0, 0, 0),
  form(1, 0xfffff, 0, pair(20)),
  form(1, 3, 0, [code("pitch", HIGH, 2), code("level", HIGH, 9), code("pitch", LOW, 16), code("level", LOW, 23)]),
  ...[LOW, HIGH].flatMap((band) => [
    form(1, 5, band, [code("level", band, 23)], pair(13), pair(3)),
    form(1, 5, 4 | band, [code("pitch", band, 23)], pair(13), pair(3)),
  ]),
  form(2, 0x3ff, 0, pair(20), pair(10)),
  ...[LOW, HIGH].map((band) =>
    form(2, 1, band, [code("level", band, 23), code("pitch", band, 1), code("command", 1 - band, 18)], pair(8)),
  ),
  form(3, 0, 0, pair(20), pair(10), pair(0)),
];

/** The level of a 7-bit code. The steps are coarser toward silence. */
export function levelOfCode(value: number): number {
  if (value < 16) return value === 0 ? 0 : 8 * value + 8;
  return value < 32 ? 2 * value + 98 : value + 129;
}

const FIRST_PITCH_COMMAND = 12;
const FIRST_ADDING_COMMAND = 17;
const LEVEL_STEPS = [4, 1, 0, -1, -4];

/** Whether a command builds on the level before it. */
export const keepsLevel = (command: number): boolean => command >= FIRST_PITCH_COMMAND;

/** The level that a command sets, or else what it adds. */
export function levelOfCommand(command: number): number {
  if (!keepsLevel(command)) return command === 0 ? 0 : FULL_LEVEL - 16 * (command - 1);
  return command < FIRST_ADDING_COMMAND ? 0 : LEVEL_STEPS[Math.floor((command - FIRST_ADDING_COMMAND) / 3)];
}

function pitchAfter(command: number, pitch: number): number {
  if (command < FIRST_PITCH_COMMAND) return command === 0 ? MIDDLE_PITCH : pitch;
  if (command < FIRST_ADDING_COMMAND) return MIDDLE_PITCH + 6 * (command - 14);
  return Math.max(0, Math.min(TOP_PITCH, pitch + 1 - ((command - FIRST_ADDING_COMMAND) % 3)));
}

export const formOf = (word: number): RumbleForm =>
  RUMBLE_FORMS.find(({ mask, bits }) => (word & mask) === bits) as RumbleForm;

export interface Band {
  level: number;
  pitch: number;
}

/** Its low band, then its high band. */
export type Motor = Band[];

export const silentMotor = (): Motor => [LOW, HIGH].map(() => ({ level: 0, pitch: MIDDLE_PITCH }));

export function applyCode(band: Band, kind: RumbleCode["kind"], value: number): void {
  if (kind === "level") band.level = levelOfCode(value);
  else if (kind === "pitch") band.pitch = value;
  else {
    band.level = Math.max(0, Math.min(FULL_LEVEL, (keepsLevel(value) ? band.level : 0) + levelOfCommand(value)));
    band.pitch = pitchAfter(value, band.pitch);
  }
}

/** Moves a motor on by one of a word's samples. */
export function applySample(motor: Motor, word: number, sample: readonly RumbleCode[]): void {
  for (const { kind, band, at } of sample) applyCode(motor[band], kind, (word >> at) & ((1 << CODE_BITS[kind]) - 1));
}

/** From 0 to 1. */
export const amplitudeOf = (level: number): number =>
  level < FAINTEST_LEVEL ? 0 : 2 ** ((level - FULL_LEVEL) / STEPS_PER_OCTAVE);

export const hertzOf = (band: number, pitch: number): number =>
  BAND_HZ[band] * 2 ** ((pitch - MIDDLE_PITCH) / STEPS_PER_OCTAVE);
