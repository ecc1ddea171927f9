// Mupen64's movie format: https://tasvideos.org/EmulatorResources/Mupen/M64

import { ADVICE } from "../advice.ts";
import { RESET_BUTTONS } from "../consoles/n64/movie.ts";
import { n64Pad } from "../consoles/n64/pad.ts";
import { InputError } from "../errors.ts";
import type { Plan } from "../games/index.ts";
import type { N64Plan, NoGamePlan } from "../plan/plan.ts";
import { MAX_FRAMES, type MovieInfo, n64Plan } from "../plan/plan.ts";
import type { WrittenScript } from "./format.ts";
import { annotationLosses } from "./losses.ts";

const SIGNATURE = [0x4d, 0x36, 0x34, 0x1a];
const VERSION = 3;
const HEADER_BYTES = 0x400;
/** Of versions 1 and 2. */
const OLD_HEADER_BYTES = 0x200;
const SAMPLE_BYTES = 4;
const PORTS = [1, 2, 3, 4];

/** Offsets of the header's little-endian fields. */
const Field = {
  version: 0x4,
  videoInterrupts: 0xc,
  videoRate: 0x14,
  controllers: 0x15,
  samples: 0x18,
  start: 0x1c,
  portFlags: 0x20,
  romName: 0xc4,
  checksum: 0xe4,
  country: 0xe8,
  author: 0x222,
  description: 0x300,
} as const;

/** Where versions 1 and 2 keep their texts. */
const OldField = { author: 0x44, description: 0x74 } as const;

const START_CODES: Record<MovieInfo["start"], number> = { savestate: 1, "power-on": 2, "saved-data": 4 };

const RESET_SAMPLE = RESET_BUTTONS << 16;

/** Port 1's bits for being present, and for holding a memory or rumble pak. */
const PORT_1_FLAGS = 0x111;

const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

export function isM64(bytes: Uint8Array): boolean {
  return SIGNATURE.every((byte, at) => bytes[at] === byte);
}

/** A copy of the header in the current layout, and the bytes after it. */
function splitMovie(bytes: Uint8Array, file: string): { header: Uint8Array; body: Uint8Array } {
  const refuse = (reason: string): never => {
    throw new InputError({ file }, reason);
  };
  if (!isM64(bytes)) refuse("this is not an .m64 movie: it lacks the signature");
  const version = bytes.length < Field.version + 4 ? VERSION : viewOf(bytes).getUint32(Field.version, true);
  if (version < 1 || version > VERSION) refuse(`this is .m64 version ${version}; versions 1 to ${VERSION} can be read`);
  const size = version === VERSION ? HEADER_BYTES : OLD_HEADER_BYTES;
  if (bytes.length < size) refuse(`the movie is cut off inside its header, at ${bytes.length} of ${size} bytes`);

  const header = new Uint8Array(HEADER_BYTES);
  header.set(bytes.subarray(0, size));
  if (version !== VERSION) {
    header.set(bytes.subarray(OldField.author, OldField.description), Field.author);
    header.set(bytes.subarray(OldField.description, Field.romName), Field.description);
    header.fill(0, OldField.author, Field.romName);
  }
  return { header, body: bytes.subarray(size) };
}

/** The ports whose samples are interleaved in the body. The count decides where the flags disagree with it. */
function recordedPorts(header: DataView, file: string): number[] {
  const count = header.getUint8(Field.controllers);
  if (count > PORTS.length) throw new InputError({ file }, `the header counts ${count} controllers; an N64 has four`);
  const flagged = PORTS.filter((port) => header.getUint32(Field.portFlags, true) & (1 << (port - 1)));
  if (flagged.length > 0 && (count === 0 || count === flagged.length)) return flagged;
  return PORTS.slice(0, Math.max(count, 1));
}

function startOf(header: DataView, file: string): MovieInfo["start"] {
  const code = header.getUint16(Field.start, true);
  const start = Object.entries(START_CODES).find(([, bit]) => code & bit)?.[0];
  if (!start) throw new InputError({ file }, `the header's start type is ${code}, not 1, 2 or 4`);
  return start as MovieInfo["start"];
}

