// What the firmware, the build and the host must agree on about the two boards that pace frames in software.

/** In Storage. The boot file runs the firmware if its CRC holds; `reset()` skips it. */
export const PacedFile = { boot: ".bootcde", firmware: "framestick.js", wiring: "framestick.wiring" } as const;

/** Small enough to be opened or sealed in one slice between two frames. */
export const PACED_PACKET_BYTES = 768;
export const PACED_BLOCK_BYTES = 512;
/** A power of two. A board with memory to spare takes more. */
export const LEAST_TRACE_BYTES = 4096;

/** An ESP32's `variables` are what its radios leave. This is the figure in Espruino's changelog; users report more. */
export const Esp32Memory = {
  storageBytes: 896 * 1024,
  variables: 2500,
  bytesPerVariable: 14,
  queueBytes: 2304,
} as const;

export const EspruinoPicoMemory = {
  storageBytes: 48 * 1024,
  variables: 5100,
  bytesPerVariable: 13,
  queueBytes: 3072,
} as const;
