import type { NoGamePlan, SwitchPlan } from "../../plan/plan.ts";
import { FrameBuilder } from "../frame-builder.ts";
import { FrameValues } from "./frame-values.ts";
import type { CellInput } from "./inputs.ts";
import { MotionTrack } from "./motion-track.ts";
import type { Settings } from "./settings.ts";
import { StickTrack } from "./stick-track.ts";

/** The frames that an input covers. A negative length fills them from the last to the first. */
export interface Span {
  from: number;
  to: number;
  backward: boolean;
  row: number;
  rowStart: number;
}

/** One player's buttons, sticks and motion. */
export class Tracks {
  readonly builder = new FrameBuilder();
  private readonly motion = new MotionTrack(this.builder);
  readonly sticks: StickTrack[];
  private readonly holds = new FrameValues();
  private readonly releases = new FrameValues();

  constructor(remembersSticks: boolean, settings: Settings) {
    this.sticks = (["leftStick", "rightStick"] as const).map(
      (name) => new StickTrack(this.builder, name, remembersSticks, settings),
    );
  }

  toggle(bit: number, frame: number, held: boolean): void {
    const column = held ? this.holds : this.releases;
    column.set(frame, column.get(frame) | bit);
  }

  apply(effect: CellInput, span: Span): void {
    const { from, to, row } = span;
    if (effect.kind === "button") this.builder.press(effect.bit, from, to);
    if (effect.kind === "gesture") this.motion.shake(effect.gesture, from, to, row);
    if (!("sides" in effect)) return;
    for (const side of effect.sides) {
      if (effect.kind === "polar") this.steer(this.sticks[side], effect, span);
      else if (effect.kind === "coordinates") this.sticks[side].setCoordinates(effect.x, effect.y, from, to);
      else if (effect.kind === "acceleration")
        this.motion.setRaw(side, "acceleration", effect.acceleration, from, to, row);
      else
        for (const part of ["attitude", "rotation"] as const)
          this.motion.setRaw(side, part, effect[part], from, to, row);
    }
  }

  /** A hold lasts until its button is released or pressed again. */
  finish(independentGyro: boolean): NoGamePlan<SwitchPlan> {
    const { buttons } = this.builder.frames;
    for (let frame = 0, held = 0; this.holds.isUsed && frame < this.builder.length; frame++) {
      held = (held | this.holds.get(frame)) & ~(buttons[frame] | this.releases.get(frame));
      buttons[frame] |= held;
    }
    this.motion.finish(independentGyro);
    return this.builder.finish();
  }

  private steer(
    stick: StickTrack,
    effect: CellInput & { kind: "polar" },
    { from, to, backward, rowStart }: Span,
  ): void {
    const { radius, degrees } = effect.from;
    if (effect.to) stick.interpolate(effect.from, effect.to, from, to);
    else if (typeof radius === "number" && typeof degrees === "number")
      stick.setPolar(...stick.valueOn(effect.from, from, 0), from, to);
    else
      for (let step = 0; step < to - from; step++) {
        const frame = backward ? to - 1 - step : from + step;
        stick.setPolar(...stick.valueOn(effect.from, frame, frame - rowStart), frame, frame + 1);
      }
  }
}
