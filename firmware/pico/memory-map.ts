// The one block of RAM that JavaScript, the interrupt handler and DMA share. Offsets are from its start.

export const HANDLER_BYTES = 0x800;
export const STATE = HANDLER_BYTES;

/** One instruction reaches the fields below this. To load or store any other is slower, and changes the flags. */
export const NEAR_FIELD_BYTES = 0x80;
const FIELD_BYTES = 0x100;

/** Words after `STATE`. Each is written by JavaScript or by the handler, never by both while a run is on. */
export const Field = {
  /** The next frame; negative during the lead-in. This and the next five are read and set together. */
  frame: 0x00,
  traceWritten: 0x04,
  /** Cleared by the handler when the trace ring is full. */
  tracing: 0x08,
  spansRead: 0x0c,
  /** Frames left of the current span. */
  repeats: 0x10,
  /** An `Ending`. The plan plays while it is 0. Either side may set it; the first reason stays. */
  ending: 0x14,
  spansWritten: 0x18,
  /** The handler may begin an event while `traceWritten` has not passed this. */
  traceLimit: 0x1c,
  stateBytes: 0x20,
  tracedReportBytes: 0x24,
  /** DMA copies the timer here at each event of the PIO program. */
  stamp: 0x28,
  lastVsync: 0x2c,
  /** VSYNC edges in a row that came one frame apart. */
  steadyVsyncs: 0x30,
  delay: 0x34,
  /** A `Lock`. */
  lock: 0x38,
  /** Where DMA discards what the PIO program pushed. */
  pioWord: 0x3c,
  nextEdge: 0x40,
  /** Counts 2, 1, 0: every third frame is a microsecond shorter. */
  third: 0x44,
  /** The address of the report's layout, or 0 to send nothing. */
  layout: 0x48,
  /** A layout to use once in its place. */
  replyLayout: 0x4c,
  /** The IN buffer's next control word, without AVAILABLE. */
  bufferControl: 0x50,
  armed: 0x54,
  armedFrame: 0x58,
  /** Given to the controller when endpoint 0 has sent its status packet. */
  usbAddress: 0x5c,
  /** Counts everything on USB that JavaScript must look at. The next two are read with it. */
  usbEvents: 0x60,
  busResets: 0x64,
  /** The value of `usbEvents` at the latest request, or 0 once a bus reset has withdrawn it. */
  setup: 0x68,
  /** N64: when a message came that may have been a poll. */
  suspectAt: 0x6c,
  /** Reports that the console has taken. */
  collections: 0x70,
  /** N64: when the game last polled, or the power came. Noise never moves it. The next is set with it. */
  quietSince: 0x74,
  /** N64: a `Gate`. JavaScript opens it, or lets the handler do so. */
  gate: 0x78,
  /** N64: the last reply to a poll, as it was on the wire. */
  wireReply: 0x7c,
  /** The frame number of the last start-of-frame packet that was counted. */
  sofNumber: 0x80,
  /** Its place among the 50 that make three frames. */
  sofInCycle: 0x84,
  /** 0 unless the USB clock paces the edges. It then raises this to `USB_LOCK_FRAMES`, and each edge takes one off. */
  usbLock: 0x88,
  /** Pass-through: the address of the UART's ring. The next three are set with it. */
  liveRing: 0xd0,
  /** How far the handler has read that ring. */
  liveRead: 0xd4,
  /** Where the last request in it ended, or 0 while JavaScript must find that itself. */
  lineEnd: 0xd8,
  /** Frames until pass-through ends for want of a state, or 0 while it is off. */
  liveFrames: 0xdc,
  /** The `WaitCode` of the wait that is on, or 0. The next is set with it. */
  waitCode: 0xe0,
  /** Frames that waits have added to the run. */
  waited: 0xe4,
  /** Frames left until this wait's limit. */
  waitLeft: 0xe8,
  /** The `WaitCode` of the key or the button that ends this wait. The handler clears it before the wait shows. */
  resumedBy: 0xec,
  /** Whether rumble has begun, after silence, since the plan last moved on. */
  rumbled: 0xf0,
  /** The OUT buffer's DATA toggle as it is armed. The next two are set with it. */
  outToggle: 0xf4,
  /** The control word of the packet in `REQUEST`, until JavaScript has read that; else 0. */
  request: 0xf8,
  /** The address of the OUT buffer's control word, or 0 while the endpoint is not the handler's. */
  outControl: 0xfc,
} as const;

