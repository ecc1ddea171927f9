import { ADVICE } from "../../../../core/advice.ts";
import { WIRING_VERSION, type Wiring } from "../../../../core/boards/wiring.ts";
import type { Pad } from "../../../../core/consoles/pad.ts";
import { BoardError } from "../../../../core/errors.ts";
import { joinParts } from "../../../../core/verify/parts/trace-parts.ts";
import type { Trace } from "../../../../core/verify/trace.ts";
import type { Playback, PlayOptions, States } from "../board.ts";
import type { HostClock } from "../connection.ts";
import { FramestickBoard } from "../framestick/board.ts";
import { convertStates, framesOf, StateWindow } from "../parts.ts";
import { Levels } from "./levels.ts";

/** Setting up each pin, and perhaps a write to Storage. */
const WIRING_MS = 1000;

/** An ESP32 that drives an opened controller, through the wiring that it has stored. */
export class Esp32Board extends FramestickBoard {
  get clock(): HostClock {
    return this.link.clock;
  }

  /** `chip` is Espruino's name for the board. This also ends any trial. */
  async readWiring(): Promise<{ chip: string; wiring?: Wiring }> {
    const { chip, wiring } = await this.link.request("wiring", {}, { busyMs: WIRING_MS });
    if (wiring && wiring.version > WIRING_VERSION)
      throw new BoardError("a newer Framestick stored this board's wiring; update Framestick");
    return { chip, wiring };
  }

  /** Holds the sticks at that wiring's centres, for `TRIAL_MS` or until the next call. */
  async tryWiring(wiring: Wiring): Promise<void> {
    await this.link.request("wire", { wiring, keep: false }, { busyMs: WIRING_MS });
  }

  async saveWiring(wiring: Wiring): Promise<void> {
    await this.link.request("wire", { wiring, keep: true }, { busyMs: WIRING_MS });
    if (JSON.stringify((await this.readWiring()).wiring) !== JSON.stringify(wiring))
      throw new BoardError("the board's Storage does not hold the wiring that was written to it");
  }

  override async play(pad: Pad, states: States, options: PlayOptions = {}): Promise<Playback> {
    this.assertPad(pad);
    const { wiring } = await this.readWiring();
    if (!wiring) throw new BoardError(`this ESP32 has no pin map or stick calibration yet; ${ADVICE.storeWiring}`);
    const levels = new Levels(wiring);
    const due = new StateWindow(pad.stateBytes);
    const converted = convertStates(states, pad.stateBytes, options, (part, firstFrame, isTrial) => {
      if (!isTrial) due.add(part);
      return levels.ofStates(part, firstFrame);
    });
    const parts: Trace[] = [];
    const onTrace = (part: Trace): void | Promise<void> => {
      levels.toReports(part.outputs, due);
      due.dropBefore(part.outputs.frame.at(-1) ?? 0);
      return options.onTrace ? options.onTrace(part) : void parts.push(part);
    };
    const frames = framesOf(states, pad.stateBytes, options);
    const { trace, upload } = await super.play(pad, converted, { ...options, frames, onTrace });
    return { trace: joinParts([trace, ...parts]), upload };
  }
}
