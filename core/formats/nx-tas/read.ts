import { SHAKE_KEYS } from "../../consoles/switch/gestures.ts";
import { InputError, type SourceLocation } from "../../errors.ts";
import { STICK_MAX } from "../../plan/frames.ts";
import { MAX_FRAMES } from "../../plan/plan.ts";
import { looksGrouped } from "../../plan/words.ts";
import { listed, quoted } from "../../wording.ts";
import type { Reading, ScriptOptions } from "../format.ts";
import { FrameBuilder } from "../frame-builder.ts";
import { TOO_LONG } from "../limits.ts";
import { FrameLines, forEachLine, type Text } from "../lines.ts";
import { playerNotices } from "../notices.ts";
import { gestureOfKeys } from "../shake-keys.ts";
import { NX_KEYS, YUZU_KEYS } from "./keys.ts";
import { PlayerSplitter } from "./player-splitter.ts";

/** An axis may be a float, as yuzu and Eden record it. */
const AXIS = String.raw`([-+]?\d+(?:\.\d+)?(?:e[-+]?\d+)?)`;
const STICK = new RegExp(`^${AXIS};${AXIS}$`, "i");
const LINE = new RegExp(String.raw`^(\d+) (\S+) ${AXIS};${AXIS} ${AXIS};${AXIS}$`, "i");
const RAIL_KEY = /KEY_S[LR]\b/i;

/** A recorder's `;` after the last key keeps its space. */
function tidy(line: string): string {
  return line
    .trim()
    .replace(/\s+/g, " ")
    .replace(/ ?; ?/g, ";")
    .replace(/(?<=[a-z];)(?=[-+]?\d)/i, " ");
}

function faultOf(line: string): string {
  const fields = line.split(" ");
  if (!/^\d+$/.test(fields[0])) return `a line must start with its frame number, not ${quoted(fields[0])}`;
  if (fields.length !== 4)
    return `a line has four fields, such as "12 KEY_A;KEY_B 0;32767 0;0", but this has ${fields.length}`;
  const stick = STICK.test(fields[2]) ? fields[3] : fields[2];
  return `a stick is two numbers, such as "0;32767", not ${quoted(stick)}`;
}

function columnOf(key: string, written: string): number | undefined {
  const word = [...written.matchAll(/[^\s;]+/g)].slice(1).find(([text]) => text.toUpperCase() === key);
  return word && word.index + 1;
}

function parseKeys(field: string, written: string, location: SourceLocation): number {
  let buttons = 0;
  for (const name of field.toUpperCase().replace(/;$/, "").split(";")) {
    if (name !== "NONE" && !NX_KEYS.has(name) && !YUZU_KEYS.has(name))
      throw new InputError(
        { ...location, column: columnOf(name, written) },
        `${quoted(name)} is not NONE or one of ${[...NX_KEYS.keys()].join(", ")}`,
      );
    buttons |= NX_KEYS.get(name) ?? YUZU_KEYS.get(name) ?? 0;
  }
  return buttons;
}

export function readNxTas(text: Text, file: string, options: ScriptOptions): Reading {
  const builder = new FrameBuilder();
  const lines = new FrameLines();
  const players = new PlayerSplitter(file);
  const knownKeys = new Map<string, number>();
  const shakeKeyLines: number[] = [];
  const railLines: number[] = [];
  const fractionLines: number[] = [];
  let hasRailKeys = false;
  let onlyGrouped = true;

  const axis = (digits: string, line: number): number => {
    const written = Number(digits);
    const value = Math.trunc(Math.fround(written));
    if (value !== written || (Math.abs(value) < 1000 && digits.includes("."))) {
      fractionLines.push(line);
      onlyGrouped &&= looksGrouped(digits);
    }
    if (Math.abs(value) <= STICK_MAX) return value;
    throw new InputError({ file, line }, `a stick runs from -${STICK_MAX} to ${STICK_MAX}, not to ${quoted(digits)}`);
  };

  forEachLine(text, file, (written, line) => {
    const fields = LINE.exec(written) ?? LINE.exec(tidy(written));
    if (!fields) {
      if (written.trim() === "") return;
      throw new InputError({ file, line }, faultOf(tidy(written)));
    }
    const frame = Number(fields[1]);
    if (frame >= MAX_FRAMES) throw new InputError({ file, line }, TOO_LONG);
    let buttons = knownKeys.get(fields[2]);
    if (buttons === undefined) {
      buttons = parseKeys(fields[2], written, { file, line });
      knownKeys.set(fields[2], buttons);
      hasRailKeys ||= RAIL_KEY.test(fields[2]);
    }
    if (hasRailKeys && RAIL_KEY.test(fields[2])) railLines.push(line);
    const leftX = axis(fields[3], line);
    const leftY = axis(fields[4], line);
    const rightX = axis(fields[5], line);
    const rightY = axis(fields[6], line);
    if (players.playerOf(frame, line) !== (options.player ?? 1)) return;

    builder.extendTo(frame + 1);
    lines.mark(line, frame, frame + 1);
    if (buttons & SHAKE_KEYS && options.shakeKeys === undefined) shakeKeyLines.push(line);
    const gesture = options.shakeKeys === "motion" && gestureOfKeys(buttons);
    if (gesture) {
      builder.shake(gesture, frame, line);
      buttons &= ~SHAKE_KEYS;
    }
    builder.press(buttons, frame, frame + 1);
    builder.tilt("leftStick", leftX, leftY, frame, frame + 1);
    builder.tilt("rightStick", rightX, rightY, frame, frame + 1);
  });

  const secondLine = players.finish();
  const notices = playerNotices(file, secondLine ? 2 : 1, options, ` (the second starts on line ${secondLine})`);
  // A recorder ends every key with `;`, and its L and d-pad are real buttons.
  const pressed = [...knownKeys.keys()].filter((keys) => keys.toUpperCase() !== "NONE");
  const isRecording = pressed.length > 0 && pressed.every((keys) => keys.endsWith(";"));
  if (fractionLines.length > 0) {
    if (onlyGrouped && !isRecording)
      throw new InputError(
        { file, line: fractionLines[0] },
        "a stick such as 1.200 may mean 1200 or 1. Write a whole number",
      );
    notices.push(
      `${file}: fractions are cut toward zero, as an emulator cuts them, on ${listed("line", fractionLines)}. Full tilt is ${STICK_MAX}.`,
    );
  }
  if (hasRailKeys)
    notices.push(`${file}: only a Joy-Con has SL and SR, so they are left out on ${listed("line", railLines)}.`);
  return {
    plan: builder.finish(),
    frameLines: lines.finish(builder.length),
    players: secondLine ? 2 : 1,
    notices,
    ...(shakeKeyLines.length > 0 && !isRecording && { shakeKeyLines }),
  };
}
