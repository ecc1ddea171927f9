import { InputError } from "../../errors.ts";
import type { N64Frames } from "../../plan/frames.ts";
import type { MovieInfo, N64Plan } from "../../plan/plan.ts";
import { quoted } from "../../wording.ts";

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

export function resetsIn({ length, buttons, stick }: N64Frames): number[] {
  const resets: number[] = [];
  for (let frame = 0; frame < length; frame++)
    if (buttons[frame] === RESET_BUTTONS && stick[2 * frame] === 0 && stick[2 * frame + 1] === 0) resets.push(frame);
  return resets;
}

/** Super Mario 64's retail cartridges, by the first checksum in the ROM's header. The Japanese two share a country. */
const CARTRIDGES = new Map([
  [0x635a2bff, "North American (NTSC)"],
  [0x4eaa3d0e, "original Japanese (NTSC)"],
  [0xa03cf036, "European (PAL)"],
  [0xd6fba4a8, "Japanese Shindou (NTSC)"],
]);

/** Dr. Mario 64 and Paper Mario 64 are other games. */
export const namesSm64 = (name: string): boolean => /(?<!(?:dr|paper)[\s_.-]*)mario[\s_.-]*64|sm64/i.test(name);

/** Most ROM hacks change the checksum, and keep the name. */
export const isOfSm64 = ({ checksum, romName }: MovieInfo): boolean => CARTRIDGES.has(checksum) || namesSm64(romName);

function cartridgeNeeded(movie: MovieInfo): string {
  const [retail, region] = [CARTRIDGES.get(movie.checksum), REGIONS[movie.country]];
  const checksum = `checksum ${movie.checksum.toString(16).toUpperCase().padStart(8, "0")}`;
  if (retail) return `needs the ${retail} cartridge of Super Mario 64 (${checksum}), and a console that plays it.`;
  if (movie.checksum === 0 && (movie.romName === "" || isOfSm64(movie)))
    return region
      ? `needs the ${region} cartridge, and a console that plays it.`
      : "the header names no known region; use the release that the movie was recorded on.";
  const rom = quoted(movie.romName) + (movie.checksum ? ` (${checksum})` : "");
  return isOfSm64(movie)
    ? `may not sync on a retail cartridge: ${rom} is none of the four, so it is a ROM hack or another changed ROM. It needs that very ROM.`
    : `is of another game, or a renamed ROM hack: it needs the ${region ?? "same"} cartridge of ${rom}, and a console that plays it.`;
}

function doubtsOf(movie: MovieInfo): string[] {
  const { ports = [1] } = movie;
  return [
    movie.wiiVc &&
      "it was recorded in Wii VC mode, which rounds numbers as the Virtual Console does and an N64 does not",
    movie.controllerPak &&
      "it was recorded with a Controller Pak (memory pak), and the board answers that it has no pak",
    movie.rumblePak && "it was recorded with a Rumble Pak, and the board answers that it has no pak",
    ports.length > 1 && `it was recorded with controllers ${ports.join(" and ")}, and the board plays only one`,
    // Mario has the lowest connected port.
    ports[0] !== 1 && !isOfSm64(movie) && `it was recorded in port ${ports[0]}, so plug the board in there`,
  ].filter((doubt) => typeof doubt === "string");
}

/** Refuses a movie that cannot sync on a console. For any other, says what the console needs. */
export function checkMovieSyncs({ movie, frames }: N64Plan, file: string): string[] {
  if (movie?.start === "savestate")
    throw new InputError(
      { file },
      "the movie starts from an emulator's savestate, which a console cannot load; record it from power-on",
    );
  // Any plan can spell a reset.
  const [reset = -1] = movie?.resets ?? resetsIn(frames);
  if (reset >= 0)
    throw new InputError({ file }, `the movie resets the console on frame ${reset}, which a controller port cannot do`);
  if (!movie) return [];
  return [
    `${file}: ${cartridgeNeeded(movie)}`,
    ...doubtsOf(movie).map((doubt) => `${file}: may not sync: ${doubt}.`),
    movie.start === "saved-data"
      ? `${file}: needs the save data that it was recorded with on the cartridge; the movie does not hold it.`
      : `${file}: needs blank save data: erase every file on the cartridge first.`,
  ];
}
