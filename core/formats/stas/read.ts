import { InputError } from "../../errors.ts";
import { STICK_MAX } from "../../plan/frames.ts";
import { MAX_FRAMES, type PlanComment } from "../../plan/plan.ts";
import { textIn, vectorAt, viewOf } from "../binary.ts";
import type { Reading, ScriptOptions } from "../format.ts";
import { FrameBuilder } from "../frame-builder.ts";
import { gestureOf, isStill, STILL_HAND, sampleOfHands } from "../hands.ts";
import { TOO_LONG } from "../limits.ts";
import { playerNotices } from "../notices.ts";
import {
  aligned,
  BOTH_SIDES,
  BUTTONS,
  Command,
  FRAME_BYTES,
  Header,
  LAYOUTS,
  MAX_PLAYERS,
  Motion,
  ODYSSEY_ID,
} from "./layout.ts";

// biome-ignore format: a table
const MOD_COMMANDS: Record<number, string> = {
  3: "amiibo", 4: "touch", 49152: "save file", 49153: "stage", 49154: "Mario's position", 49155: "Cappy's position",
  49156: "camera-free stick", 49157: "speed", 49158: "pause", 49159: "demo", 49160: "section",
};
/** Types from the comment's up to this belong to editors, and give the game nothing. */
const FIRST_GAME_COMMAND = 0xc000;

/** One player's input, which holds until a command changes it. */
class HeldInput {
  readonly builder = new FrameBuilder();
  readonly hands = [STILL_HAND, STILL_HAND];
  buttons = 0;
  axes = [0, 0, 0, 0];

  holdUntil(end: number): void {
    const { builder, axes } = this;
    const [left, right] = this.hands;
    const from = builder.length;
    builder.extendTo(end);
    builder.press(this.buttons, from, end);
    builder.tilt("leftStick", axes[0], axes[1], from, end);
    builder.tilt("rightStick", axes[2], axes[3], from, end);
    if (isStill(left) && isStill(right)) return;
    const [gesture, sample] = [gestureOf(left, right), sampleOfHands(left, right)];
    for (let frame = from; frame < end; frame++)
      if (gesture) builder.shake(gesture, frame);
      else builder.move(sample, frame);
  }
}

