import { type Alarm, MICROSECOND, type VirtualClock } from "../clock.ts";

/** Five lines of a 1080p picture. */
const PULSE = 74 * MICROSECOND;

/** The console's frames, and the VSYNC signal that marks them. The frames go on whatever happens to the signal. */
export class Video {
  private edgesToDrop = 0;
  private extraEdgeAfter: number | undefined;
  private nextFrame = 0;
  private readonly rise: Alarm;
  private readonly fall: Alarm;

  /** Times are in the clock's nanoseconds. */
  constructor(
    private readonly clock: VirtualClock,
    private readonly firstFrameAt: number,
    readonly period: number,
    private readonly output: (high: boolean) => void,
  ) {
    this.rise = clock.createAlarm(() => this.beginFrame());
    this.fall = clock.createAlarm(() => output(false));
  }

  startOf(frame: number): number {
    return this.firstFrameAt + frame * this.period;
  }

  firstFrameFrom(nanos: number): number {
    return Math.max(0, Math.ceil((nanos - this.firstFrameAt) / this.period));
  }

  setSignal(on: boolean): void {
    this.rise.cancel();
    if (!on) return;
    this.nextFrame = Math.max(this.nextFrame, this.firstFrameFrom(this.clock.nanos));
    this.rise.scheduleAt(this.startOf(this.nextFrame));
  }

  dropEdges(count: number): void {
    this.edgesToDrop = count;
  }

  addEdge(afterNanos: number): void {
    this.extraEdgeAfter = afterNanos;
  }

  private beginFrame(): void {
    this.rise.scheduleAt(this.startOf(++this.nextFrame));
    if (this.extraEdgeAfter !== undefined) this.clock.after(this.extraEdgeAfter, () => this.pulse());
    this.extraEdgeAfter = undefined;
    if (this.edgesToDrop > 0) this.edgesToDrop--;
    else this.pulse();
  }

  private pulse(): void {
    this.fall.schedule(PULSE);
    this.output(true);
  }
}
