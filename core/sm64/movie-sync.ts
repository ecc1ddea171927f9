import { InputError } from "../errors.ts";
import type { Sm64Plan } from "../plan/plan.ts";

/** By the country code in a ROM's header. */
const REGIONS: Record<number, string> = {
  68: "German (PAL)",
  69: "North American (NTSC)",
  70: "French (PAL)",
  74: "Japanese (NTSC)",
  80: "European (PAL)",
  85: "Australian (PAL)",
};

/** Refuses a movie that cannot sync on a console. For any other, says what the console needs. */
export function checkMovieSyncs({ movie }: Sm64Plan, file: string): string[] {
  if (!movie) return [];
  if (movie.start === "savestate")
    throw new InputError(
      { file },
      "the movie starts from an emulator's savestate, which a console cannot load; record it from power-on",
    );
  if (movie.resets.length > 0)
    throw new InputError(
      { file },
      `the movie resets the console on frame ${movie.resets[0]}, which a controller port cannot do`,
    );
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
