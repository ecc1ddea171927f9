// Version 1 of bigbass1997/TASD-Spec, for the N64. Numbers are big-endian.

import { namesSm64 } from "../consoles/n64/movie.ts";
import { n64Pad } from "../consoles/n64/pad.ts";
import { InputError } from "../errors.ts";
import { MAX_FRAMES, n64Plan } from "../plan/plan.ts";
import { textIn, viewOf } from "./binary.ts";
import type { Reading, ScriptOptions } from "./format.ts";
import { TOO_LONG } from "./limits.ts";
import { blankHeader, Field, movieOf, PortFlag, START_CODES } from "./m64-header.ts";
import { choosePort } from "./notices.ts";

const Header = { version: 4, keyLength: 6, bytes: 7 } as const;
const KEY_BYTES = 2;
// biome-ignore format: a table
const Key = {
  console: 0x1, video: 0x2, title: 0x3, romName: 0x4, blankFrames: 0x10, memory: 0x12, controller: 0xf0,
  inputs: 0xfe01, timedInput: 0xfe02, transition: 0xfe03,
} as const;
const LEAST_BYTES: Record<number, number> = {
  [Key.console]: 1,
  [Key.video]: 1,
  [Key.blankFrames]: 2,
  [Key.controller]: 3,
  [Key.inputs]: 1,
};
const Pad = { plain: 0x301, rumble: 0x302, controllerPak: 0x303, transferPak: 0x304 } as const;
const PAK_FLAGS: Record<number, number> = {
  [Pad.rumble]: PortFlag.rumblePak,
  [Pad.controllerPak]: PortFlag.controllerPak,
};
const [N64, PAL, EUROPE, CUSTOM_MEMORY] = [3, 2, 0x50, 0xff];

interface Packets {
  /** The last body of each key that says one thing of the whole file. */
  facts: Map<number, Uint8Array>;
  /** By port. */
  pads: Map<number, number>;
  inputs: Map<number, Uint8Array[]>;
  hasSaveData: boolean;
}

function readPackets(bytes: Uint8Array, file: string): Packets {
  const view = viewOf(bytes);
  let at = 0;
  const refuse = (reason: string): never => {
    throw new InputError({ file }, `the TASD ${at ? `packet at byte ${at}` : "header"}: ${reason}`);
  };
  const need = (end: number): void => {
    if (end > bytes.length) refuse(`it runs past the end of the file, which is cut off at ${bytes.length} bytes`);
  };
  need(Header.bytes);
  const version = view.getUint16(Header.version);
  if (version !== 1) refuse(`this is version ${version}; version 1 can be read`);
  if (bytes[Header.keyLength] !== KEY_BYTES) refuse(`its keys have ${bytes[Header.keyLength]} bytes, not ${KEY_BYTES}`);

  const packets: Packets = { facts: new Map(), pads: new Map(), inputs: new Map(), hasSaveData: false };
  for (at = Header.bytes; at < bytes.length; ) {
    const lengthAt = at + KEY_BYTES + 1;
    need(lengthAt);
    const start = lengthAt + (bytes[lengthAt - 1] || refuse("its length has no bytes"));
    const end = start + bytes.subarray(lengthAt, start).reduce((length, byte) => 256 * length + byte, 0);
    need(end);
    const [key, body] = [view.getUint16(at), bytes.subarray(start, end)];
    if (body.length < LEAST_BYTES[key]) refuse(`its body has ${body.length} bytes, and needs ${LEAST_BYTES[key]}`);
    if (key === Key.console && body[0] !== N64)
      refuse(`the file is for console ${body[0]}, and only the N64's (${N64}) can be read`);
    if (key === Key.timedInput)
      refuse("it sets an input by the clock, and samples are played by the poll. Dump the movie as input chunks");
    if (key === Key.transition)
      refuse("it is a transition, such as a reset or a power cycle, which a controller port cannot make");
    if (key === Key.controller || key === Key.inputs) {
      const [port] = body;
      if (port < 1 || port > 4) refuse(`an N64 has ports 1 to 4, not ${port}`);
      if (key === Key.controller) packets.pads.set(port, view.getUint16(start + 1));
      else (packets.inputs.get(port) ?? packets.inputs.set(port, []).get(port))?.push(body.subarray(1));
    } else if (key === Key.memory) packets.hasSaveData ||= body[0] === CUSTOM_MEMORY;
    else packets.facts.set(key, body);
    at = end;
  }
  return packets;
}

/** What the packets say of the console, as a movie's header would. */
function headerOf({ facts, pads, hasSaveData }: Packets, ports: number[]): Uint8Array {
  const header = blankHeader();
  const flags = ports.map((port) => (PortFlag.present | (PAK_FLAGS[pads.get(port) ?? 0] ?? 0)) << (port - 1));
  viewOf(header).setUint32(
    Field.portFlags,
    flags.reduce((all, each) => all | each),
    true,
  );
  header[Field.controllers] = ports.length;
  if (hasSaveData) header[Field.start] = START_CODES["saved-data"];
  if (facts.get(Key.video)?.[0] === PAL) [header[Field.videoRate], header[Field.country]] = [50, EUROPE];
  const [stated, romFile] = [Key.title, Key.romName].map((key) => textIn(facts.get(key) ?? new Uint8Array()));
  // A file can have any name, so that is no sign of another game.
  const title = (stated || (namesSm64(romFile) ? romFile : "")).replace("スーパーマリオ", "Super Mario ");
  new TextEncoder().encodeInto(title.replace(/[^ -~]/g, "?"), header.subarray(Field.romName, Field.checksum));
  return header;
}

export function readTasd(bytes: Uint8Array, file: string, options: ScriptOptions): Reading {
  const refuse = (reason: string): never => {
    throw new InputError({ file }, reason);
  };
  const packets = readPackets(bytes, file);
  const { facts, pads, inputs } = packets;
  const ports = [...inputs.keys()].sort();
  if (ports.length === 0) refuse("the TASD file holds no inputs");
  const { port, notices } = choosePort(file, ports, options);
  const pad =
    pads.get(port) ??
    (facts.has(Key.console) ? Pad.plain : refuse(`the TASD file names no console, nor a pad for port ${port}`));
  if (pad < Pad.plain || pad > Pad.transferPak)
    refuse(
      `port ${port} holds device ${pad.toString(16).padStart(4, "0")}, and only the N64's standard pad can be read`,
    );
  if (pad === Pad.transferPak)
    notices.push(`${file}: may not sync: it was recorded with a Transfer Pak, and the board has no pak.`);

  const chunks = inputs.get(port) ?? [];
  const size = chunks.reduce((sum, chunk) => sum + chunk.length, 0);
  const { stateBytes } = n64Pad;
  if (size % stateBytes !== 0)
    refuse(`port ${port} has ${size} bytes of input, so its last sample of ${stateBytes} is cut off`);
  const blankFrames = facts.get(Key.blankFrames);
  const shift = stateBytes * (blankFrames ? viewOf(blankFrames).getInt16(0) : 0);
  if (size + shift > stateBytes * MAX_FRAMES) refuse(TOO_LONG);
  let at = Math.max(0, shift);
  const states = new Uint8Array(at + size);
  for (const chunk of chunks) {
    states.set(chunk, at);
    at += chunk.length;
  }
  const frames = n64Pad.decode(states.subarray(Math.max(0, -shift)));
  return { plan: { ...n64Plan(frames), movie: movieOf(headerOf(packets, ports), [], file) }, notices };
}
