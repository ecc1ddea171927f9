// The Picos that the benchmark sets side by side, each on the same chip model and the same virtual console.

import { readFileSync } from "node:fs";
import { BOOT_FILE } from "../../core/boards/flash-layout.ts";
import { FlashMemory } from "../../host/virtual/espruino/flash-memory.ts";
import { PICO_ESPRUINO } from "../../host/virtual/espruino/pico-spec.ts";
import { Storage } from "../../host/virtual/espruino/storage.ts";
import { blankPicoImage } from "../../host/virtual/pico/flashed-image.ts";
import { createRig } from "../../host/virtual/rig.ts";
import { RealEspruino, realImagesFromEnvironment } from "../real-espruino/real-espruino.ts";
import { bridgeSwicc } from "./swicc-bridge.ts";

/** No whole number of frames, so that collections meet frame edges at every phase. */
export const COLLECT_EVERY_MS = 197;
/** It toggles at each collection that real Espruino is made to do, so that they can be counted. */
export const COLLECTION_PIN = 22;

const images = realImagesFromEnvironment();
const swiccImage = process.env.FRAMESTICK_SWICC_IMAGE;

export const HAS_REAL_ESPRUINO = Boolean(images);
export const HAS_REAL_SWICC = Boolean(images && swiccImage);

function withFile(flash, name, code) {
  new Storage(new FlashMemory(flash, PICO_ESPRUINO.flash, () => undefined, Math.random)).write(name, Buffer.from(code));
  return flash;
}

/** `code` runs in place of our firmware. */
export function espruinoRig({ real = false, collecting = false, code = undefined, ...options }) {
  const collect = `setInterval(function(){process.memory();D${COLLECTION_PIN}.toggle()},${COLLECT_EVERY_MS})`;
  const interpreter = (circuit, flash) =>
    new RealEspruino(circuit, collecting ? withFile(flash, ".boot1", collect) : flash, images);
  const pico = {
    ...(real ? { interpreter } : collecting && { collectEveryMs: COLLECT_EVERY_MS }),
    ...(code && { flash: withFile(blankPicoImage(), BOOT_FILE, code) }),
  };
  return createRig({ ...options, pico });
}

/** SwiCC's own firmware. It boots as Espruino does, with the same boot ROM and flash cache. */
export function realSwiccRig(options = {}) {
  const interpreter = (circuit, flash) => {
    const processor = new RealEspruino(circuit, flash, { ...images, espruino: readFileSync(swiccImage) });
    bridgeSwicc(circuit.chip);
    return processor;
  };
  return createRig({ ...options, pico: { interpreter, flash: blankPicoImage() } });
}