export function readStas(bytes: Uint8Array, file: string, options: ScriptOptions): Reading {
  const view = viewOf(bytes);
  let [at, part] = [0, "header"];
  const refuse = (reason: string): never => {
    throw new InputError({ file }, `the STAS ${part} at byte ${at}: ${reason}`);
  };
  const need = (end: number): void => {
    if (end > bytes.length) refuse(`it runs to byte ${end}, but the file is cut off at ${bytes.length}`);
  };

  need(Header.titleId);
  const version = view.getUint16(Header.version, true);
  const layout = LAYOUTS[version] ?? refuse(`this is version ${version}; versions 0 and 1 can be read`);
  need(layout.texts);
  at = layout.texts;
  for (const size of layout.textLengths) {
    need(at + size);
    const end = aligned(at + size + (size === 2 ? view.getUint16(at, true) : view.getUint32(at, true)));
    need(end);
    at = end;
  }
  const pads = bytes.subarray(Header.pads, Header.pads + MAX_PLAYERS);
  let players = Math.max(1, version === 0 ? bytes[Header.players] : pads.findLastIndex(Boolean) + 1);
  if (players > MAX_PLAYERS) refuse(`it counts ${players} players; the limit is ${MAX_PLAYERS}`);
  const statedFrames = version === 0 ? 0 : view.getUint32(Header.frames, true);
  if (statedFrames > MAX_FRAMES) refuse(TOO_LONG);

  const held = new HeldInput();
  const chosen = options.player ?? 1;
  const comments: PlanComment[] = [];
  const leftOut = new Set<string>();
  let [frame, count] = [-1, 0];
  const assertSize = (size: number, least: number): void => {
    if (size < least) refuse(`its body has ${size} bytes, and needs ${least}`);
  };
  /** The compiler zeroes a second player even in a script for one, so only input shows that there is one. */
  const isChosen = (body: number, hasInput: boolean): boolean => {
    const player = bytes[body] + 1;
    if (player > MAX_PLAYERS) refuse(`it is for player ${player}; the limit is ${MAX_PLAYERS}`);
    if (hasInput) players = Math.max(players, player);
    return player === chosen;
  };

  for (part = "command"; at < bytes.length; count++) {
    const body = at + layout.commandHead;
    need(body);
    const type = view.getUint16(at, true);
    const size = view.getUint16(at + 2, true) + (version === 0 ? 0 : 0x10000 * view.getUint32(at + 4, true));
    let next = body + size;
    need(next);
    if (type === Command.frame) {
      assertSize(size, FRAME_BYTES);
      const number = view.getUint32(body, true);
      if (number >= MAX_FRAMES) refuse(TOO_LONG);
      if (number < frame) refuse(`frame ${number} follows frame ${frame}: numbers must rise`);
      frame = number;
      held.holdUntil(frame);
    } else if (type === Command.pad) {
      assertSize(size, layout.padBytes);
      const buttons = BUTTONS.read(view.getUint16(body + layout.buttons, true));
      const axes = [0, 4, 8, 12].map((offset) => view.getInt32(body + layout.sticks + offset, true));
      for (const value of axes)
        if (Math.abs(value) > STICK_MAX) refuse(`a stick runs from -${STICK_MAX} to ${STICK_MAX}, not to ${value}`);
      if (isChosen(body, buttons !== 0 || axes.some(Boolean))) [held.buttons, held.axes] = [buttons, axes];
    } else if (type === Command.motion) {
      assertSize(size, Motion.bytes);
      const side = bytes[body + Motion.side];
      const hand = {
        acceleration: vectorAt(view, body + Motion.acceleration),
        rotation: vectorAt(view, body + Motion.rotation),
      };
      if (side > BOTH_SIDES) refuse(`its side is ${side}, not 0, 1 or 2`);
      if (![...hand.acceleration, ...hand.rotation].every(Number.isFinite)) refuse("its motion is not a number");
      if (isChosen(body, !isStill(hand)))
        for (const each of side === BOTH_SIDES ? [0, 1] : [side]) held.hands[each] = hand;
    } else if (type === Command.comment) {
      comments.push({ frame: Math.max(frame, 0), text: textIn(bytes.subarray(body, next)) });
      if (isPadding(bytes, next, layout.commandHead)) next = aligned(next);
    } else if (type < Command.comment || type >= FIRST_GAME_COMMAND) leftOut.add(MOD_COMMANDS[type] ?? "unknown");
    at = next;
  }
  // The compiler's count is 0.
  const statedCount = view.getUint32(Header.commands, true);
  const notices = playerNotices(file, players, options);
  if (count < statedCount)
    notices.push(`${file}: the header counts ${statedCount} commands, but the file holds only ${count}.`);
  if (version === 1 && statedFrames < frame)
    notices.push(
      `${file}: LunaKit stops at frame ${statedFrames}, as the header says. This is read to frame ${frame}.`,
    );
  if (leftOut.size > 0)
    notices.push(
      `${file}: only a game mod can carry out these commands, so they are left out: ${[...leftOut].join(", ")}.`,
    );
  // TAS-Editor gives every script one other game's id, so only version 1's says anything.
  const titleId = view.getBigUint64(Header.titleId, true);
  if (version === 1 && titleId !== ODYSSEY_ID && options.game === undefined)
    notices.push(`${file}: its title id, ${titleId.toString(16).padStart(16, "0")}, is not Super Mario Odyssey's.`);
  held.holdUntil(Math.max(frame + 1, statedFrames));
  return { plan: { ...held.builder.finish(), comments }, players, notices };
}

/** The spec pads after a comment, and LunaKit does not. A frame command also starts with zeros, but then has its size. */
function isPadding(bytes: Uint8Array, at: number, commandHead: number): boolean {
  const isFrameCommand = [0, 0, FRAME_BYTES, 0, 0, 0]
    .slice(0, commandHead)
    .every((byte, offset) => bytes[at + offset] === byte);
  return (
    !isFrameCommand &&
    bytes.subarray(at, aligned(at)).every((byte) => byte === 0) &&
    (bytes[at + 1] < 0x80 || at % 4 !== 3)
  );
}
