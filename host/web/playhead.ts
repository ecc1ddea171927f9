const FEWEST_IN_VIEW = 10;
/** A longer run opens on this many frames, since a spin lasts a second or two. */
const FIRST_VIEW = 600;

const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);

/** The frame that the page shows, and the frames that its plots show: from `first` to before `end`. */
export class Playhead {
  frame = 0;
  first = 0;
  end = 0;
  private readonly listeners = { frame: [] as (() => void)[], view: [] as (() => void)[] };

  constructor(
    /** All the frames that there are to show. */
    readonly whole: { first: number; end: number },
    frame: number,
  ) {
    this.seek(frame);
    this.centre(this.frames > 2 * FIRST_VIEW ? FIRST_VIEW : this.frames);
  }

  get frames(): number {
    return this.whole.end - this.whole.first;
  }

  get span(): number {
    return this.end - this.first;
  }

  /** Calls `listener` now, and on each change. */
  follow(what: "frame" | "view", listener: () => void): void {
    this.listeners[what].push(listener);
    listener();
  }

  seek(frame: number): void {
    this.frame = clamp(Math.round(frame), this.whole.first, this.whole.end - 1);
    if (this.frame < this.first || this.frame >= this.end) this.centre(this.span);
    for (const listener of this.listeners.frame) listener();
  }

  /** Shows `span` frames round the current one. */
  centre(span: number): void {
    this.view(this.frame - span / 2, span);
  }

  /** Shows `span` frames from `first`, and brings the current frame among them. */
  view(first: number, span: number): void {
    const length = Math.min(Math.max(Math.round(span), FEWEST_IN_VIEW), this.frames);
    const start = clamp(Math.round(first - (length - span) / 2), this.whole.first, this.whole.end - length);
    if (start === this.first && length === this.span) return;
    this.first = start;
    this.end = start + length;
    for (const listener of this.listeners.view) listener();
    if (this.frame < this.first || this.frame >= this.end) this.seek(start + length / 2);
  }
}
