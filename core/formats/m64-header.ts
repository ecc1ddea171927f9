// The header of a Mupen64 movie, in which every plan that came from a movie keeps what it needs of its console.

import { InputError } from "../errors.ts";
import type { MovieInfo } from "../plan/plan.ts";
import { viewOf } from "./binary.ts";

export const SIGNATURE = [0x4d, 0x36, 0x34, 0x1a];
export const VERSION = 3;
export const HEADER_BYTES = 0x400;
export const PORTS = [1, 2, 3, 4];

/** Offsets of the header's fields. Numbers are little-endian, but for the checksum. */
// biome-ignore format: a table
export const Field = {
  version: 0x4, id: 0x8, videoInterrupts: 0xc, rerecords: 0x10, videoRate: 0x14, controllers: 0x15,
  extendedVersion: 0x16, extendedFlags: 0x17, samples: 0x18, start: 0x1c, portFlags: 0x20,
  romName: 0xc4, checksum: 0xe4, country: 0xe8,
  videoPlugin: 0x122, audioPlugin: 0x162, inputPlugin: 0x1a2, rspPlugin: 0x1e2, author: 0x222, description: 0x300,
} as const;

/** Mupen wrote 8 for a savestate during part of 2022. */
export const START_CODES = { savestate: 1, "existing-savestate": 8, "power-on": 2, "saved-data": 4 } as const;

/** For port 1. Each later port's are one bit higher. */
export const PortFlag = { present: 0x1, controllerPak: 0x10, rumblePak: 0x100 } as const;

/** Mupen stops at the count of video interrupts, and the lag that adds to it is unknown. */
export const UNCOUNTED = 0xffffffff;

/** One controller, from power-on, and no ROM. */
export function blankHeader(): Uint8Array {
  const header = new Uint8Array(HEADER_BYTES);
  header.set([...SIGNATURE, VERSION]);
  viewOf(header).setUint32(Field.videoInterrupts, UNCOUNTED, true);
  header[Field.videoRate] = 60;
  header[Field.controllers] = 1;
  header[Field.start] = START_CODES["power-on"];
  header[Field.portFlags] = PortFlag.present;
  return header;
}

function portsWith(header: Uint8Array, flag: number): number[] {
  return PORTS.filter((port) => viewOf(header).getUint32(Field.portFlags, true) & (flag << (port - 1)));
}

/** The ports whose samples are interleaved in the body. The count decides where the flags disagree with it. */
export function recordedPorts(header: Uint8Array): number[] {
  const count = header[Field.controllers];
  const flagged = portsWith(header, PortFlag.present);
  if (flagged.length > 0 && (count === 0 || count === flagged.length)) return flagged;
  return PORTS.slice(0, Math.max(count, 1));
}

export function movieOf(header: Uint8Array, resets: number[], file: string): MovieInfo {
  const fields = viewOf(header);
  const code = fields.getUint16(Field.start, true);
  const start = (Object.keys(START_CODES) as (keyof typeof START_CODES)[]).find((name) => code & START_CODES[name]);
  if (!start) throw new InputError({ file }, `the header's start type is ${code}, not 1, 2, 4 or 8`);
  const ports = recordedPorts(header);
  // Mupen sets these for absent ports too.
  const hasPak = (flag: number): boolean => portsWith(header, flag).some((port) => ports.includes(port));
  return {
    start: start === "existing-savestate" ? "savestate" : start,
    romName: String.fromCharCode(...header.subarray(Field.romName, Field.checksum))
      .split("\0")[0]
      .trim(),
    checksum: fields.getUint32(Field.checksum),
    country: header[Field.country],
    ports,
    controllerPak: hasPak(PortFlag.controllerPak),
    rumblePak: hasPak(PortFlag.rumblePak),
    wiiVc: header[Field.extendedVersion] > 0 && (header[Field.extendedFlags] & 1) === 1,
    resets,
    header,
  };
}
