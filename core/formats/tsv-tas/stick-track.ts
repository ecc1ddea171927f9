import { STICK_MAX, type StickName } from "../../plan/frames.ts";
import type { FrameBuilder } from "../frame-builder.ts";
import { FrameValues } from "./frame-values.ts";
import type { PolarValue } from "./inputs.ts";
import type { Settings } from "./settings.ts";
import { evaluate, fault } from "./tokens.ts";
import { tsvStick } from "./vocabulary.ts";

/** One stick. `!` needs the radius and angle of each frame as they were written, before rounding. */
export class StickTrack {
  private readonly radii = new FrameValues(Float64Array);
  private readonly angles = new FrameValues(Float64Array);

  constructor(
    private readonly builder: FrameBuilder,
    private readonly stick: StickName,
    private readonly remembers: boolean,
    private readonly settings: Settings,
  ) {}

  /** The radius and angle on a frame, where `@` is `index`. */
  valueOn({ radius, degrees }: PolarValue, frame: number, index: number): [radius: number, degrees: number] {
    const offset = this.settings.stickOffset ?? 0;
    const written = evaluate(degrees, this.angles.get(frame - 1) - offset, index);
    return [evaluate(radius, this.radii.get(frame - 1), index), written + offset];
  }

  /** The radius and angle that a frame was given, with the offset. */
  polarOn(frame: number): [radius: number, degrees: number] {
    return [this.radii.get(frame), this.angles.get(frame)];
  }

  setPolar(radius: number, degrees: number, from: number, to: number): void {
    const [x, y] = tsvStick(radius, degrees);
    if (!(Math.abs(x) <= STICK_MAX && Math.abs(y) <= STICK_MAX))
      fault(
        `a radius of ${radius} takes the stick past ${STICK_MAX} on frame ${from}. No pad can send that: the form is (radius; angle), and 1 is full tilt`,
      );
    this.builder.tilt(this.stick, x, y, from, to);
    this.remember(radius, degrees, from, to);
  }

  setCoordinates(x: number, y: number, from: number, to: number): void {
    this.builder.tilt(this.stick, x, y, from, to);
    const [across, along] = [x / STICK_MAX + 0, y / STICK_MAX + 0];
    this.remember(Math.sqrt(across ** 2 + along ** 2), Math.atan2(along, across) * (180 / Math.PI), from, to);
  }

  /** The step is added again and again, as the compiler does, and only the last frame is exact. */
  interpolate(first: PolarValue, last: PolarValue, from: number, to: number): void {
    let [radius, degrees] = this.valueOn(first, from, NaN);
    const [lastRadius, lastDegrees] = this.valueOn(last, from, NaN);
    const radiusStep = (lastRadius - radius) / (to - from - 1);
    const degreesStep = (lastDegrees - degrees) / (to - from - 1);
    for (let frame = from; frame < to - 1; frame++, radius += radiusStep, degrees += degreesStep)
      this.setPolar(radius, degrees, frame, frame + 1);
    this.setPolar(lastRadius, lastDegrees, to - 1, to);
  }

  private remember(radius: number, degrees: number, from: number, to: number): void {
    if (!this.remembers) return;
    this.radii.fill(radius, from, to);
    this.angles.fill(degrees, from, to);
  }
}
