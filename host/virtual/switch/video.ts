import { type Alarm, MICROSECOND, type VirtualClock } from "../clock.ts";

/** Five lines of a 1080p picture. */
const PULSE = 74 * MICROSECOND;

/** The console's frames, and the VSYNC signal that marks them. The frames go on whatever happens to the signal. */
export class Video {
  private edgesToDrop = 0;
  private extraEdgeAfter: number | undefined;
  private nextFrame = 0;
  /** Each moves its frame and all later ones. */
  private readonly jumps: { frame: number; nanos: number }[] = [];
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
    let start = this.firstFrameAt + frame * this.period;
    for (const jump of this.jumps) if (frame >= jump.frame) start += jump.nanos;
    return start;
  }

  firstFrameFrom(nanos: number): number {
    if (nanos === Infinity) return nanos;
    let frame = Math.max(0, Math.floor((nanos - this.firstFrameAt) / this.period) - this.jumps.length);
    while (this.startOf(frame) < nanos) frame++;
    return frame;
  }

  /** Makes the next whole frame that much longer, or shorter. */
  jump(nanos: number): void {
    // More would add or lose a frame, which is the game's lag.
    if (!(Math.abs(nanos) <= this.period / 2)) throw new RangeError("a phase jump is at most half a frame");
    this.jumps.push({ frame: this.firstFrameFrom(this.clock.nanos) + 1, nanos });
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
