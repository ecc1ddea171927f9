import type { SwitchFrames } from "../../../plan/frames.ts";
import type { Sliced } from "../../../plan/sliced.ts";
import { CHECKPOINT_FRAMES, firstDifference } from "../../checkpoints.ts";
import { isSliced, WINDOW_FRAMES } from "../../game.ts";
import { CapRule } from "../mario/cap.ts";
import { Mario } from "../mario/mario.ts";
import { Move } from "../mario/moves.ts";
import type { OdysseyPlan } from "../plan.ts";
import type { Validation } from "../spin.ts";
import { sweptArea } from "../swept-area.ts";
import { type CapColumns, type MarioColumns, unknownCap } from "./columns.ts";
import { type Crossing, Crossings } from "./crossings.ts";
import { Director, type DirectorOptions } from "./director.ts";
import { type GroundSpin, Highlights, mayHighlight, type Reversal, type SidewaysRoll } from "./highlights.ts";
import { isCapEvent, stepInputs } from "./inputs.ts";
import { Knowledge, type ModelGap } from "./knowledge.ts";
import { Recorder } from "./recorder.ts";
import { isLanding } from "./states.ts";

/** The columns reach this far to either side of a window, for what begins in it and ends after it. */
const LOOK_BEHIND_FRAMES = 16;
const LOOK_AHEAD_FRAMES = 4096;

export interface MarioTrack {
  frames: number;
  /** The frame with which the columns begin: 0, unless frames are not kept. */
  origin: number;
  validations: Validation[];
  mario: MarioColumns;
  /** Absent if he never throws it. */
  cap?: CapColumns;
  /** On a stage with platforms: the one that he stands on after each frame, from 1; 0 for the floor; -1 for none. */
  platform?: Int16Array;
  gaps: ModelGap[];
  spins: GroundSpin[];
  reversals: Reversal[];
  sidewaysRolls: SidewaysRoll[];
  crossings: Crossing[];
  /** Of a draft. */
  checkpoints?: Checkpoint[];
  sweptArea?: Float32Array;
}

export interface TrackOptions extends DirectorOptions {
  /** Stops before frame `end`, and goes on from a checkpoint of the draft `before`, which had the same options. */
  draft?: { end: number; before?: { plan: OdysseyPlan; track: MarioTrack } };
}

/** All that is remembered from one frame to the next. */
interface Memory {
  mario: Mario;
  knowledge: Knowledge;
  highlights: Highlights;
  recorder: Recorder;
}

/** As it was before `frame`. */
type Checkpoint = Memory & { frame: number };

function copyMemory(from: Memory, to: Memory): void {
  to.mario.copy(from.mario);
  to.knowledge.copy(from.knowledge);
  to.highlights.copy(from.highlights);
  to.recorder.copy(from.recorder);
}

function checkpointOf(memory: Memory, frame: number): Checkpoint {
  const mario = new Mario(memory.mario.stage);
  const saved = { frame, mario, knowledge: new Knowledge(), highlights: new Highlights([]), recorder: new Recorder(0) };
  copyMemory(memory, saved);
  return saved;
}

/** The checkpoints that a change from one plan to the other leaves as they were. */
function unchangedCheckpoints(
  checkpoints: Checkpoint[],
  old: OdysseyPlan,
  plan: OdysseyPlan,
  end: number,
): Checkpoint[] {
  const spelled = (value: unknown): string => JSON.stringify(value, (key, part) => (key === "line" ? undefined : part));
  if (spelled([old.stage, old.hasOtherPlayers]) !== spelled([plan.stage, plan.hasOtherPlayers])) return [];
  let same = 0;
  while (same < plan.world.length && spelled(old.world[same]) === spelled(plan.world[same])) same++;
  const changed = Math.min(
    firstDifference(stepInputs(old), stepInputs(plan)),
    firstDifference(old.frames.leftStick, plan.frames.leftStick) >> 1,
    firstDifference(old.frames.rightStick, plan.frames.rightStick) >> 1,
    old.world[same]?.frame ?? Infinity,
    plan.world[same]?.frame ?? Infinity,
  );
  // A `cap back` reaches back to the throw, and a `land` to the event before it.
  const events = plan.world.filter((event) => !isCapEvent(event));
  const next = events.findIndex(({ frame }) => frame >= changed);
  const lands = events[next]?.kind === "land";
  const last = Math.min(end, changed - CapRule.longestReturn, lands ? (events[next - 1]?.frame ?? 0) : Infinity);
  return checkpoints.filter(({ frame }) => frame < last);
}

