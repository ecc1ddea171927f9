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

// TIM2 of the Espruino Pico's STM32F401 (RM0368), a 32-bit counter that Espruino leaves alone unless a pin of its asks for PWM.

export const RCC_APB1ENR = 0x40023840;
export const RCC_TIM2EN = 1;

export const Tim2 = { CR1: 0x40000000, EGR: 0x40000014, CNT: 0x40000024, PSC: 0x40000028, ARR: 0x4000002c } as const;

/** Twice APB1's 42 MHz, from the 8 MHz crystal. */
export const TIM2_CLOCK_MHZ = 84;
