/** In a layout, `LAYOUT_STATE + k` stands for byte k of the frame's state. Lower entries are constants. */
export const LAYOUT_STATE = 256;
/** In a layout, a byte that counts up every 4 ms. */
export const LAYOUT_TIMER = 287;

/** All that the firmware needs to be one kind of USB pad. Its IN endpoint is always 1. */
export interface UsbPadDescription {
  /** By GET_DESCRIPTOR's wValue: the type in the high byte, the index in the low one. */
  descriptors: Record<number, number[]>;
  outEndpoint: number;
  neutralState: number[];
  /** The input report, one entry per byte. */
  layout: number[];
}
