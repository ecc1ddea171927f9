import { ADVICE } from "../../../advice.ts";
import type { FrameRange } from "../../../plan/range.ts";
import { decimal, point, table } from "../../../wording.ts";
import { framesText, type Question } from "../../game.ts";
import { cameraText } from "../camera.ts";
import { type Sm64Event, Sm64Flag } from "../events.ts";
import type { Sm64Outcome } from "../outcome.ts";
import { FULL_HEALTH, type Vector } from "../scene.ts";
import type { Sm64Simulation } from "../simulate-plan.ts";
import { startText } from "../start.ts";
import { firstEvents, type Sm64Row, sm64RowAt } from "../timeline.ts";
import type { Sm64Stop } from "../world.ts";

function stopText({ frame, reason }: Sm64Stop): string {
  return `Stopped on frame ${frame}: ${reason}.`;
}

/** One with a third part is shown only if that holds for some row. */
const COLUMNS: [heading: string, cell: (row: Sm64Row) => string, isNotable?: (row: Sm64Row) => boolean][] = [
  ["Frame", ({ frame }) => `${frame}`],
  ["Action", ({ action }) => action],
  ["X", ({ position }) => decimal(position[0])],
  ["Y", ({ position }) => decimal(position[1])],
  ["Z", ({ position }) => decimal(position[2])],
  ["Speed", ({ speed }) => decimal(speed)],
  ["De facto", (row) => decimal(row.deFactoSpeed), (row) => decimal(row.speed) !== decimal(row.deFactoSpeed)],
  ["Vertical", ({ verticalSpeed }) => decimal(verticalSpeed)],
  ["Yaw", ({ yaw }) => `${yaw}`],
  ["Pitch", ({ pitch }) => `${pitch}`, ({ events }) => events.includes("water")],
  ["Health", ({ health }) => `${health}`, ({ health }) => health < FULL_HEALTH],
  ["Floor", ({ floorType }) => floorType, ({ floorType }) => floorType !== "default"],
  ["Events", ({ events }) => events.join(", ")],
];

export function rowTable(rows: readonly Sm64Row[]): string {
  const columns = COLUMNS.filter(([, , isNotable]) => !isNotable || rows.some(isNotable));
  return table([columns.map(([heading]) => heading), ...rows.map((row) => columns.map(([, cell]) => cell(row)))]);
}

export const CRASH_TEXT = "a float overflows, which crashes a console. From there on, only an emulator follows.";

/** What a user must not miss: a drop, a parallel universe, and a crash. */
export function findings(simulation: Sm64Simulation): { frame: number; text: string }[] {
  const { drop, passed } = simulation;
  const kept = firstEvents(simulation);
  const firstOf = (event: Sm64Event): { frame: number; position: Vector } | undefined =>
    passed?.find(({ flags }) => flags & Sm64Flag[event]) ??
    (kept[event] === undefined ? undefined : sm64RowAt(simulation, kept[event]));
  const [crash, away] = [firstOf("crash"), firstOf("parallel-universe")];
  const found: ReturnType<typeof findings> = [];
  if (drop) {
    const text = `the held object is dropped, and comes to ${point(drop.position)}.`;
    found.push({ frame: drop.frame, text });
  }
  if (away) {
    const universe = away.position.map((axis) => Math.floor((Math.trunc(axis) + 32768) / 65536)).join(", ");
    const text = `Mario enters parallel universe (${universe}). The camera's code, which is not modelled, can crash a console there.`;
    found.push({ frame: away.frame, text });
  }
  if (crash) found.push({ frame: crash.frame, text: CRASH_TEXT });
  return found;
}

/** As a noun phrase. */
export function assumptionsText({ scene, assumed }: Sm64Outcome): string | undefined {
  if (!scene || !assumed) return undefined;
  const own = [scene.platforms?.length && "the scene's platforms", scene.holp && "the held one"].filter(Boolean);
  return `${cameraText(assumed.camera)}, and no objects${own.length > 0 ? ` but ${own.join(" and ")}` : ""}`;
}

/** The part of the prediction that is told of. */
export function studied(simulation: Sm64Simulation, range: FrameRange | undefined): Sm64Simulation {
  const first = Math.max(simulation.first, range?.[0] ?? 0);
  const { drop, length } = simulation;
  return {
    ...simulation,
    first,
    length: Math.max(first, length),
    drop: drop && drop.frame >= first ? drop : undefined,
  };
}

/** The first lines of an answer: what was simulated, and on what assumptions. */
export function headline(outcome: Sm64Outcome, { file, sceneFile }: Question): string {
  const { assumed, range, plan } = outcome;
  const start = (range ?? plan.start) && assumed?.start;
  return [
    `${file}: ${framesText(outcome)} in ${sceneFile ?? "no scene"}`,
    ...(start ? [`Starts before frame ${start.frame}: ${startText(start)}.`] : []),
    ...(assumed ? [`Assumes ${assumptionsText(outcome)}.`] : []),
    ...(assumed?.notes ?? []),
  ].join("\n");
}

/** The findings, and the end of the model. */
export function findingLines(simulation: Sm64Simulation): string[] {
  const { first, stop } = simulation;
  const lines = findings(simulation).map(({ frame, text }) => `Frame ${frame}: ${text}`);
  if (stop) lines.push(stopText(stop));
  if (stop && stop.frame < first) lines.push(ADVICE.giveStart);
  return lines;
}

/** What the JSON of `simulate` and of `explain` share. */
export function commonJson(
  { plan, range, assumed }: Sm64Outcome,
  simulation: Sm64Simulation,
  { file, sceneFile }: Question,
): object {
  const { first, length, stop, drop, expectations } = simulation;
  const frames = plan.frames.length;
  return {
    file,
    game: plan.game,
    frames,
    range,
    scene: sceneFile,
    assumed,
    simulated: length - first,
    stop,
    drop,
    expectations,
  };
}
