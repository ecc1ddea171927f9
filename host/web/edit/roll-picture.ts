// The piano roll's columns, and the drawing of the rows in sight.

import { consoleOf } from "../../../core/consoles/index.ts";
import { hasSample, RESTING_MOTION } from "../../../core/consoles/switch/motion.ts";
import type { Stick } from "../../../core/consoles/switch/stick-profile.ts";
import type { Plan } from "../../../core/games/index.ts";
import { clamp } from "../../../core/numbers.ts";
import type { StickName, SwitchFrames } from "../../../core/plan/frames.ts";
import { type Entry, itemsOn } from "../../../core/plots.ts";
import type { PageData } from "../../../core/results/page/page-data.ts";
import { circle, colour, fill, type Pen, stroke, trace } from "../views/picture.tsx";
import { quantityOf } from "../views/view.ts";
import { type Paint, pressing, type Stretch, shaking } from "./frame-changes.ts";

export const ROW = 19;
export const HEADER = 24;
export const FRAME_WIDTH = 46;
const [KEY_WIDTH, STICK_WIDTH] = [16, 72];

/** A button, or the shake: something that a frame has or lacks. */
export interface Key {
  name: string;
  x: number;
  isOn(frame: number): boolean;
  paint(isOn: boolean): Paint;
}

export interface Roll {
  plan: Plan;
  frames: SwitchFrames;
  keys: Key[];
  sticks: { word: string; name: StickName; x: number }[];
  /** Where the column of Mario's moves starts. */
  movesX: number;
}

const ARROWS: Record<string, string> = { up: "↑", down: "↓", left: "←", right: "→" };
const LABELS: Record<string, string> = {
  ...ARROWS,
  plus: "+",
  minus: "−",
  lstick: "LS",
  rstick: "RS",
  start: "St",
  shake: "≈",
  home: "⌂",
  capture: "◉",
};
const labelOf = (name: string): string =>
  LABELS[name] ?? (name.startsWith("c-") ? `C${ARROWS[name.slice(2)]}` : name.toUpperCase());

/** These never reach a game, so they get a column only in a script that has them. */
const RARE = ["home", "capture"];

export function rollOf(plan: Plan): Roll {
  const console = consoleOf(plan);
  const frames = console.widen(plan.frames);
  let used = 0;
  for (let frame = 0; frame < frames.length; frame++) used |= frames.buttons[frame];
  const keys = Object.entries(console.buttons)
    .filter(([name, bit]) => used & bit || !RARE.includes(name))
    .map(([name, bit]) => ({
      name,
      isOn: (frame: number) => (frames.buttons[frame] & bit) !== 0,
      paint: (isOn: boolean) => pressing(bit, isOn),
    }));
  const { motion, length } = frames;
  const moves = (frame: number): boolean => !!motion && frame < length && !hasSample(motion, frame, RESTING_MOTION);
  if (console.hasMotion) keys.push({ name: "shake", isOn: moves, paint: shaking });
  const sticksX = FRAME_WIDTH + keys.length * KEY_WIDTH + 4;
  // A second stick gets only a dial.
  const sticks = Object.entries(console.sticks).map(([word, name], index) => ({
    word,
    name,
    x: sticksX + index * STICK_WIDTH,
  }));
  return {
    plan,
    frames,
    keys: keys.map((key, index) => ({ ...key, x: FRAME_WIDTH + index * KEY_WIDTH })),
    sticks,
    movesX: sticksX + STICK_WIDTH + (sticks.length - 1) * (ROW + 2),
  };
}

export const keyAt = ({ keys }: Roll, x: number): number =>
  keys.findIndex((key) => x >= key.x && x < key.x + KEY_WIDTH);