/** Gives a new track all that an old one has before a frame. */
function copyTrack(old: MarioTrack, track: MarioTrack, frame: number): void {
  const columnsOf = ({
    mario,
    platform,
    cap = {} as CapColumns,
  }: MarioTrack): (Uint8Array | Int16Array | Float32Array)[] =>
    [...Object.values(mario), platform, ...Object.values(cap)].filter(Boolean);
  const oldColumns = columnsOf(old);
  for (const [index, column] of columnsOf(track).entries()) column.set(oldColumns[index].subarray(0, frame));
  for (const list of ["validations", "gaps", "spins", "reversals", "sidewaysRolls", "crossings"] as const) {
    // A reversal is noted on the frame after its own.
    const end = list === "reversals" ? frame - 1 : frame;
    for (const item of old[list]) if (item.frame < end) (track[list] as unknown[]).push(item);
  }
}

/** Follows Mario through a plan. Unless a world event says otherwise, he starts at rest and facing forward. */
export function startTrack(
  plan: OdysseyPlan,
  options: TrackOptions,
  input: SwitchFrames | Sliced<SwitchFrames>,
): { track: MarioTrack; showWindow(first: number, end: number): void } {
  const { draft } = options;
  const length = draft?.end ?? input.length;
  const room = isSliced(input) ? LOOK_BEHIND_FRAMES + WINDOW_FRAMES + LOOK_AHEAD_FRAMES : length;
  const recorder = new Recorder(room);
  const director = new Director(plan, options, input);
  const { mario, knowledge } = director;
  const { spin } = mario.controls;
  const validations: Validation[] = [];
  const highlights = new Highlights(validations);
  const crossings = new Crossings();
  const platform = mario.stage.platforms.length > 0 ? new Int16Array(room) : undefined;
  const { spins, reversals, sidewaysRolls } = highlights;
  const track: MarioTrack = {
    frames: input.length,
    origin: 0,
    validations,
    mario: recorder.columns,
    platform,
    gaps: knowledge.gaps,
    spins,
    reversals,
    sidewaysRolls,
    crossings: crossings.list,
  };

  const memory = { mario, knowledge, highlights, recorder };
  const before = draft?.before;
  const checkpoints = before ? unchangedCheckpoints(before.track.checkpoints ?? [], before.plan, plan, length) : [];
  const latest = checkpoints.at(-1);
  const first = latest?.frame ?? 0;
  if (draft) track.checkpoints = checkpoints;
  if (before && latest) {
    copyMemory(latest, memory);
    if (before.track.cap?.x.subarray(0, first).some((x) => !Number.isNaN(x)))
      track.cap = recorder.cap = unknownCap(length);
    copyTrack(before.track, track, first);
    director.skipTo(first);
  }

  let next = first;
  function playUpTo(end: number, origin: number): void {
    for (let frame = next, due = draft ? first + CHECKPOINT_FRAMES : length; frame < end; frame++) {
      // A spin's length, and a flight's crossings, are still being worked out until they end.
      if (frame >= due && director.isSettled && (mario.contact || !platform) && !highlights.isSpinning(frame)) {
        checkpoints.push(checkpointOf(memory, frame));
        due = frame + CHECKPOINT_FRAMES;
      }
      director.prepare(frame);
      if (platform && (frame === first || director.event)) crossings.restart(mario);
      director.play(frame);
      if (spin.validated) validations.push({ frame, direction: spin.validated });
      if (platform) {
        crossings.note(mario, knowledge);
        platform[frame - origin] =
          mario.contact || (director.hadContact && mario.move === Move.spin) ? mario.platform : -1;
      }
      if (mayHighlight(mario))
        highlights.note(mario, knowledge, isLanding(mario, director.hadContact) || director.event?.kind === "land");
      if (knowledge.certainty !== "unknown") recorder.record(director, frame - origin);
    }
    next = end;
  }

  function showWindow(from: number, end: number): void {
    const passed = Math.max(0, from - LOOK_BEHIND_FRAMES) - track.origin;
    if (passed > 0) {
      recorder.slide(passed);
      platform?.copyWithin(0, passed);
      track.origin += passed;
    }
    playUpTo(Math.min(length, end + LOOK_AHEAD_FRAMES), track.origin);
    track.cap = recorder.cap;
    if (!draft) return;
    const known = before?.track.sweptArea?.subarray(0, first);
    track.sweptArea = sweptArea(plan.frames.leftStick.subarray(0, 2 * length), validations, known);
  }
  return { track, showWindow };
}
