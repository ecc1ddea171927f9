// A cell of the script that is being edited: what it gives, on which frames, and how it can outlive the edit.

import { SHAKE_KEYS } from "../../../consoles/switch/gestures.ts";
import { MAX_LINE_LENGTH } from "../../limits.ts";
import type { Action } from "../cell.ts";
import { type Input, PLAIN_STICK } from "../inputs.ts";
import type { Definitions } from "../read.ts";
import { type Row, Scheduler } from "../scheduler.ts";
import { BOTH_STICKS, BUTTONS, type Changes, MOTION, STICKS } from "./changes.ts";

const OWN_LENGTH = /^\[[^\]]*\]\s*|\s*\[[^\]]*\]$/;
/** Outside brackets, which may be nested twice. */
const LOOP_STEP = /(?:^|\/)((?:[^/()]|\((?:[^()]|\([^()]*\))*\))*)/g;

function inputsOf(action: Action): Input[] {
  if (action.kind === "input") return [action.input];
  return action.kind === "&" ? action.parts.flatMap(inputsOf) : action.steps.flatMap((step) => inputsOf(step.action));
}

/** Whether it does the same on each frame, however many there are. Its own length is not looked at. */
function isSteady(action: Action): boolean {
  if (action.kind === "input") return !("to" in action.input.effect && action.input.effect.to);
  return action.kind === "&" && action.parts.every((part) => part.length === undefined && isSteady(part));
}

function partsOf({ effect }: Input, keysShake: boolean): number {
  if (effect.kind === "button") return keysShake && effect.bit & SHAKE_KEYS ? MOTION : effect.bit;
  if (effect.kind === "polar" || effect.kind === "coordinates")
    return effect.sides.reduce<number>((parts, side) => parts | STICKS[side], 0);
  return effect.kind === "pause" ? 0 : MOTION;
}

const countOf = (sign: string, text: string): number => text.split(sign).length;

export class OldCell {
  /** For each player. */
  readonly parts = [0, 0];
  /** Of a cell that can be copied to each piece of its row: the steps of its loop, or else the cell alone. */
  readonly steps?: string[];
  /** Whether a stick builds on the frame before it, through `!`. */
  readonly usesLast: boolean;
  /** The old frames that it may have an effect on. */
  from: number;
  to: number;
  private readonly action: Action;
  private readonly expanded: string;
  private readonly isDelayed: boolean;
  private holds = false;

  constructor(
    readonly text: string,
    private readonly row: Row,
    definitions: Definitions,
    keysShake: boolean,
  ) {
    const { settings, variables } = definitions;
    this.expanded = variables.expand(text, row.length);
    // A plain stick's numbers do not matter here, and reading them takes time.
    const cell = definitions.parsed(
      PLAIN_STICK.test(this.expanded) ? (this.expanded[0] === "l" ? "ls(0)" : "rs(0)") : this.expanded,
    );
    this.action = cell.action;
    this.usesLast = this.expanded.includes("!");
    const inputs = inputsOf(cell.action);
    for (const input of inputs) this.parts[input.player - 1] |= partsOf(input, keysShake);
    this.isDelayed = settings.motionOffset !== 0 && inputs.some(({ effect }) => effect.kind === "gesture");
    this.steps = this.copiedSteps();
    this.from = row.start;
    this.to = row.start + (this.steps ? Number(row.length) : 0);
    if (this.steps) return;

    const tracks = {
      builder: {
        extendTo: (to: number): void => {
          this.to = Math.max(this.to, to);
        },
      },
      apply: (_: unknown, { from }: { from: number }): void => {
        this.from = Math.min(this.from, from);
      },
      toggle: (_bit: number, _frame: number, held: boolean): void => {
        this.holds ||= held;
      },
    };
    for (const player of [1, 2]) new Scheduler(tracks, settings, player).play(cell, row);
    // A release presses nothing.
    if (!this.holds && (cell.action.length ?? row.length) === 0 && isSteady(cell.action)) this.parts = [0, 0];
  }

  /** The copy for `count` frames, from the row's frame `index` on. */
  copy(index: number, count: number): string {
    const steps = this.steps as string[];
    const phase = index % steps.length;
    const turned = phase === 0 ? this.text : [...steps.slice(phase), ...steps.slice(0, phase)].join("/");
    const text = count === 1 ? steps[phase].trim() : turned;
    return index > 0 ? text.replaceAll("@", `(@ + ${index})`) : text;
  }

