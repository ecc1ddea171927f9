import { SwitchButton } from "../../consoles/switch/buttons.ts";
import { InputError } from "../../errors.ts";
import { STICK_BYTE_CENTRE as CENTRE } from "../../plan/frames.ts";
import { MAX_FRAMES, type PlanComment } from "../../plan/plan.ts";
import { quoted } from "../../wording.ts";
import type { Reading, ScriptOptions } from "../format.ts";
import { FrameBuilder } from "../frame-builder.ts";
import { TOO_LONG } from "../limits.ts";
import { FrameLines, forEachLine, type Text } from "../lines.ts";
import { playerNotices } from "../notices.ts";

const { a, b, x, y, l, r, zl, zr, lstick, rstick, plus, minus, home, capture, up, down, left, right } = SwitchButton;

// biome-ignore format: a table
export const SWICC_BUTTONS: ReadonlyMap<string, number> = new Map(Object.entries({
  A: a, B: b, X: x, Y: y, L1: l, R1: r, L2: zl, R2: zr, SL: lstick, SR: rstick,
  "+": plus, "-": minus, H: home, C: capture, U: up, D: down, L: left, R: right,
}));

const LINE = /^(?:\{([^}]*)\}\s*)?(?:\(([^)]*)\)\s*)?(\d*)$/;

const itemsOf = (list = ""): string[] => list.match(/[^\s,]+/g) ?? [];

/** Goes by characters, which is several times as fast as splitting the list. */
function bytesOf(list: string, refuse: (reason: string) => never): number[] {
  const values: number[] = [];
  for (let at = 0, value = -1; at <= list.length; at++) {
    const digit = list.charCodeAt(at) - 0x30;
    if (digit >= 0 && digit <= 9) value = 10 * Math.max(0, value) + digit;
    else if (value > 255 || (at < list.length && list[at] !== " " && !/[\s,]/.test(list[at])))
      refuse(`a stick runs from 0 to 255, not to ${quoted(itemsOf(list)[values.length])}`);
    else if (value >= 0) {
      values.push(value);
      value = -1;
    }
  }
  return values;
}

export function readSwicc(text: Text, file: string, options: ScriptOptions): Reading {
  const builder = new FrameBuilder();
  const lines = new FrameLines();
  const knownButtons = new Map<string, number>();
  const comments: PlanComment[] = [];
  forEachLine(text, file, (written, line) => {
    const refuse = (reason: string): never => {
      throw new InputError({ file, line }, reason);
    };
    const from = builder.length;
    const mark = written.indexOf(";");
    if (mark >= 0) comments.push({ frame: from, text: written.slice(mark + 1).trim() });
    const code = (mark < 0 ? written : written.slice(0, mark)).trim();
    if (code === "") return;

    const parts = LINE.exec(code) ?? refuse(`a line is "{buttons} (LX LY RX RY) count", not ${quoted(code)}`);
    const to = from + (Number(parts[3]) || 1);
    if (to > MAX_FRAMES) refuse(TOO_LONG);
    builder.extendTo(to);
    lines.mark(line, from, to);
    let buttons = knownButtons.get(parts[1]);
    if (buttons === undefined) {
      buttons = 0;
      for (const name of itemsOf(parts[1]))
        buttons |=
          SWICC_BUTTONS.get(name.toUpperCase()) ??
          refuse(`${quoted(name)} is not one of the buttons ${[...SWICC_BUTTONS.keys()].join(" ")}`);
      knownButtons.set(parts[1], buttons);
    }
    builder.press(buttons, from, to);

    const values = bytesOf(parts[2] ?? "", refuse);
    if (values.length > 4) refuse(`the sticks have four values, not ${values.length}`);
    builder.tiltBytes("leftStick", values[0] ?? CENTRE, values[1] ?? CENTRE, from, to);
    builder.tiltBytes("rightStick", values[2] ?? CENTRE, values[3] ?? CENTRE, from, to);
  });
  return {
    plan: { ...builder.finish(), comments },
    frameLines: lines.finish(builder.length),
    notices: playerNotices(file, 1, options),
  };
}
