import { BANK_ADDRESS, BANK_BYTES, PAGE_BYTES } from "../../../core/boards/flash-layout.ts";
import { MICROSECOND, MILLISECOND } from "../clock.ts";
import type { EspruinoSpec } from "./spec.ts";

export const PICO_FLASH_BYTES = 2 * 1024 * 1024;

/** The costs are fitted to real Espruino in the chip emulator; the flash times are the W25Q16JV's typical ones. */
export const PICO_ESPRUINO: EspruinoSpec = {
  board: "ESPR_RP2040_PICO",
  version: "2v29.277",
  commit: "c5ff787b1",
  heap: { address: 0x20003224, variables: 12000, bytesPerVariable: 14 },
  flash: {
    address: 0x10000000,
    storageAddress: BANK_ADDRESS,
    storageBytes: BANK_BYTES,
    pageBytes: PAGE_BYTES,
    eraseNanos: 45 * MILLISECOND,
    blockBytes: 256,
    programNanos: 400 * MICROSECOND,
  },
  costs: {
    character: 3100,
    operation: 14 * MICROSECOND,
    scopeEntry: 290,
    call: 280 * MICROSECOND,
    nativeCall: 105 * MICROSECOND,
    methodCall: 380 * MICROSECOND,
    element: 1450,
    arrayElement: 3700,
    searchedCharacter: 7 * MICROSECOND,
    crcByte: 1650,
    decompressedByte: 4 * MICROSECOND,
    dispatch: 900 * MICROSECOND,
    collection: [9 * MILLISECOND, 13 * MILLISECOND],
    startUp: 50 * MILLISECOND,
  },
};
