import { InputError } from "../../errors.ts";
import type { N64Frames } from "../../plan/frames.ts";
import type { N64Plan } from "../../plan/plan.ts";

/** By the country code in a ROM's header. */
const REGIONS: Record<number, string> = {
  68: "German (PAL)",
  69: "North American (NTSC)",
  70: "French (PAL)",
  74: "Japanese (NTSC)",
  80: "European (PAL)",
  85: "Australian (PAL)",
};

/** With a centred stick, these bits and no others are a reset. Real movies set both beside ordinary input. */
export const RESET_BUTTONS = 0xc0;

const firstReset = ({ buttons, stick }: N64Frames): number =>
  buttons.findIndex((bits, frame) => bits === RESET_BUTTONS && stick[2 * frame] === 0 && stick[2 * frame + 1] === 0);

/** Refuses a movie that cannot sync on a console. For any other, says what the console needs. */
export function checkMovieSyncs({ movie, frames }: N64Plan, file: string): string[] {
  if (movie?.start === "savestate")
    throw new InputError(
      { file },
      "the movie starts from an emulator's savestate, which a console cannot load; record it from power-on",
    );
  // A plan converted from a movie has no header, but still has the movie's resets.
  const reset = movie?.resets[0] ?? firstReset(frames);
  if (reset >= 0)
    throw new InputError({ file }, `the movie resets the console on frame ${reset}, which a controller port cannot do`);
  if (!movie) return [];
  const region = REGIONS[movie.country];
  return [
    region
      ? `${file}: needs the ${region} cartridge, and a console that plays it.`
      : `${file}: the header names no known region; use the release that the movie was recorded on.`,
    movie.start === "saved-data"
      ? `${file}: needs the save data that it was recorded with on the cartridge; the movie does not hold it.`
      : `${file}: needs blank save data: erase every file on the cartridge first.`,
  ];
}
