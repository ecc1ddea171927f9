import type { SourceLocation } from "../../errors.ts";
import type { GameLine } from "../../games/game.ts";
import type { Plan } from "../../games/index.ts";
import type { StickName } from "../../plan/frames.ts";
import type { Claim } from "../../plan/parse-expectation.ts";
import type { IncludedLines, Label, PlanComment } from "../../plan/plan.ts";
import type { PlanWait } from "../../plan/waits.ts";
import type { Words } from "../../plan/words.ts";
import { FrameBuilder } from "../frame-builder.ts";
import { FrameLines } from "../lines.ts";
import type { LineInputs, StickPath, StillStick } from "./inputs.ts";

export interface HeldInputs {
  buttons: number;
  leftStick?: StillStick;
  rightStick?: StillStick;
}

/** Where a line stands. */
export type LinePlace = Pick<Words, "line" | "file" | "lineInFile" | "includeLine">;

/** A plan as far as its lines have been carried out. */
export class Timeline {
  readonly builder = new FrameBuilder();
  readonly frameLines = new FrameLines();
  private included?: { files: Map<string, number>; fileOfFrame: FrameLines; lineOfFrame: FrameLines };
  /** The frame on which the next line starts. */
  now = 0;
  held: HeldInputs = { buttons: 0 };
  readonly gameLines: { line: GameLine<Plan>; frame: number }[] = [];
  /** A claim may name a label that comes later. */
  readonly claims: { claim: Claim; now: number; location: SourceLocation }[] = [];
  readonly labels: Label[] = [];
  readonly waits: PlanWait[] = [];
  readonly comments: PlanComment[] = [];

  /** Plays inputs over those that are held, and moves on. */
  play(inputs: LineInputs, count: number, place: LinePlace): void {
    const { held, now } = this;
    this.overlay(inputs, now, count, place.line);
    this.builder.press(held.buttons, now, now + count);
    this.steer("leftStick", inputs.leftStick ?? held.leftStick, count);
    this.steer("rightStick", inputs.rightStick ?? held.rightStick, count);
    this.mark(place, now, now + count);
    this.now += count;
  }

  /** Frames past the last line's are the tap's own, until a line takes them. */
  tap(inputs: LineInputs, from: number, count: number, place: LinePlace): void {
    const { length } = this.builder;
    if (from + count > length) this.mark(place, length, from + count);
    this.overlay(inputs, from, count, place.line);
  }

  includedLines(): IncludedLines | undefined {
    if (!this.included) return undefined;
    const { files, fileOfFrame, lineOfFrame } = this.included;
    const { length } = this.builder;
    return {
      files: [...files.keys()],
      fileOfFrame: fileOfFrame.finish(length),
      lineOfFrame: lineOfFrame.finish(length),
    };
  }

  private mark({ line, file, lineInFile, includeLine }: LinePlace, from: number, to: number): void {
    this.frameLines.mark(line, from, to);
    if (includeLine === undefined) this.included?.lineOfFrame.mark(0, from, to);
    else {
      this.included ??= { files: new Map(), fileOfFrame: new FrameLines(), lineOfFrame: new FrameLines() };
      const { files, fileOfFrame, lineOfFrame } = this.included;
      if (!files.has(file)) files.set(file, files.size);
      fileOfFrame.mark(files.get(file) as number, from, to);
      lineOfFrame.mark(lineInFile, from, to);
    }
  }

  /** Adds buttons and motion to frames without moving on. */
  private overlay({ buttons, motion }: LineInputs, from: number, count: number, line: number): void {
    const { builder } = this;
    builder.extendTo(from + count);
    builder.press(buttons, from, from + count);
    if (!motion) return;
    for (let frame = from; frame < from + count; frame++)
      if ("gesture" in motion) builder.shake(motion.gesture, frame, line);
      else builder.move(motion.sample, frame, line);
  }

  private steer(stick: StickName, path: StickPath | undefined, count: number): void {
    const { builder, now } = this;
    if (typeof path === "function")
      for (let index = 0; index < count; index++)
        builder.tilt(stick, ...path(index, count), now + index, now + index + 1);
    else if (path && "bytes" in path) builder.tiltBytes(stick, ...path.bytes, now, now + count);
    else if (path && "aim" in path) builder.aim(path.aim, now, now + count);
    else if (path) builder.tilt(stick, path[0], path[1], now, now + count);
  }
}
