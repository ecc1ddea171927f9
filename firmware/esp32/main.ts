import { Esp32Memory, PACED_BLOCK_BYTES, PACED_PACKET_BYTES, PacedFile } from "../../core/boards/paced-boards.ts";
import { TRIAL_MS, WIRING_VERSION, type Wiring } from "../../core/boards/wiring.ts";
import { type Hello, PROTOCOL_VERSION } from "../../core/link/messages.ts";
import { followVsync, seeVsync } from "../paced/pacer.ts";
import { serve } from "../paced/serve.ts";
import { PLAYER_TICK_MS } from "../player.ts";
import { drivePins, pinSink } from "./pins.ts";

const hello: Hello = {
  protocol: PROTOCOL_VERSION,
  board: "esp32",
  espruino: process.version,
  pads: ["analog"],
  baudRates: [],
  packetBytes: PACED_PACKET_BYTES,
  blockBytes: PACED_BLOCK_BYTES,
  hasStorage: false,
};

let trialMsLeft = 0;
/** The first wiring of a trial, whose centres are the best that a board with no stored one knows. */
let trialStart: Wiring | undefined;

function storedWiring(): Wiring | undefined {
  try {
    return JSON.parse(require("Storage").read(PacedFile.wiring) as string);
  } catch {
    // There is none, or the power failed while it was written.
    return undefined;
  }
}

/** Until it has a wiring, the board drives no pin. */
function useStoredWiring(): void {
  const wiring = storedWiring();
  if (trialStart) drivePins(trialStart);
  trialStart = undefined;
  trialMsLeft = 0;
  clearWatch();
  if (!wiring || wiring.version !== WIRING_VERSION) return;
  drivePins(wiring);
  if (wiring.vsync !== undefined) setWatch(seeVsync, wiring.vsync, { repeat: true, edge: "rising" });
}

useStoredWiring();
serve({
  hello,
  sink: pinSink,
  port: Serial1,
  pieceMs: 9,
  // Espruino's UART task waits for this many, or else for 100 ms of quiet.
  batchBytes: 256,
  queueBytes: Esp32Memory.queueBytes,
  commands: (player) => ({
    hello: () => Object.assign({}, hello),
    wiring: () => {
      if (trialMsLeft) useStoredWiring();
      return { chip: process.env.BOARD, wiring: storedWiring() };
    },
    wire: (request) => {
      player.prepare(0);
      drivePins(request.wiring);
      trialStart = trialStart || request.wiring;
      trialMsLeft = TRIAL_MS;
      if (request.keep) {
        trialStart = undefined;
        require("Storage").write(PacedFile.wiring, JSON.stringify(request.wiring));
        useStoredWiring();
      }
      return {};
    },
  }),
  tick(): void {
    followVsync();
    if (trialMsLeft > PLAYER_TICK_MS) trialMsLeft -= PLAYER_TICK_MS;
    else if (trialMsLeft) useStoredWiring();
  },
});
