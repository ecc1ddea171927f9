import { ADVICE } from "../../advice.ts";
import { N64Button } from "../../consoles/n64/buttons.ts";
import type { ExpectationResult } from "../../plan/expectations.ts";
import type { N64Frames } from "../../plan/frames.ts";
import { type Sliced, slicedFrames, slicesOf } from "../../plan/sliced.ts";
import { firstDivergence } from "../../verify/differences.ts";
import type { Findings } from "../../verify/findings.ts";
import { type DraftOptions, firstDifference } from "../checkpoints.ts";
import type { Inputs, Observation, Outcome, Side } from "../game.ts";
import { forBothSides, isSliced, outcomeOf, windowsOf } from "../game.ts";
import { type CameraAssumption, cameraOf } from "./camera.ts";
import { notesOn } from "./objects.ts";
import { isForOtherRelease, type Sm64Plan } from "./plan.ts";
import type { Sm64Scene, Sm64Start } from "./scene.ts";
import { type Sm64Simulation, startSm64Plan } from "./simulate-plan.ts";
import { startedScene } from "./start.ts";
import { type Sm64Row, sm64RowAt } from "./timeline.ts";

export interface Sm64Options extends DraftOptions {
  /** Where the plan is simulated. Without one, nothing is predicted, and a run compares only the input. */
  scene?: Sm64Scene;
  /** The buttons that the attempt before has left down, which are then no new press. */
  heldButtons?: number;
}

export type Sm64Side = Side<N64Frames, Sm64Simulation | undefined>;

/** What a simulation takes for granted, and cannot check. */
export interface Sm64Assumptions {
  camera: CameraAssumption;
  /** No enemies, doors, poles or lifts. A scene's own platforms and held object are simulated. */
  objects: "none";
  /** What the scene leaves out, and what in the plan speaks against the rest. */
  notes?: string[];
  /** Mario just before that frame. */
  start: Sm64Start & { frame: number };
}

export interface Sm64Outcome extends Outcome<Sm64Plan, Sm64Simulation | undefined>, Sm64Options {
  /** Absent where there is no scene. */
  assumed?: Sm64Assumptions;
  /** Mario on each side, where they part, or else on the last frame that both have. */
  marios?: Sm64Row[];
}

const CAMERA_BUTTONS = N64Button.r | N64Button["c-left"] | N64Button["c-right"] | N64Button["c-down"];

/** Where the plan itself speaks against the assumptions. */
function contradictions(plan: Sm64Plan, camera: CameraAssumption, last: number): string[] {
  const first = plan.start?.frame ?? 0;
  const pressed = plan.frames.buttons.subarray(first, last + 1).findIndex((down) => (down & CAMERA_BUTTONS) !== 0);
  return [
    "yaw" in camera &&
      pressed >= 0 &&
      `R or a C button on frame ${first + pressed} would move the game's camera, and the stick's directions with it.`,
    isForOtherRelease(plan) && "The movie is not for the North American release, whose rules these are.",
  ].filter((note) => note !== false);
}

function assumptionsOf(plan: Sm64Plan, given: Sm64Scene, last: number): Sm64Assumptions {
  const scene = startedScene(plan, given);
  const camera = cameraOf(scene, last);
  const notes = [...(notesOn(scene) ?? []), ...contradictions(plan, camera, last)];
  return {
    camera,
    objects: "none",
    notes: notes.length > 0 ? notes : undefined,
    start: { frame: plan.start?.frame ?? 0, ...scene.start },
  };
}

/** A crash that the plan expects on its last frame is how it ends, and leaves nothing unknown. */
function shortfallOf({ stop, expectations }: Sm64Simulation, last: number): string | undefined {
  if (!stop) return undefined;
  const { frame, reason } = stop;
  const expectsIt = ({ expectation, outcome, frame: found }: ExpectationResult): boolean =>
    expectation.subject === "crash" && !expectation.negated && outcome === "held" && found === frame;
  if (frame === last && expectations.some(expectsIt)) return undefined;
  return `the simulation stops on frame ${frame}: ${reason}`;
}

function comparedColumns({
  action,
  x,
  y,
  z,
  speed,
  verticalSpeed,
  yaw,
}: Sm64Simulation): Record<string, ArrayLike<number>> {
  return { action, x, y, z, speed, verticalSpeed, yaw };
}

/** The N64's pad changes no input, so the plan's own frames serve unless a run went wrong. */
function gathered(input: Sliced<N64Frames>, planned: N64Frames): N64Frames {
  const own = slicedFrames(planned).slice(0, input.length);
  let frames = own;
  for (const [{ buttons, stick, length }, first] of slicesOf(input)) {
    const due = slicedFrames(own).slice(first, first + length);
    if (firstDifference(buttons, due.buttons) === length && firstDifference(stick, due.stick) === 2 * length) continue;
    if (frames === own) frames = { ...own, buttons: own.buttons.slice(), stick: own.stick.slice() };
    frames.buttons.set(buttons, first);
    frames.stick.set(stick, 2 * first);
  }
  return frames;
}

export function sm64Outcome(
  plan: Sm64Plan,
  inputs: Inputs<N64Frames>,
  { scene, heldButtons, draft }: Sm64Options,
): Sm64Outcome {
  const last = inputs.range?.[1] ?? plan.frames.length - 1;
  const before = draft?.before?.game === plan.game ? (draft.before as Sm64Outcome) : undefined;
  const { input: frames = plan.frames, simulation } = before?.predicted ?? {};
  const resumed = draft && { before: simulation && { frames, simulation } };
  const [due, actual] = forBothSides(inputs, (input) => {
    const options = { last, draft: resumed, inWindows: isSliced(input) };
    return (
      scene &&
      startSm64Plan(
        { ...plan, frames: isSliced(input) ? gathered(input, plan.frames) : input, heldButtons },
        scene,
        options,
      )
    );
  });
  const outcome: Sm64Outcome = {
    ...outcomeOf(plan, inputs, due?.simulation, actual?.simulation),
    scene,
    assumed: scene && assumptionsOf(plan, scene, last),
  };
  if (!due) return outcome;
  const sides = actual ? [due.simulation, actual.simulation] : [due.simulation];
  for (const [first, end] of windowsOf(inputs)) {
    for (const simulator of new Set([due, actual])) simulator?.advance(first, end);
    if (outcome.marios) continue;
    const reached = Math.min(...sides.map(({ length }) => length));
    const [predicted, observed] = sides.map(comparedColumns);
    if (actual && actual !== due)
      outcome.divergence = firstDivergence(predicted, observed, due.simulation.origin, first, Math.min(end, reached));
    const frame = outcome.divergence?.frame ?? reached - 1;
    const hasEnded = reached < end || end === inputs.predicted.length || reached === inputs.observed?.length;
    if (outcome.divergence || hasEnded) outcome.marios = frame < 0 ? [] : sides.map((side) => sm64RowAt(side, frame));
  }
  outcome.shortfall = shortfallOf(due.simulation, last);
  return outcome;
}

export function checkSm64({ plan, scene }: Sm64Outcome, _observation: Observation, findings: Findings): void {
  if (!scene && plan.expectations.length > 0)
    findings.doubt("expectation", "the plan's expectations cannot be judged without a scene", `${ADVICE.giveScene}.`);
}
