// Espruino's RP2 port moves output on to USB only while it is writing (jshUSARTKick in targets/rp2xxx/jshardware.c).
// What does not fit in TinyUSB's 256 bytes waits for the next write, and 256 more block the interpreter for good.
// No pace is slow enough for every host, so a long reply goes in pieces, and the host asks for each.

/** Leaves room for a line's end, a mark and a prompt. */
export const USB_PIECE_CHARS = 224;
/** Ends a line that is not the last piece of its packet. No packet ends so. */
export const PIECE_FOLLOWS = "\\";
/** The host's request for the next piece; a comment to Espruino's prompt. */
export const NEXT_PIECE = "//next\n";
