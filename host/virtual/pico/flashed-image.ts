import {
  BOOT_FILE,
  CONTAINER_BYTES,
  CONTAINER_FILE,
  DATA_ADDRESS,
  FIRMWARE_ADDRESS,
} from "../../../core/boards/flash-layout.ts";
import { CONTAINER_START, firmwareArea, picoBootFile } from "../../client/boards/flash-files.ts";
import { readBundle } from "../../node/flash/bundles.ts";
import { FlashMemory } from "../espruino/flash-memory.ts";
import { PICO_ESPRUINO, PICO_FLASH_BYTES } from "../espruino/pico-spec.ts";
import { Storage } from "../espruino/storage.ts";

/** Where the data area starts in an image. */
export const DATA_OFFSET = DATA_ADDRESS - PICO_ESPRUINO.flash.address;

export function blankPicoImage(): Uint8Array {
  return new Uint8Array(PICO_FLASH_BYTES).fill(0xff);
}

/** The flash chip as `flash` leaves a blank one, without the wait. */
export function flashedPicoImage(firmware: Uint8Array = readBundle("pico")): Uint8Array {
  const image = blankPicoImage();
  const flash = new FlashMemory(image, PICO_ESPRUINO.flash, () => undefined, Math.random);
  const storage = new Storage(flash);
  storage.write(CONTAINER_FILE, CONTAINER_START, 0, CONTAINER_BYTES);
  storage.write(BOOT_FILE, picoBootFile(readBundle("pico-boot")));
  flash.write(FIRMWARE_ADDRESS, firmwareArea(firmware));
  return image;
}