/** A frame that steers by world direction has its stick only in the prediction. */
export function stickOn({ frames }: Roll, name: StickName, frame: number, data?: PageData): Stick {
  if (name === "leftStick" && frames.aims?.[frame] && data)
    return [quantityOf(data, "stick_x").predicted?.[frame] ?? 0, quantityOf(data, "stick_y").predicted?.[frame] ?? 0];
  return [frames[name][2 * frame] ?? 0, frames[name][2 * frame + 1] ?? 0];
}

export const degreesOf = ([x, y]: Stick): number => ((Math.atan2(y, x) * 180) / Math.PI + 360) % 360;

/** What Mario does on a frame, and the colour of that. */
export function moveOn(data: PageData | undefined, frame: number): { word: string; family: string } | undefined {
  const { predicted, words, families } = data
    ? quantityOf(data, data.stateKey)
    : { predicted: undefined, words: [], families: [] };
  const value = predicted?.[frame];
  return value === undefined || !words ? undefined : { word: words[value], family: families?.[value] ?? "other" };
}

function stickText(roll: Roll, stick: Stick): string {
  const { profiles, stickRange } = consoleOf(roll.plan);
  if (profiles.length === 0) return stick.join(", ");
  const tilt = Math.round((100 * Math.hypot(...stick)) / stickRange.fullTilt);
  return `${Number(degreesOf(stick).toFixed(tilt === 100 ? 1 : 0))}°${tilt === 100 ? "" : ` ${tilt}%`}`;
}

export interface RollState {
  roll: Roll;
  data?: PageData;
  /** In rows, with a fraction. */
  top: number;
  selected: Stretch;
  head: number;
  /** The key that the keyboard is on, while it is in use. */
  cursorKey?: Key;
}

function box(pen: Pen, colourName: string, ...rectangle: [x: number, y: number, width: number, height: number]): void {
  pen.fillStyle = colour(colourName);
  pen.fillRect(...rectangle);
}

function text(
  pen: Pen,
  colourName: string,
  words: string,
  x: number,
  y: number,
  align: CanvasTextAlign,
  most?: number,
): void {
  pen.fillStyle = colour(colourName);
  pen.textAlign = align;
  pen.fillText(words, x, y + ROW / 2 + 0.5, most);
}

function drawInputs(pen: Pen, { roll, data }: RollState, frame: number, y: number): void {
  for (const { name, x, isOn } of roll.keys) {
    if (!isOn(frame)) continue;
    const goesOn = frame > 0 && isOn(frame - 1);
    box(pen, "accent", x + 1.5, y + (goesOn ? 0 : 1), KEY_WIDTH - 2, goesOn ? ROW : ROW - 1);
    if (!goesOn) text(pen, "on-accent", labelOf(name), x + KEY_WIDTH / 2 + 0.5, y, "center", KEY_WIDTH - 4);
  }
  const { fullTilt } = consoleOf(roll.plan).stickRange;
  for (const [index, { name, x }] of roll.sticks.entries()) {
    const stick = stickOn(roll, name, frame, data);
    if (!stick.some(Boolean)) continue;
    const [across, down, radius] = [x + ROW / 2, y + ROW / 2, ROW / 2 - 2];
    const scale = radius / Math.max(fullTilt, Math.hypot(...stick));
    circle(pen, [across, down], radius);
    fill(pen, "rule", 0.55);
    trace(pen, [
      [across, down],
      [across + stick[0] * scale, down - stick[1] * scale],
    ]);
    stroke(pen, index === 0 ? "accent" : "lag", 2);
    const isHeld = stickOn(roll, name, frame - 1, data).every((value, axis) => value === stick[axis]);
    if (index === 0)
      text(pen, isHeld ? "unknown" : "ink", stickText(roll, stick), x + ROW + 2, y, "left", STICK_WIDTH - ROW - 4);
  }
}

const URGENCY = ["fault", "near-miss", "spin"];

/** The most urgent of a frame's marks, or else its label. */
function entryOn({ marks, labels }: PageData, frame: number): Entry | undefined {
  const own = itemsOn(marks, frame);
  return URGENCY.flatMap((kind) => own.filter((mark) => mark.kind === kind))[0] ?? itemsOn(labels, frame)[0] ?? own[0];
}