/** Reads one controller's samples: those of port `player`, or else of the first port recorded. */
export function readM64(
  bytes: Uint8Array,
  name: string,
  options: { player?: number } = {},
): { plan: NoGamePlan<N64Plan>; notices: string[] } {
  const { header, body } = splitMovie(bytes, name);
  const fields = viewOf(header);
  const ports = recordedPorts(fields, name);
  const player = options.player ?? ports[0];
  if (!ports.includes(player))
    throw new InputError({ file: name }, `the movie has no controller ${player}, only ${ports.join(" and ")}`);

  // Mupen counts each controller's sample, and leaves those of earlier takes after the last one.
  const stated = fields.getUint32(Field.samples, true);
  const held = Math.floor(body.length / SAMPLE_BYTES);
  const samples = Math.min(stated, held);
  const slot = ports.indexOf(player);
  const length = Math.max(0, Math.ceil((samples - slot) / ports.length));
  if (length > MAX_FRAMES)
    throw new InputError({ file: name }, `the movie has ${length} frames; the limit is ${MAX_FRAMES}`);

  const source = viewOf(body);
  const states = new DataView(new ArrayBuffer(length * SAMPLE_BYTES));
  const resets: number[] = [];
  for (let index = 0; index < samples; index++) {
    const sample = source.getUint32(index * SAMPLE_BYTES);
    const frame = Math.floor(index / ports.length);
    if (sample === RESET_SAMPLE && resets.at(-1) !== frame) resets.push(frame);
    if (index % ports.length === slot) states.setUint32(frame * SAMPLE_BYTES, sample);
  }

  const notices: string[] = [];
  if (held < stated) notices.push(`${name}: the header states ${stated} samples, but the file holds only ${held}.`);
  if (stated === 0 && held > 0)
    notices.push(`${name}: the header states no samples, so the ${held} after it are stale.`);
  if (ports.length > 1)
    notices.push(`${name}: holds controllers ${ports.join(" and ")}; reading ${player}. ${ADVICE.choosePlayer}`);
  const movie = {
    start: startOf(fields, name),
    romName: String.fromCharCode(...header.subarray(Field.romName, Field.checksum))
      .split("\0")[0]
      .trim(),
    checksum: fields.getUint32(Field.checksum),
    country: fields.getUint8(Field.country),
    resets,
    header,
  };
  return { plan: { ...n64Plan(n64Pad.decode(new Uint8Array(states.buffer))), movie }, notices };
}

/** For a plan that never was a movie: the North American release, from power-on. */
function newHeader(): Uint8Array {
  const header = new Uint8Array(HEADER_BYTES);
  const fields = viewOf(header);
  header.set(SIGNATURE);
  // Mupen stops at this count, and the lag that adds to it is unknown.
  fields.setUint32(Field.videoInterrupts, 0xffffffff, true);
  fields.setUint8(Field.videoRate, 60);
  fields.setUint16(Field.start, START_CODES["power-on"], true);
  header.set(new TextEncoder().encode("SUPER MARIO 64"), Field.romName);
  header.set([0x63, 0x5a, 0x2b, 0xff], Field.checksum);
  fields.setUint8(Field.country, 0x45);
  return header;
}

/** A movie of one controller in port 1. It keeps the header of the movie that the plan was read from. */
export function writeM64({ frames, movie }: N64Plan): Uint8Array {
  const bytes = new Uint8Array(HEADER_BYTES + SAMPLE_BYTES * frames.length);
  const view = viewOf(bytes);
  bytes.set(movie?.header ?? newHeader());
  view.setUint32(Field.version, VERSION, true);
  view.setUint8(Field.controllers, 1);
  view.setUint32(Field.samples, frames.length, true);
  view.setUint32(Field.portFlags, (view.getUint32(Field.portFlags, true) & PORT_1_FLAGS) | 1, true);
  bytes.set(n64Pad.encode(frames), HEADER_BYTES);
  // A reset may have stood among another controller's samples.
  for (const frame of movie?.resets ?? [])
    if (frame < frames.length) view.setUint32(HEADER_BYTES + SAMPLE_BYTES * frame, RESET_SAMPLE);
  return bytes;
}

export function writeMovieScript(plan: Plan & N64Plan): WrittenScript {
  return { data: writeM64(plan), losses: annotationLosses(plan, "A movie") };
}