/** Where `field` lies among the words that one `peek32` reads from `first` on. */
export function wordIndex(first: number, field: number): number {
  return (field - first) >> 2;
}

/** The counters from `Field.frame` on, before the first frame. */
export const Initial = {
  frame: 0,
  traceWritten: 0,
  spansRead: 0,
  repeats: 0,
  spansWritten: 0,
  lineEnd: 0,
  liveFrames: 0,
  waitCode: 0,
  waited: 0,
} as const;
export const Tracing = { off: 0, on: 1 } as const;
/** In `Field.layout` and `Field.replyLayout`. */
export const NO_LAYOUT = 0;
/** `Field.armed` and `Field.armedFrame` while no report waits for the console. */
export const Unarmed = { armed: 0, armedFrame: -1 } as const;

/** Polls take samples only through an open gate. `doubtsBoot`: noise may have hidden the boot query. */
export const Gate = { shut: 0, awaitsBoot: 1, open: 2, doubtsBoot: 3 } as const;

/** VSYNC raises a lock to `edgeSet`, and each frame edge takes it a step down. */
export const Lock = { free: 0, waiting: 1, edgeSet: 2 } as const;

/** The board's own clock bridges this many frames with no start-of-frame packet, less one. */
export const USB_LOCK_FRAMES = 6;

/** A pad state, and in its last byte the Pro Controller's timer. */
export const STATE_BUFFER_BYTES = 32;
export const CURRENT_STATE = STATE + FIELD_BYTES;
export const NEUTRAL_STATE = CURRENT_STATE + STATE_BUFFER_BYTES;

const LAYOUT_BYTES = 128;
export const LAYOUT = NEUTRAL_STATE + STATE_BUFFER_BYTES;
export const REPLY_LAYOUT = LAYOUT + LAYOUT_BYTES;

/** The start of an output report that JavaScript must answer. No request needs more of it. */
export const REQUEST = REPLY_LAYOUT + LAYOUT_BYTES;
export const REQUEST_BYTES = 16;
/** A word for each band of each motor. */
export const RUMBLE_LEVELS = REQUEST + REQUEST_BYTES;
export const RUMBLE_TABLES = RUMBLE_LEVELS + 16;
export const RUMBLE_TABLES_BYTES = 496;

export const SEND_BUFFER = RUMBLE_TABLES + RUMBLE_TABLES_BYTES;
const SEND_BUFFER_BYTES = 2048;

/** Unpacked spans: at least three seconds of them, however busy the plan. */
export const SPAN_RING = SEND_BUFFER + SEND_BUFFER_BYTES;
export const SPAN_RING_BITS = 13;
export const SPAN_RING_BYTES = 1 << SPAN_RING_BITS;

export const TRACE_RING = SPAN_RING + SPAN_RING_BYTES;
export const TRACE_RING_BITS = 16;
export const TRACE_RING_BYTES = 1 << TRACE_RING_BITS;
export const LARGEST_EVENT_BYTES = 72;

export const LINK_CODE = TRACE_RING + TRACE_RING_BYTES;
export const LINK_CODE_BYTES = 288;
export const LINK_TABLES_BYTES = 188;

/** The longest request: a flash page in base64, and its fields. */
export const LINE_BYTES = 5632;

/** DMA needs this ring aligned to its size. Wherever that puts it, a line's buffer fits before or after it. */
export const RECEIVE_AREA = LINK_CODE + LINK_CODE_BYTES + LINK_TABLES_BYTES;
export const RECEIVE_RING_BITS = 13;
export const RECEIVE_RING_BYTES = 1 << RECEIVE_RING_BITS;

export const ARENA_BYTES = RECEIVE_AREA + RECEIVE_RING_BYTES + 2 * LINE_BYTES;

/**
 * The handler wakes this long before an edge, prepares the report, and then watches the timer. Espruino masks interrupts
 * while it frees a flat string (`jsvFreePtr`), which took up to 216 µs in the chip emulator.
 */
export const WAKE_EARLY_US = 400;
