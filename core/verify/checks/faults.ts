import { Findings } from "../findings.ts";
import { IDLE_FRAME, type TraceFault, type TraceFaultKind } from "../trace.ts";

export const FAULT_TEXT: Record<TraceFaultKind, string> = {
  dropped: "it never went out, because the console had not yet collected the frame before",
  underrun: "frames did not reach the board in time, so it went neutral",
  "missed-poll": "the console's poll was garbled or went unanswered, so the game did not get this input",
  "console-off": "the console was switched off, or its cable was pulled",
  "console-silent": "the console has power, but does not poll the pad: the game has crashed, or never started",
  "console-restarted": "the game started again, as it does after Reset",
  "vsync-lost": "the VSYNC signal was lost",
  "vsync-extra": "an extra VSYNC pulse came, as from noise on the wire",
  "usb-clock-lost": "the console's USB clock stopped or jumped, so the board lost count of its frames",
  "bus-reset": "the console reset the pad's USB connection",
  suspended: "the console went to sleep, or the pad's cable was pulled",
  stopped: "the run was stopped",
  "wait-limit": "a wait reached its limit, so the run ended with the pad neutral",
  "link-lost": "the computer stopped answering, so the board went neutral",
  "board-lost": "the board restarted or stopped answering, so what it played from here on is unknown",
  "trace-full": "the board had no more room for the trace",
};

/** A board finds its lock during the lead-in, so these say nothing about the plan when they come before frame 0. */
const SETTLING: readonly TraceFaultKind[] = ["dropped", "vsync-lost", "vsync-extra"];

/** Neutral reports that follow these went to another game, or to the noise of power-up, and close no plan. */
const GAME_GONE: readonly TraceFaultKind[] = ["console-restarted", "console-off", "console-silent"];

/** Reports what the board itself noticed, up to the moment at which the console took the closing neutral report. */
export class FaultCheck {
  readonly findings = new Findings();
  /** The trace has no record from here on: it ran out of room, or lost its board. */
  recorded = Infinity;
  hasLostBoard = false;
  /** Those that name no frame of the plan, and are placed by their time. */
  private unplaced: TraceFault[] = [];

  add(faults: readonly TraceFault[], frames: number): void {
    for (const fault of faults) {
      const { kind, frame } = fault;
      this.hasLostBoard ||= kind === "board-lost";
      if (kind === "trace-full" || kind === "board-lost") this.recorded = Math.min(this.recorded, Math.max(0, frame));
      if (frame === IDLE_FRAME || frame >= frames) this.unplaced.push(fault);
      else this.report(fault, frame);
    }
  }

  /**
   * Places faults among the edges from frame `first` on. `releasedUs` comes with the last edges, which end with that of
   * the neutral frame that closes the plan.
   */
  place(edgeUs: Float64Array, first: number, releasedUs?: number): void {
    const last = first + edgeUs.length - 1;
    const isLeftForLater = ({ kind, frame, timeUs }: TraceFault): boolean =>
      releasedUs === undefined &&
      (frame !== IDLE_FRAME || GAME_GONE.includes(kind) || timeUs >= edgeUs[edgeUs.length - 1]);
    const spoiledFrame = ({ kind, frame, timeUs }: TraceFault): number | undefined => {
      if (frame !== IDLE_FRAME && frame < last) return frame;
      if (GAME_GONE.includes(kind)) return last;
      // Where the trace ran out of room, waits and loops may have taken the run further than is known.
      if (frame > last && this.recorded <= last) return frame;
      if (frame > last || timeUs > (releasedUs ?? Infinity)) return undefined;
      if (frame === last) return last;
      const next = first + edgeUs.findLastIndex((time) => time <= timeUs) + 1;
      return next === 0 && !Number.isNaN(edgeUs[0]) && SETTLING.includes(kind) ? undefined : Math.min(next, last);
    };
    for (const fault of this.unplaced) if (!isLeftForLater(fault)) this.report(fault, spoiledFrame(fault));
    this.unplaced = this.unplaced.filter(isLeftForLater);
  }

  private report({ kind }: TraceFault, frame: number | undefined): void {
    if (kind !== "trace-full" && frame !== undefined) this.findings.problem(kind, frame, () => FAULT_TEXT[kind]);
  }
}
