// Mupen64's movie format: https://tasvideos.org/EmulatorResources/Mupen/M64

import { RESET_BUTTONS, resetsIn } from "../consoles/n64/movie.ts";
import { n64Pad } from "../consoles/n64/pad.ts";
import { InputError } from "../errors.ts";
import type { Plan } from "../games/index.ts";
import type { N64Plan, NoGamePlan } from "../plan/plan.ts";
import { MAX_FRAMES, n64Plan } from "../plan/plan.ts";
import { viewOf } from "./binary.ts";
import type { WrittenScript } from "./format.ts";
import { annotationLosses, lossOn } from "./losses.ts";
import {
  blankHeader,
  Field,
  HEADER_BYTES,
  movieOf,
  PORTS,
  PortFlag,
  recordedPorts,
  SIGNATURE,
  UNCOUNTED,
  VERSION,
} from "./m64-header.ts";
import { choosePort } from "./notices.ts";

/** Of versions 1 and 2. */
const OLD_HEADER_BYTES = 0x200;
const SAMPLE_BYTES = 4;

/** Where versions 1 and 2 keep their texts. */
const OldField = { author: 0x44, description: 0x74 } as const;

const RESET_SAMPLE = RESET_BUTTONS << 16;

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
  if (header[Field.controllers] > PORTS.length)
    refuse(`the header counts ${header[Field.controllers]} controllers; an N64 has four`);
  return { header, body: bytes.subarray(size) };
}

/** Reads one controller's samples: those of port `player`, or else of the first port recorded. */
export function readM64(
  bytes: Uint8Array,
  name: string,
  options: { player?: number } = {},
): { plan: NoGamePlan<N64Plan>; notices: string[] } {
  const { header, body } = splitMovie(bytes, name);
  const fields = viewOf(header);
  const ports = recordedPorts(header);
  const { port, notices } = choosePort(name, ports, options);

  // Mupen counts each controller's sample, and leaves those of earlier takes after the last one.
  const stated = fields.getUint32(Field.samples, true);
  const held = Math.floor(body.length / SAMPLE_BYTES);
  const samples = Math.min(stated, held);
  const slot = ports.indexOf(port);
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

  if (held < stated) notices.push(`${name}: the header states ${stated} samples, but the file holds only ${held}.`);
  if (stated === 0 && held > 0)
    notices.push(`${name}: the header states no samples, so the ${held} after it are left over, and ignored.`);
  const movie = movieOf(header, resets, name);
  return { plan: { ...n64Plan(n64Pad.decode(new Uint8Array(states.buffer))), movie }, notices };
}

/** For a plan that never was a movie: the North American release, from power-on. */
function newHeader(): Uint8Array {
  const header = blankHeader();
  header.set(new TextEncoder().encode("SUPER MARIO 64"), Field.romName);
  header.set([0x63, 0x5a, 0x2b, 0xff], Field.checksum);
  header[Field.country] = 0x45;
  return header;
}

/** It keeps the header of the movie that the plan was read from, and its ports too if every controller is given. */
export function writeM64({ frames, movie }: N64Plan, others: readonly N64Plan[] = []): Uint8Array {
  const pads = [frames, ...others.map((other) => other.frames)];
  const samples = Math.max(...pads.map(({ length }, slot) => (length - 1) * pads.length + slot + 1));
  const bytes = new Uint8Array(HEADER_BYTES + SAMPLE_BYTES * samples);
  const view = viewOf(bytes);
  bytes.set(movie?.header ?? newHeader());
  const recorded = recordedPorts(bytes).length;
  // Mupen would stop a movie that has grown at its old count.
  if (frames.length > Math.ceil(view.getUint32(Field.samples, true) / recorded))
    view.setUint32(Field.videoInterrupts, UNCOUNTED, true);
  const flags = view.getUint32(Field.portFlags, true);
  const present = 2 ** pads.length - 1;
  if (recorded !== pads.length || !(flags & 0xf))
    view.setUint32(
      Field.portFlags,
      (flags & (present * (PortFlag.controllerPak | PortFlag.rumblePak))) | present,
      true,
    );
  view.setUint32(Field.version, VERSION, true);
  view.setUint8(Field.controllers, pads.length);
  view.setUint32(Field.samples, samples, true);

  const offsetOf = (frame: number, slot: number): number => HEADER_BYTES + SAMPLE_BYTES * (frame * pads.length + slot);
  for (const [slot, pad] of pads.entries()) {
    const states = viewOf(n64Pad.encode(pad));
    for (let frame = 0; frame < pad.length; frame++)
      view.setUint32(offsetOf(frame, slot), states.getUint32(SAMPLE_BYTES * frame));
  }
  // A reset may have stood among the samples of a controller that is left out.
  const written = new Set(pads.flatMap(resetsIn));
  for (const frame of movie?.resets ?? [])
    if (frame < frames.length && !written.has(frame)) view.setUint32(offsetOf(frame, 0), RESET_SAMPLE);
  return bytes;
}

export function writeMovieScript(plan: Plan & N64Plan, others: readonly N64Plan[]): WrittenScript {
  const resets = new Set(plan.movie?.resets);
  const mistaken = resetsIn(plan.frames).filter((frame) => !resets.has(frame));
  const losses = [
    ...annotationLosses(plan, "A movie"),
    ...lossOn(mistaken, "A movie takes the two spare bits alone as a reset"),
  ];
  return { data: writeM64(plan, others), losses };
}
