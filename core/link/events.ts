// What a board records while it plays. An event is two little-endian words: the time in microseconds, which wraps,
// and `frame << 8 | kind`. An output event is followed by the report, `Pad.reportBytes` long.

export const EVENT_BYTES = 8;

export const EventKind = {
  vsync: 1,
  edge: 2,
  dropped: 3,
  /** The output as it was read back. The lowest bit of the kind is USB's DATA0 or DATA1. */
  output: 4,
  outputData1: 5,
  missedPoll: 6,
  /** An edge and its output in one, from a board that sees no more than that. */
  emitted: 7,
  /** Where the USB clock put the start of the frame whose edge has just gone out. */
  usbBeat: 8,
  /** Plus the wait's `WaitCode`. Its frame is the wait's first. */
  waitBegan: 0x10,
  /** Plus the `WaitCode` of what ended it. Its frame is the first after the wait. */
  waitEnded: 0x20,
  /** An output report from the console, followed by its first `RUMBLE_REPORT_BYTES`. It has no frame. */
  rumble: 12,
} as const;
