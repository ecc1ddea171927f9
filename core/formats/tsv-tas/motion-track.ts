import type { Gesture } from "../../consoles/switch/gestures.ts";
import type { MotionVector } from "../../consoles/switch/motion.ts";
import type { FrameBuilder } from "../frame-builder.ts";
import { gestureOf, type Hand, STILL_HAND, sampleOfHands, ZERO } from "../hands.ts";
import { FrameValues } from "./frame-values.ts";
import type { LeftOrRight } from "./inputs.ts";

/** The compiler's rotation for one degree of change in attitude between frames. */
const ROTATION_PER_DEGREE = -3 / 200;

type Quantity = "acceleration" | "attitude" | "rotation";

const handColumns = (): Record<Quantity, FrameValues> => ({
  acceleration: new FrameValues(),
  attitude: new FrameValues(),
  rotation: new FrameValues(),
});

/** Both Joy-Con. Cells set their parts separately, so raw samples are only worked out at the end. */
export class MotionTrack {
  /** The columns hold indexes into this. */
  private readonly vectors: MotionVector[] = [ZERO];
  private readonly indexes = new Map<MotionVector, number>([[ZERO, 0]]);
  private readonly hands = [handColumns(), handColumns()];
  private readonly shaken = new FrameValues();
  private readonly rawRows = new FrameValues();

  constructor(private readonly builder: FrameBuilder) {}

  shake(gesture: Gesture, from: number, to: number, row: number): void {
    for (let frame = from; frame < to; frame++) this.builder.shake(gesture, frame, row);
    this.shaken.fill(1, from, to);
    for (const side of [0, 1] as const) {
      const { acceleration, rotation } = side === 0 || gesture.twoHanded ? gesture : STILL_HAND;
      this.fill(side, "acceleration", acceleration, from, to);
      this.fill(side, "rotation", rotation, from, to);
      this.fill(side, "attitude", ZERO, from, to);
    }
  }

  setRaw(side: LeftOrRight, quantity: Quantity, vector: MotionVector, from: number, to: number, row: number): void {
    this.fill(side, quantity, vector, from, to);
    this.rawRows.fill(row, from, to);
  }

  /** Unless the gyro is independent, rotation follows from the attitude, which also springs back after a cell. */
  finish(independentGyro: boolean): void {
    if (!this.rawRows.isUsed) return;
    for (let frame = 0; frame < this.builder.length; frame++) {
      const row = this.rawRows.get(frame) || this.rawRows.get(frame - 1);
      if (!row) continue;
      const shaken = this.shaken.get(frame) === 1;
      const derived = !independentGyro && !shaken && frame > 0;
      const [left, right] = [this.handOn(0, frame, derived), this.handOn(1, frame, derived)];
      if (!(shaken && gestureOf(left, right))) this.builder.move(sampleOfHands(left, right), frame, row);
    }
  }

  private handOn(side: LeftOrRight, frame: number, derived: boolean): Hand {
    const on = (quantity: Quantity, at: number): MotionVector => this.vectors[this.hands[side][quantity].get(at)];
    const turn = (axis: number): number =>
      ROTATION_PER_DEGREE * (on("attitude", frame)[axis] - on("attitude", frame - 1)[axis]);
    return {
      acceleration: on("acceleration", frame),
      rotation: derived ? [turn(0), turn(1), turn(2)] : on("rotation", frame),
    };
  }

  private fill(side: LeftOrRight, quantity: Quantity, vector: MotionVector, from: number, to: number): void {
    const column = this.hands[side][quantity];
    const index = this.indexes.get(vector) ?? this.vectors.push(vector) - 1;
    this.indexes.set(vector, index);
    if (index > 0 || column.isUsed) column.fill(index, from, to);
  }
}
