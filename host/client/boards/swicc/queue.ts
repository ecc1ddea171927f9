import { commandLine } from "../../../../core/consoles/switch/pads/swicc-lines.ts";
import { FRAME_US } from "../../../../core/verify/time.ts";
import type { StateWindow } from "../parts.ts";
import type { SwiccLink } from "./link.ts";

export const FRAME_MS = FRAME_US / 1000;
/** How far a console's frame rate and the host's clock may differ from the nominal. */
const RATE_TOLERANCE = 0.02;
/** Left empty, so that the neutral state that ends a run always fits. */
const SPARE_SLOTS = 4;

/** How full the queue was, at some moment between the question and its answer. */
export interface Fill {
  waiting: number;
  askedMs: number;
  answeredMs: number;
  /** How fast it drained since the reading before, against one state a frame. */
  pace: "slow" | "steady" | "fast";
}

/** The board's queue of states. It never reports a fault, so all that the host knows comes from watching it drain. */
export class SwiccQueue {
  private last?: Fill;
  private addedSince = 0;

  constructor(private readonly link: SwiccLink) {}

  /** How many more states are sure to fit. */
  get room(): number {
    return this.link.model.queueCapacity - SPARE_SLOTS - (this.last?.waiting ?? 0) - this.addedSince;
  }

  /** Frames outside `states` are neutral. */
  add(states: StateWindow | undefined, firstFrame: number, count: number): void {
    const { pad, spell, queueCommand } = this.link.model;
    let lines = "";
    for (let frame = firstFrame; frame < firstFrame + count; frame++)
      lines += commandLine(queueCommand, spell(states?.at(frame) ?? pad.neutralState, 0));
    this.link.write(lines);
    this.addedSince += count;
  }

  /** A surprising answer may be a damaged one, and acting on it could overfill the queue, so it is asked for again. */
  async read(): Promise<Fill> {
    let fill = await this.ask();
    if (fill.pace !== "steady" || !this.last) fill = await this.ask();
    this.last = fill;
    this.addedSince = 0;
    return fill;
  }

  private async ask(): Promise<Fill> {
    const { link, last } = this;
    const askedMs = link.clock.nowMs();
    const waiting = link.model.waitingOf(await link.askNumber(link.model.fillCommand));
    const answeredMs = link.clock.nowMs();
    if (!last) return { waiting, askedMs, answeredMs, pace: "steady" };
    const held = last.waiting + this.addedSince;
    const fewest = Math.floor(((askedMs - last.answeredMs) / FRAME_MS) * (1 - RATE_TOLERANCE)) - 1;
    const most = Math.ceil(((answeredMs - last.askedMs) / FRAME_MS) * (1 + RATE_TOLERANCE)) + 1;
    const played = held - waiting;
    const pace = played < Math.min(fewest, held) ? "slow" : played > most ? "fast" : "steady";
    return { waiting, askedMs, answeredMs, pace };
  }
}
