import { MAX_FRAMES } from "../../plan/plan.ts";
import { MAX_INPUT_FRAMES, MOTION_WORK, TOO_DENSE, TOO_LONG } from "../limits.ts";
import type { Action, Cell, Length, SequencePart } from "./cell.ts";
import type { Input } from "./inputs.ts";
import type { Settings } from "./settings.ts";
import { fault } from "./tokens.ts";
import type { Tracks } from "./tracks.ts";

export interface Row {
  number: number;
  start: number;
  length: number | "*";
}

/** About as many tokens of arithmetic as cost what writing one frame does. */
const TOKENS_PER_WORK = 2;

export function checkFrame(frame: number): number {
  if (frame < 0) fault("a negative length cannot reach back before frame 0");
  return frame > MAX_FRAMES ? fault(TOO_LONG) : frame;
}

/** Works out which frames each input of a cell covers. */
export class Scheduler {
  private work = 0;
  private tokenCount = 0;
  private row: Row = { number: 0, start: 0, length: 0 };

  constructor(
    private readonly tracks: Pick<Tracks, "toggle" | "apply"> & { builder: { extendTo(length: number): void } },
    private readonly settings: Settings,
    private readonly player: number,
  ) {}

  play({ action, tokenCount }: Cell, row: Row): void {
    this.row = row;
    this.tokenCount = tokenCount;
    this.schedule(action, row.start, row.length);
  }

  spend(work: number): void {
    this.work += work;
    if (this.work > MAX_INPUT_FRAMES) fault(TOO_DENSE);
  }

  private schedule(action: Action, start: number, given: Length): void {
    const length = action.length ?? given;
    if (action.kind === "input") this.place(action.input, start, length);
    else if (action.kind === "&") for (const part of action.parts) this.schedule(part, start, length);
    else if (action.kind === "|") this.sequence(action.steps, start);
    else this.loop(action.steps, start, length);
  }

  private sequence(steps: SequencePart[], start: number): void {
    const { row } = this;
    let at = start;
    for (const { action, length } of steps) {
      if (length === "*") fault("a step of a sequence cannot be held with [*]");
      if (length === "?" && row.length === "*") fault("a * row has no rest for [?] to take");
      const frames = length === "?" ? Math.max(0, row.start + Number(row.length) - at) : length;
      this.schedule(action, at, frames);
      at += frames;
    }
  }

  private loop(steps: SequencePart[], start: number, length: Length): void {
    if (length === 0) return;
    const forward = (frames: Length): number =>
      typeof frames === "number" && frames >= 0 ? frames : fault(`a loop or its step cannot have the length ${frames}`);
    const end = checkFrame(start + forward(length));
    const lengths = steps.map((step) => forward(step.length));
    if (lengths.every((frames) => frames === 0)) fault("this loop never ends, since none of its steps takes time");
    for (let at = start, step = 0; at < end; at += lengths[step], step = (step + 1) % steps.length)
      this.schedule(steps[step].action, at, Math.min(lengths[step], end - at));
  }

  private place({ effect, player }: Input, start: number, length: Length): void {
    const { tracks, row, settings } = this;
    if (player === 2 && !settings.twoPlayers) fault('an input for player 2 needs a row "$is2p = true" above it');
    if (length === "?") fault("[?] only works in a sequence, such as a|[?]b");
    if (effect.kind === "polar" && effect.to && !(Number(length) >= 2)) fault('"->" needs two frames or more');
    this.spend(1);
    if (length === "*" || length === 0) {
      if (length === "*" && effect.kind !== "button" && effect.kind !== "pause")
        fault("only a button can be held with *");
      tracks.builder.extendTo(checkFrame(start + 1));
      if (effect.kind === "button" && player === this.player) tracks.toggle(effect.bit, start, length === "*");
      return;
    }

    let from = checkFrame(Math.min(start, start + length));
    let to = checkFrame(Math.max(start, start + length));
    const shift = effect.kind === "gesture" ? settings.motionOffset : 0;
    const moves = effect.kind === "gesture" || effect.kind === "acceleration" || effect.kind === "gyro";
    const computes =
      effect.kind === "polar" && [effect.from.radius, effect.from.degrees].some((part) => typeof part !== "number");
    this.spend((to - from) * (moves ? MOTION_WORK : computes ? this.tokenCount / TOKENS_PER_WORK : 1));
    tracks.builder.extendTo(checkFrame(to + Math.max(0, shift)));
    from = Math.max(0, from + shift);
    to += shift;
    if (player === this.player)
      tracks.apply(effect, { from, to, backward: length < 0, row: row.number, rowStart: row.start });
  }
}
