import type { StickName } from "./frames.ts";

export const STICK_BYTE_CENTRE = 128;

/** Where each stick's pair lies among a frame's four `stickBytes`. */
export const STICK_BYTE_OFFSETS: Record<StickName, number> = { leftStick: 0, rightStick: 2 };
