// Where things are in the Pico's Storage bank, the only flash that Espruino lets JavaScript write.
//
// Storage compacts itself when files are rewritten, and a power cut during that loses everything. So one container
// file is made once, first in the bank, and its pages are erased and written directly:
//
//   page 0        the container's Storage header; never erased
//   pages 1-10    firmware: its length, its CRC-32, its text
//   pages 11-62   data
//   page 63       Storage's other files: `.boot0`

export const PAGE_BYTES = 4096;
export const BANK_ADDRESS = 0x101c0000;
export const BANK_BYTES = 64 * PAGE_BYTES;
export const FILE_HEADER_BYTES = 32;

export const CONTAINER_FILE = "framestick";
/** The container's first bytes: a mark, then the version of this layout. */
export const CONTAINER_MARK = "FSTK";
export const LAYOUT_VERSION = 1;
export const CONTAINER_ADDRESS = BANK_ADDRESS + FILE_HEADER_BYTES;
export const CONTAINER_BYTES = BANK_BYTES - PAGE_BYTES - FILE_HEADER_BYTES;

export const FIRMWARE_ADDRESS = BANK_ADDRESS + PAGE_BYTES;
const FIRMWARE_AREA_BYTES = 10 * PAGE_BYTES;
export const FIRMWARE_HEADER_BYTES = 8;
export const MAX_FIRMWARE_BYTES = FIRMWARE_AREA_BYTES - FIRMWARE_HEADER_BYTES;

export const DATA_ADDRESS = FIRMWARE_ADDRESS + FIRMWARE_AREA_BYTES;
export const DATA_BYTES = CONTAINER_ADDRESS + CONTAINER_BYTES - DATA_ADDRESS;

export const BOOT_FILE = ".boot0";
/** Small enough for the last page to take several versions of it without compaction. */
export const MAX_BOOT_BYTES = 512;

/** Held to ground at power-up, it keeps the board a plain Espruino on USB. */
export const ESCAPE_PIN = 15;