  /** The cell with its row's length made its own, for a row that is split. */
  withOwnLength(): string {
    const { action, text, row } = this;
    if (action.length !== undefined || action.kind === "|") return text;
    return /[[/|]/.test(this.expanded) ? `[${row.length}](${text})` : `[${row.length}]${text}`;
  }

  /**
   * Of a cell that cannot be copied. Returns its text after the edit, which is empty if it must go, and marks the
   * frames that then need writing. `oldButtons` is each player's, and tells how long a hold lasts.
   */
  settle(changes: Changes, oldButtons: readonly Uint32Array[]): string {
    const { row, parts } = this;
    const { players } = changes;
    let { to: oldTo } = this;
    while (this.holds && oldButtons.some((buttons, player) => buttons[oldTo] & parts[player])) oldTo++;
    // The press that ends a hold matters to it too.
    const oldEnd = oldTo + Number(this.holds);
    const [from, to] = [changes.startOf(this.from), Math.min(changes.length, changes.endOf(oldEnd))];
    const rowEnd = changes.endOf(row.start + (Number(row.length) || 0));
    const rowIsTouched = changes.touchesAny(changes.startOf(row.start), rowEnd);
    const input = this.timedInput();

    // Later rows can overwrite a stick, so a cell whose row has no other reason to change can stay.
    const overwritable = this.from < row.start || (input && rowIsTouched) ? 0 : BOTH_STICKS;
    const fixed = parts.map((each) => each & ~overwritable);
    let [stays, isUsed] = [!changes.cuts(this.from, oldEnd, row.start), from >= to];
    stays &&= !this.expanded.includes("?") || (!rowIsTouched && rowEnd - changes.startOf(row.start) === row.length);
    for (let frame = from; frame < to && stays; frame++) {
      stays = !changes.changesAny(fixed, frame);
      isUsed ||= players.some(({ changed }, player) => parts[player] & ~changed[frame]) || !parts.some(Boolean);
    }
    if (stays && isUsed) {
      for (const [player, { overwritten, changed }] of players.entries())
        for (let frame = from; frame < to; frame++) overwritten[frame] |= changed[frame] & parts[player];
      return this.text;
    }

    const end = Math.min(changes.length, changes.endOf(oldTo));
    const fits = (frame: number): boolean =>
      !changes.isInserted(frame) &&
      !changes.changesAny(parts, frame) &&
      players.every(({ frames }, player) => (~frames.buttons[frame] & parts[player] & BUTTONS) === 0);
    const timed = input && timedCell(input, changes.startOf(row.start), from, end, fits);
    const kept = timed && timed.length < MAX_LINE_LENGTH / 10 ? timed : "";
    for (let frame = from; frame < end; frame++)
      if (!kept || !fits(frame)) for (const [player, each] of players.entries()) each.orphan(parts[player], frame);
    return kept;
  }

  private copiedSteps(): string[] | undefined {
    const { action, row, text, expanded } = this;
    if (!Number(row.length) || this.isDelayed || expanded.includes("[")) return undefined;
    if (expanded !== text && countOf("@", text) !== countOf("@", expanded)) return undefined;
    if (isSteady(action)) return [text];
    if (action.kind !== "/" || !action.steps.every((step) => isSteady(step.action))) return undefined;
    const steps = [...` ${text}`.matchAll(LOOP_STEP)].map(([, step], at) => (at === 0 ? step.slice(1) : step));
    return steps.length === action.steps.length && steps.join("/") === text ? steps : undefined;
  }

  /** Of a cell such as `[12]ls($angle)`: its input, which can be given other frames. */
  private timedInput(): string | undefined {
    const input = this.text.replace(OWN_LENGTH, "");
    const isPlain = isSteady(this.action) && !this.isDelayed && !/[!@]/.test(this.expanded) && this.parts.some(Boolean);
    const lengths = countOf("[", this.expanded) - countOf("[", this.text);
    return isPlain && lengths === 0 && !input.includes("[") ? input : undefined;
  }
}

/** A sequence, for a row that starts on `start`, that gives `input` on the frames that fit. */
function timedCell(input: string, start: number, from: number, to: number, fits: (frame: number) => boolean): string {
  const steps: string[] = [];
  for (let frame = from, at = start; frame < to; frame++) {
    const first = frame;
    while (frame < to && fits(frame)) frame++;
    if (frame === first) continue;
    if (frame === start && first === from && to === start) return `[${first - start}]${input}`;
    if (first !== at) steps.push(`[${first - at}]`);
    steps.push(`[${frame - first}]${input}`);
    at = frame;
  }
  return steps.join("|");
}
