import {
  AXIS_NAMES,
  type AxisName,
  type AxisWiring,
  TRIAL_MS,
  WIRING_VERSION,
  type Wiring,
} from "../../../core/boards/wiring.ts";
import { calibrationStopped } from "../../../core/errors.ts";
import { clamp } from "../../../core/numbers.ts";
import { sleep } from "../boards/connection.ts";
import type { Esp32Board } from "../boards/esp32/board.ts";
import type { PinMap } from "../boards/esp32/pin-map.ts";

export const HIGHEST_LEVEL = 255;
/** With fewer steps than this from the centre to an end, a stick's angle can be off by more than a degree. */
const LEAST_STEPS = 32;

export interface StickQuestion {
  axis: AxisName;
  goal: "centre" | "high" | "low";
  /** What the axis is being held at. */
  level: number;
  /** Why that level was not accepted. */
  objection?: string;
}

export interface StickCalibrationOptions {
  /** Gives the level to try next, or `accept` once the stick is at the goal. */
  ask(question: StickQuestion): Promise<number | "accept">;
  /** Axes that stay on the pins that they have here are not calibrated again. */
  keep?: Wiring;
  signal?: AbortSignal;
}

const MIDDLE_LEVEL = 128;

function objectionTo({ goal, level }: StickQuestion, { centre, high }: AxisWiring): string | undefined {
  if (goal === "centre")
    return Math.min(level, HIGHEST_LEVEL - level) < LEAST_STEPS
      ? "That leaves no room to tilt on one side."
      : undefined;
  if (Math.abs(level - centre) < LEAST_STEPS)
    return `That is under ${LEAST_STEPS} steps from the centre. If the stick is at its edge, the voltage divider must reduce the signal more.`;
  return goal === "low" && level < centre === high < centre ? "That is the same side as the other end." : undefined;
}

/** Holds a trial wiring for as long as the answer takes. */
async function holdUntil<Answer>(board: Esp32Board, wiring: Wiring, ask: () => Promise<Answer>): Promise<Answer> {
  await board.tryWiring(wiring);
  const answered = new AbortController();
  const renew = async (): Promise<void> => {
    for (await sleep(board.clock, TRIAL_MS / 3, answered.signal); !answered.signal.aborted; ) {
      await board.tryWiring(wiring);
      await sleep(board.clock, TRIAL_MS / 3, answered.signal);
    }
  };
  const [answer] = await Promise.all([ask().finally(() => answered.abort()), renew()]);
  return answer;
}

async function findLevel(
  board: Esp32Board,
  wiring: Wiring,
  index: number,
  goal: StickQuestion["goal"],
  { ask, signal }: StickCalibrationOptions,
): Promise<number> {
  const axis = wiring.axes[index];
  for (let question: StickQuestion = { axis: AXIS_NAMES[index], goal, level: axis.centre }; ; ) {
    const trial = { ...wiring, axes: wiring.axes.with(index, { ...axis, centre: question.level }) };
    const answer = await holdUntil(board, trial, () => ask(question));
    if (signal?.aborted) throw calibrationStopped();
    const objection = answer === "accept" ? objectionTo(question, axis) : undefined;
    if (answer === "accept" && !objection) return question.level;
    const level = answer === "accept" ? question.level : clamp(Math.round(answer), 0, HIGHEST_LEVEL);
    question = { ...question, level, objection };
  }
}

/** Finds each axis's centre and ends from what the user sees the stick do, and stores them with the pin map. */
export async function calibrateSticks(
  board: Esp32Board,
  pins: PinMap,
  options: StickCalibrationOptions,
): Promise<Wiring> {
  const kept = pins.axes.map((pin, index) =>
    options.keep?.axes[index]?.pin === pin ? options.keep.axes[index] : undefined,
  );
  const fresh = { low: MIDDLE_LEVEL, centre: MIDDLE_LEVEL, high: MIDDLE_LEVEL };
  const wiring = {
    version: WIRING_VERSION,
    ...pins,
    axes: pins.axes.map((pin, index) => kept[index] ?? { pin, ...fresh }),
  };
  const open = pins.axes.flatMap((_, index) => (kept[index] ? [] : [index]));
  // Centres come first, since a stick that is off centre on one axis reaches its edge early on the other.
  for (const index of open) wiring.axes[index].centre = await findLevel(board, wiring, index, "centre", options);
  for (const index of open)
    for (const goal of ["high", "low"] as const)
      wiring.axes[index][goal] = await findLevel(board, wiring, index, goal, options);
  await board.saveWiring(wiring);
  return wiring;
}
