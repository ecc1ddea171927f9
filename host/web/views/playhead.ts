import { batch, computed, type Signal, signal } from "@preact/signals";
import { clamp } from "../../../core/numbers.ts";

/** From `first` to before `end`. */
export interface Frames {
  first: number;
  end: number;
}

const FEWEST_IN_VIEW = 10;
/** A run of over twice this opens on this many frames, since a spin lasts a second or two. */
const FIRST_VIEW = 600;

/** The current frame, and the frames that the plots show. It outlives a result, so an edit keeps both. */
export class Playhead {
  /** All the frames that there are to show. The views keep it up to date. */
  readonly whole = signal<Frames>({ first: 0, end: 0 });
  /** As the user last set it. Infinity shows every frame, however many there come to be. */
  private readonly zoom = signal<{ first: number; span?: number }>({ first: 0 });
  private latest: Frames = { first: 0, end: 0 };
  private latestZoom = this.zoom.peek();

  /** `frame` may be shared, and set to any frame: the plots turn to it. */
  constructor(readonly frame: Signal<number> = signal(0)) {}

  /** The frame, or the nearest that there is. */
  readonly at = computed(() => clamp(this.frame.value, this.whole.value.first, this.whole.value.end - 1));

  /** The frames in view. They stay put until the current frame leaves them. */
  readonly view = computed((): Frames => {
    const [whole, zoom, at] = [this.whole.value, this.zoom.value, this.at.value];
    const frames = whole.end - whole.first;
    const span = Math.min(zoom.span ?? (frames > 2 * FIRST_VIEW ? FIRST_VIEW : frames), frames);
    const wanted = zoom === this.latestZoom ? this.latest.first : zoom.first;
    const holdsFrame = at >= wanted && at < wanted + span;
    const first = clamp(holdsFrame ? wanted : at - (span >> 1), whole.first, whole.end - span);
    this.latestZoom = zoom;
    if (first !== this.latest.first || first + span !== this.latest.end) this.latest = { first, end: first + span };
    return this.latest;
  });

  fit({ first, end }: Frames): void {
    const known = this.whole.peek();
    if (first !== known.first || end !== known.end) this.whole.value = { first, end };
  }

  seek(frame: number): void {
    const { first, end } = this.whole.peek();
    this.frame.value = clamp(Math.round(frame), first, end - 1);
  }

  /** Shows `factor` times as many frames, round the current one. */
  zoomBy(factor: number): void {
    const { first, end } = this.view.peek();
    const span = Math.min((end - first) * factor, this.whole.peek().end);
    this.show(this.at.peek() - span / 2, span);
  }

  /** Shows `span` frames from `first`, and brings the current frame among them. */
  show(first: number, span: number): void {
    const whole = this.whole.peek();
    const length = Math.max(Math.round(span), FEWEST_IN_VIEW);
    const start = clamp(Math.round(first - (length - span) / 2), whole.first, whole.end - length);
    batch(() => {
      this.zoom.value = { first: start, span: length < whole.end - whole.first ? length : Infinity };
      if (this.at.peek() < start || this.at.peek() >= start + length) this.seek(start + length / 2);
    });
  }
}
