// The macros of GLaMS2, 2wiCC's front end: src/macros/MacroParser.js in knflrpn/GLaMS2.

import { SwitchButton } from "../consoles/switch/buttons.ts";
import { InputError } from "../errors.ts";
import type { Plan } from "../games/index.ts";
import { STICK_MAX } from "../plan/frames.ts";
import { MAX_FRAMES, type SwitchPlan } from "../plan/plan.ts";
import { listed, quoted } from "../wording.ts";
import type { Reading, ScriptOptions, WrittenScript } from "./format.ts";
import { FrameBuilder } from "./frame-builder.ts";
import { TOO_LONG } from "./limits.ts";
import { FrameLines, forEachLine, type Text, TextBuilder } from "./lines.ts";
import { annotationLosses, lossOn, movingFrames, stickByteLosses } from "./losses.ts";
import { playerNotices } from "./notices.ts";
import { buttonSpeller } from "./spans.ts";

const { a, b, x, y, l, r, zl, zr, lstick, rstick, plus, minus, home, capture, up, down, left, right } = SwitchButton;

// biome-ignore format: a table
const BUTTONS: ReadonlyMap<string, number> = new Map(Object.entries({
  A: a, B: b, X: x, Y: y, L1: l, R1: r, L2: zl, R2: zr, L3: lstick, R3: rstick,
  "+": plus, "-": minus, h: home, c: capture, U: up, D: down, L: left, R: right,
}));

/** The first text between two brackets, with the brackets. Empty if there is none. */
function enclosed(line: string, open: string, close: string): string {
  const start = line.indexOf(open);
  return start < 0 ? "" : line.slice(start, line.indexOf(close, start) + 1);
}

export function readGlams2(text: Text, file: string, options: ScriptOptions): Reading {
  const builder = new FrameBuilder();
  const lines = new FrameLines();
  const ignored: number[] = [];
  forEachLine(text, file, (written, line) => {
    const code = written.trim();
    if (code === "") return;
    const refuse = (reason: string): never => {
      throw new InputError({ file, line }, reason);
    };
    const frame = builder.length;
    if (frame === MAX_FRAMES) refuse(TOO_LONG);
    builder.extendTo(frame + 1);
    lines.mark(line, frame, frame + 1);
    const [names, sticks] = [enclosed(code, "{", "}"), enclosed(code, "[", "]")];
    if (code.replace(names, "").replace(sticks, "").trim() !== "") ignored.push(line);

    for (const name of names.slice(1, -1).match(/\S+/g) ?? [])
      builder.frames.buttons[frame] |=
        BUTTONS.get(name) ??
        refuse(`${quoted(name)} is not one of GLaMS2's buttons, in this letter case: ${[...BUTTONS.keys()].join(" ")}`);

    const values = sticks.slice(1, -1).split(",");
    if (values.length === 1 && values[0].trim() === "") return;
    if (values.length !== 4)
      refuse(`the sticks are four numbers, [LX, LY, RX, RY], with a point for decimals, not ${quoted(sticks)}`);
    const axes = values.map((value, axis) => {
      const tilt = Number.parseFloat(value);
      if (!(Math.abs(tilt) <= 1)) refuse(`a stick runs from -1 to 1, not to ${quoted(value.trim())}`);
      if (tilt !== Number(value)) ignored.push(line);
      return Math.round((axis % 2 ? -tilt : tilt) * STICK_MAX);
    });
    builder.tilt("leftStick", axes[0], axes[1], frame, frame + 1);
    builder.tilt("rightStick", axes[2], axes[3], frame, frame + 1);
  });

  const notices = playerNotices(file, 1, options);
  if (ignored.length > 0)
    notices.push(
      `${file}: GLaMS2 has no counts or comments, so each line is one frame, and other text is ignored on ${listed("line", ignored)}.`,
    );
  return { plan: builder.finish(), frameLines: lines.finish(builder.length), notices };
}

/** Five decimals tell every game value apart. */
const tiltOf = (value: number): number => Math.round((value / STICK_MAX) * 1e5) / 1e5;

export function writeGlams2(plan: Plan & SwitchPlan): WrittenScript {
  const { length, buttons, leftStick, rightStick } = plan.frames;
  const spell = buttonSpeller(BUTTONS, " ");
  const pair = (stick: Int16Array, frame: number): string =>
    `${tiltOf(stick[2 * frame])}, ${tiltOf(-stick[2 * frame + 1])}`;
  const text = new TextBuilder();
  for (let frame = 0; frame < length; frame++)
    text.add(`{${spell(buttons[frame])}} [${pair(leftStick, frame)}, ${pair(rightStick, frame)}]`);
  const losses = [
    ...lossOn(movingFrames(plan), "GLaMS2 has no motion, so shakes are left out"),
    ...annotationLosses(plan, "GLaMS2"),
    ...stickByteLosses(plan, "GLaMS2"),
  ];
  return { data: text.finish(), losses };
}