function drawMove(pen: Pen, { roll: { movesX }, data, top }: RollState, frame: number, y: number, width: number): void {
  const move = moveOn(data, frame);
  if (move) box(pen, `state-${move.family}`, movesX, y, width - movesX, ROW);
  const isNew = move !== undefined && move.word !== moveOn(data, frame - 1)?.word;
  if (isNew) box(pen, "card", movesX, y, width - movesX, 1);
  const entry = data && entryOn(data, frame);
  const room = width - movesX - 4;
  const title = entry?.title.slice(0, 40) ?? "";
  const badge = entry ? Math.min(room, pen.measureText(title).width + 8) : 0;
  if (move && !entry && (isNew || frame === Math.ceil(top)))
    text(pen, "ink", move.word, movesX + 4, y, "left", room - 2);
  if (!entry) return;
  pen.beginPath();
  pen.roundRect(movesX + 2, y + 2, badge, ROW - 3, 4);
  fill(pen, entry.kind ?? "muted");
  text(pen, "on-accent", title, movesX + 6, y, "left");
}

const yOf = (frame: number, top: number): number => HEADER + Math.round((frame - top) * ROW);

export function drawRows(pen: Pen, state: RollState, width: number, height: number): void {
  const { roll, top, selected, head, cursorKey } = state;
  const { keys, sticks, movesX, frames } = roll;
  const end = clamp(yOf(frames.length, top), HEADER, height);
  pen.textBaseline = "middle";
  box(pen, "wash", 0, end, width, height - end);
  for (const x of [...keys.map((key) => key.x), sticks[0].x - 4]) box(pen, "grid", x, 0, 1, height);
  for (let frame = Math.floor(top); yOf(frame, top) < height; frame++) {
    const y = yOf(frame, top);
    box(pen, frame % 10 === 0 ? "rule" : "grid", 0, y, movesX, 1);
    if (frame >= selected.from && frame < selected.to) box(pen, "selection", 0, y, movesX, ROW);
    if (frame >= frames.length) continue;
    drawInputs(pen, state, frame, y);
    drawMove(pen, state, frame, y, width);
  }
  box(pen, "accent", 0, yOf(head, top), 3, ROW);
  if (cursorKey) {
    pen.beginPath();
    pen.rect(cursorKey.x, yOf(head, top), KEY_WIDTH + 1, ROW + 1);
    stroke(pen, "ink", 2);
  }
}

export function drawFrameNumbers(pen: Pen, { roll, top, head }: RollState, height: number): void {
  pen.textBaseline = "middle";
  for (let frame = Math.floor(top); yOf(frame, top) < height; frame++) {
    const colourName = frame === head ? "accent" : frame < roll.frames.length ? "muted" : "unknown";
    text(pen, colourName, `${frame}`, FRAME_WIDTH - 4, yOf(frame, top), "right", FRAME_WIDTH - 6);
  }
}

export function drawHeader(pen: Pen, { roll: { keys, sticks, movesX }, cursorKey }: RollState, width: number): void {
  pen.textBaseline = "middle";
  box(pen, "card", 0, 0, width, HEADER);
  box(pen, "rule", 0, HEADER - 1, width, 1);
  text(pen, "ink", "Frame", FRAME_WIDTH - 4, 2, "right");
  for (const { name, x } of keys)
    text(
      pen,
      name === cursorKey?.name ? "accent" : "ink",
      labelOf(name),
      x + KEY_WIDTH / 2,
      2,
      "center",
      KEY_WIDTH - 3,
    );
  for (const [index, { x }] of sticks.entries())
    text(pen, "ink", index === 0 ? "Stick" : "Cam", x - 3 * index, 2, "left", index === 0 ? undefined : ROW + 2);
  text(pen, "ink", "Mario", movesX + 4, 2, "left");
}
