import { ESCAPE_PIN } from "./flash-layout.ts";

/** GP numbers. The serial port and VSYNC are where a SwiCC has them, so its wiring serves as it is. */
export const PicoPin = {
  tx: 0,
  rx: 1,
  joybus: 2,
  wait: 12,
  marker: 13,
  vsync: 14,
  button: ESCAPE_PIN,
  led: 25,
} as const;
