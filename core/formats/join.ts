// One plan from others: several scripts with no frame between them, or a part of one.

import { ADVICE } from "../advice.ts";
import { consoleOf } from "../consoles/index.ts";
import { restingMotion } from "../consoles/switch/motion.ts";
import { FramestickError } from "../errors.ts";
import { gameOf, type Plan } from "../games/index.ts";
import { rangeIn } from "../games/predict.ts";
import { MOTION_AXES, neutralSwitchFrames, STICK_BYTE_CENTRE, type SwitchFrames } from "../plan/frames.ts";
import { assertAgreed, type Piece, placed } from "../plan/pieces.ts";
import { type IncludedLines, MAX_FRAMES, type ScriptLines, switchPlan } from "../plan/plan.ts";
import type { FrameRange } from "../plan/range.ts";
import { quoted } from "../wording.ts";
import { TOO_LONG } from "./limits.ts";
import { inGame } from "./read.ts";
import type { Script } from "./script.ts";

type Column = Uint8Array | Int16Array | Uint32Array;

function copy(target: Column, source: Column, { first, last, shift }: Piece, width = 1): void {
  target.set(source.subarray(width * first, width * (last + 1)), width * (first + shift));
}

function splicedFrames(pieces: readonly Piece<Plan>[], length: number): SwitchFrames {
  const frames = neutralSwitchFrames(length);
  for (const piece of pieces) {
    const { buttons, leftStick, rightStick, stickBytes, motion, aims } = consoleOf(piece.plan).widen(piece.plan.frames);
    copy(frames.buttons, buttons, piece);
    copy(frames.leftStick, leftStick, piece, 2);
    copy(frames.rightStick, rightStick, piece, 2);
    if (stickBytes) {
      frames.stickBytes ??= new Uint8Array(4 * length).fill(STICK_BYTE_CENTRE);
      copy(frames.stickBytes, stickBytes, piece, 4);
    }
    if (motion) {
      frames.motion ??= restingMotion(length);
      copy(frames.motion, motion, piece, MOTION_AXES);
    }
    if (aims) {
      frames.aims ??= new Uint32Array(length);
      copy(frames.aims, aims, piece);
    }
  }
  // A part with no shake in it needs no pad with motion.
  const resting = restingMotion(1);
  if (frames.motion?.every((value, at) => value === resting[at % MOTION_AXES])) delete frames.motion;
  return frames;
}

function splicedLines(pieces: readonly Piece<Plan>[], length: number): ScriptLines | undefined {
  const [{ plan, file }] = pieces;
  if (file === undefined && !plan.scriptLines) return undefined;
  const ofFrame = new Uint32Array(length);
  let included: IncludedLines | undefined;
  for (const piece of pieces) {
    const own = piece.plan.scriptLines;
    if (own) copy(ofFrame, own.ofFrame, piece);
    if (!own?.included) continue;
    included ??= { files: [], fileOfFrame: new Uint32Array(length), lineOfFrame: new Uint32Array(length) };
    const earlier = included.files.length;
    included.files = included.files.concat(own.included.files);
    copy(
      included.fileOfFrame,
      own.included.fileOfFrame.map((index) => earlier + index),
      piece,
    );
    copy(included.lineOfFrame, own.included.lineOfFrame, piece);
  }
  const files = pieces.flatMap(({ plan: { scriptLines }, file, shift }) =>
    file === undefined
      ? (scriptLines?.files?.map((each) => ({ ...each, frame: each.frame + shift })) ?? [])
      : { file, frame: shift, word: scriptLines?.word },
  );
  return { word: plan.scriptLines?.word ?? "line", ofFrame, included, ...(files.length > 0 && { files }) };
}

function splice(pieces: readonly Piece<Plan>[], length: number): Plan {
  const [{ plan: opening, first, last }] = pieces;
  const { movie } = opening;
  const all = <Item extends { frame: number }>(itemsOf: (plan: Plan) => Item[] | undefined): Item[] =>
    pieces.flatMap((piece) =>
      placed(itemsOf(piece.plan), piece).map((item) => (piece.file ? { ...item, file: piece.file } : item)),
    );
  const game = gameOf(opening);
  const frames = splicedFrames(pieces, length);
  const waits = pieces.flatMap((piece) => placed(piece.plan.waits, piece));
  const shakes = all(({ shakes }) => shakes);
  // Motion that is given as numbers is listed where it begins, which may be before a part.
  if (frames.motion && shakes.length === 0) shakes.push({ frame: 0, gesture: "raw" });
  const plan = game.adopt({
    ...consoleOf(opening).narrow(switchPlan(frames)),
    shakes,
    comments: all(({ comments }) => comments),
    labels: all(({ labels }) => labels),
    ...(waits.length > 0 && { waits }),
    expectations: pieces.flatMap((piece) =>
      placed(piece.plan.expectations, piece).map((each) => ({
        ...each,
        file: piece.file ?? each.file,
        since: Math.max(0, (each.since ?? 0) + piece.shift),
      })),
    ),
    scriptLines: splicedLines(pieces, length),
    hasOtherPlayers: pieces.some(({ plan }) => plan.hasOtherPlayers) || undefined,
    // Only a movie's own beginning plays from power-on.
    movie: first === 0 ? movie && { ...movie, resets: movie.resets.filter((frame) => frame <= last) } : undefined,
  });
  return game.splice?.(plan, pieces) ?? plan;
}

/**
 * The scripts as one plan, in which each one's frames follow the last one's at once. A script that names no game, or
 * gives no part of the set-up, takes it from one that does. Scenes are left to the caller, who knows where they are.
 */
export function joinScripts(scripts: readonly Script[]): Plan {
  if (scripts.length === 1) return scripts[0].plan;
  assertAgreed(scripts, ({ plan }) => `input for the ${consoleOf(plan).title}`, "One run is for one console.");
  assertAgreed(scripts, ({ plan, namesGame }) => namesGame && `"game ${plan.game}"`, ADVICE.verifyInputOnly);
  assertAgreed(
    scripts,
    ({ plan: { movie } }) => !!movie?.checksum && `the ROM ${quoted(movie.romName)} (${movie.checksum.toString(16)})`,
    "One run is for one cartridge.",
  );
  const { game } = (scripts.find(({ namesGame }) => namesGame) ?? scripts.find(({ plan }) => plan.movie) ?? scripts[0])
    .plan;
  const pieces: Piece<Plan>[] = [];
  let length = 0;
  for (const { plan, file } of scripts) {
    pieces.push({ plan: inGame(plan, game, file), first: 0, last: Infinity, shift: length, file });
    length += plan.frames.length;
  }
  if (length > MAX_FRAMES) throw new FramestickError(`with all of its files, ${TOO_LONG}`);
  return splice(pieces, length);
}

/** Those frames as a plan of their own, which counts from 0, and knows nothing of the frames before them. */
export function partOfPlan(plan: Plan, range: FrameRange): Plan {
  const [first, last] = rangeIn(plan, range);
  const isToEnd = last === plan.frames.length - 1;
  const part = splice([{ plan, first, last: isToEnd ? Infinity : last, shift: -first }], last - first + 1);
  return { ...part, scriptRange: [first, last] };
}
