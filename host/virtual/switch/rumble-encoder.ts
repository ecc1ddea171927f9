// Packs a motor's samples as a console might. Its own choice of form is unpublished, so this draws from all that fit.

import {
  applyCode,
  applySample,
  type Band,
  CODE_BITS,
  FAINTEST_LEVEL,
  formOf,
  type Motor,
  RUMBLE_FORMS,
  type RumbleForm,
  silentMotor,
} from "../../../core/consoles/switch/pads/rumble-codes.ts";
import type { Random } from "../../../core/random.ts";

/** Silence at the middle pitches. It is also the form that gives both bands outright, and so fits any sample. */
const IDLE_WORD = 0x40400100;
/** The widest step between two levels that a code can give is 16. */
const LEVEL_TOLERANCE = 8;

function misfit({ level, pitch }: Band, wanted: Band): number {
  if (wanted.level < FAINTEST_LEVEL) return level < FAINTEST_LEVEL ? 0 : LEVEL_TOLERANCE + level;
  return Math.abs(level - wanted.level) + (LEVEL_TOLERANCE + 1) * Math.abs(pitch - wanted.pitch);
}

/** The word of that form which comes nearest to the samples, and whether that is near enough. */
function pack(form: RumbleForm, from: Motor, wanted: readonly Motor[]): { word: number; fits: boolean } {
  const motor = from.map((band) => ({ ...band }));
  const trial = { level: 0, pitch: 0 };
  const isNear = (sample: Motor): boolean => motor.every((band, at) => misfit(band, sample[at]) <= LEVEL_TOLERANCE);
  let word = form.bits;
  let fits = form.samples.length > 0 || isNear(wanted[0]);
  for (const [index, sample] of form.samples.entries()) {
    for (const { kind, band, at } of sample) {
      let [best, least] = [0, Infinity];
      for (let value = 0; value < 1 << CODE_BITS[kind] && least > 0; value++) {
        trial.level = motor[band].level;
        trial.pitch = motor[band].pitch;
        applyCode(trial, kind, value);
        const error = misfit(trial, wanted[index][band]);
        if (error < least) [best, least] = [value, error];
      }
      applyCode(motor[band], kind, best);
      word |= best << at;
    }
    fits &&= isNear(wanted[index]);
  }
  // Without this bit, a code for the low band would be read as another form.
  if (form.samples.length === 3 && form.bits >> 30 === 1) word |= 2;
  return { word, fits: fits && formOf(word) === form };
}

export class RumbleEncoder {
  /** As the pad has it. */
  private motor = silentMotor();

  constructor(private readonly random: Random) {}

  get isSilent(): boolean {
    return this.motor.every(({ level }) => level < FAINTEST_LEVEL);
  }

  /** The word for the next three samples. One with fewer holds its last. */
  encode(wanted: readonly Motor[]): number {
    const first = Math.floor(this.random() * RUMBLE_FORMS.length);
    for (let tried = 0; tried < RUMBLE_FORMS.length; tried++) {
      const { word, fits } = pack(RUMBLE_FORMS[(first + tried) % RUMBLE_FORMS.length], this.motor, wanted);
      if (fits) return this.send(word);
    }
    return this.send(pack(formOf(IDLE_WORD), this.motor, wanted).word);
  }

  /** An idle console sends that word to one motor, and to the other a word that holds, turn about. */
  idle(holds: boolean): number {
    if (holds) return 0;
    this.motor = silentMotor();
    return IDLE_WORD;
  }

  private send(word: number): number {
    for (const sample of formOf(word).samples) applySample(this.motor, word, sample);
    return word;
  }
}
