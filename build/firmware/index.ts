import { mkdirSync, writeFileSync } from "node:fs";
import { crc32 } from "node:zlib";
import { MAX_BOOT_BYTES, MAX_FIRMWARE_BYTES } from "../../core/boards/flash-layout.ts";
import {
  Esp32Memory,
  EspruinoPicoMemory,
  LEAST_TRACE_BYTES,
  PACED_BLOCK_BYTES,
  PACED_PACKET_BYTES,
} from "../../core/boards/paced-boards.ts";
import { FramestickError } from "../../core/errors.ts";
import { compileForEspruino } from "./compile.ts";

interface Bundle {
  entry: string;
  /** The room that the board has for it. */
  roomBytes: number;
  /** On a board whose heap is small enough to need a check. */
  memory?: BoardMemory;
  /** Globals that only this board has, as `name` or `E.name`. */
  globals?: string[];
}

const BUNDLES: Record<string, Bundle> = {
  pico: {
    entry: "firmware/pico/main.ts",
    roomBytes: MAX_FIRMWARE_BYTES,
    globals: ["framestickOverUsb", "E.nativeCall"],
  },
  "pico-boot": { entry: "firmware/pico/boot.ts", roomBytes: MAX_BOOT_BYTES },
  esp32: {
    entry: "firmware/esp32/main.ts",
    roomBytes: Esp32Memory.storageBytes,
    memory: Esp32Memory,
    globals: ["E.on", "analogWrite", "setWatch", "clearWatch"],
  },
  "espruino-pico": {
    entry: "firmware/espruino-pico/main.ts",
    roomBytes: EspruinoPicoMemory.storageBytes,
    memory: EspruinoPicoMemory,
    globals: ["E.on", "E.sendUSBHID"],
  },
};

export interface BoardMemory {
  variables: number;
  bytesPerVariable: number;
  queueBytes: number;
}

/** A bundle runs from flash, but its functions and objects take variables: on real Espruino, one in every 10.3 bytes. */
const CODE_BYTES_PER_VARIABLE = 10;
/** Small packets each need a name and a header as well. */
const QUEUED_BYTES_PER_VARIABLE = 6;
const CHARACTERS_PER_VARIABLE = 10;
/** As it came, parsed, cut to its base64 and decoded, beside the last reply. */
const COPIES_OF_A_PACKET = 5;

/** An estimate of the most variables that a software-paced board's firmware has in use at once. */
export function variablesNeeded(codeBytes: number, { bytesPerVariable, queueBytes }: BoardMemory): number {
  return Math.ceil(
    codeBytes / CODE_BYTES_PER_VARIABLE +
      (LEAST_TRACE_BYTES + 2 * PACED_BLOCK_BYTES) / bytesPerVariable +
      queueBytes / QUEUED_BYTES_PER_VARIABLE +
      (COPIES_OF_A_PACKET * PACED_PACKET_BYTES * 4) / 3 / CHARACTERS_PER_VARIABLE,
  );
}

/** The share of the room that stays free, so that an urgent fix always fits. */
const MARGIN = 0.1;

export function checkSize(name: string, size: number, room: number, unit = "bytes"): void {
  const budget = Math.floor(room * (1 - MARGIN));
  if (size > budget) throw new FramestickError(`the ${name} bundle has ${size} ${unit}, over its budget of ${budget}`);
}

/** Writes dist/firmware/NAME.js for each bundle, and their sizes and CRCs to manifest.json. */
export async function buildFirmware(): Promise<void> {
  mkdirSync("dist/firmware", { recursive: true });
  const manifest: Record<string, { size: number; crc: number }> = {};
  for (const [name, { entry, roomBytes, memory, globals }] of Object.entries(BUNDLES)) {
    const code = await compileForEspruino(entry, globals);
    checkSize(name, code.length, roomBytes);
    if (memory) checkSize(name, variablesNeeded(code.length, memory), memory.variables, "variables");
    writeFileSync(`dist/firmware/${name}.js`, code);
    manifest[name] = { size: code.length, crc: crc32(code) };
  }
  writeFileSync("dist/firmware/manifest.json", JSON.stringify(manifest, undefined, 2));
}
