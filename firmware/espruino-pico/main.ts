import {
  EspruinoPicoMemory,
  PACED_BLOCK_BYTES,
  PACED_PACKET_BYTES,
  RCC_APB1ENR,
  RCC_TIM2EN,
  TIM2_CLOCK_MHZ,
  Tim2,
} from "../../core/boards/paced-boards.ts";
import { type Hello, PROTOCOL_VERSION } from "../../core/link/messages.ts";
import type { Sink } from "../paced/pacer.ts";
import { serve } from "../paced/serve.ts";
import { PC_GAMEPAD_NEUTRAL_REPORT, PC_GAMEPAD_REPORT_ID } from "./gamepad.static.ts";

/** One refusal may only mean that the last report was sent a moment ago. */
const REFUSALS_OF_UNREAD = 3;
const UNREAD =
  "nothing on this computer reads its gamepad; start the emulator or game first, or plug the board in again if no gamepad is listed";

const report = new Int32Array(2);
const reportBytes = new Uint8Array(report.buffer);
let refusals = 0;

const hello: Hello = {
  protocol: PROTOCOL_VERSION,
  board: "espruino-pico",
  espruino: process.version,
  pads: ["pc-gamepad"],
  baudRates: [],
  packetBytes: PACED_PACKET_BYTES,
  blockBytes: PACED_BLOCK_BYTES,
  hasStorage: false,
};

/** `getTime` follows the real-time clock, which on a board with no 32 kHz crystal is an RC oscillator. */
function startMicrosecondCounter(): void {
  poke32(RCC_APB1ENR, peek32(RCC_APB1ENR) | RCC_TIM2EN);
  poke32(Tim2.PSC, TIM2_CLOCK_MHZ - 1);
  poke32(Tim2.ARR, -1);
  // The prescaler takes effect only at an update event.
  poke32(Tim2.EGR, 1);
  poke32(Tim2.CR1, 1);
}

const sink: Sink = {
  status: () => ({ pad: "pc-gamepad", console: "ready", connectionId: 0 }),
  neutral: new Int32Array(PC_GAMEPAD_NEUTRAL_REPORT.buffer),
  report,
  nowUs: () => peek32(Tim2.CNT) | 0,
  put(first, second, dueUs): number | undefined {
    report[0] = (first & ~255) | PC_GAMEPAD_REPORT_ID;
    report[1] = second;
    while (((peek32(Tim2.CNT) - dueUs) | 0) < 0);
    // It is refused until the computer has collected the one before.
    return E.sendUSBHID(reportBytes) ? peek32(Tim2.CNT) | 0 : undefined;
  },
};

startMicrosecondCounter();
serve({
  hello,
  sink,
  port: USB,
  pieceMs: 1,
  batchBytes: 1,
  queueBytes: EspruinoPicoMemory.queueBytes,
  commands: () => ({
    hello: () => Object.assign({ unfit: refusals < REFUSALS_OF_UNREAD ? undefined : UNREAD }, hello),
  }),
  tick(player): void {
    // A report waits for as long as nothing reads, so a neutral one must always follow it.
    if (!player.playing) refusals = E.sendUSBHID(PC_GAMEPAD_NEUTRAL_REPORT) ? 0 : refusals + 1;
  },
});
