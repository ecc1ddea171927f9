// Super Mario 64's part of the report and the CSV.

import { ADVICE } from "../../advice.ts";
import type { Fact, Mark, Quantity, QuantityChart, QuantitySource } from "../../plots.ts";
import { countUpTo, quantitiesOf } from "../../plots.ts";
import { counted, point, sentence } from "../../wording.ts";
import type { GamePlots } from "../game.ts";
import { eventsOf, Sm64Flag } from "./events.ts";
import { mapOf } from "./map.ts";
import {
  type Action,
  isAirborne,
  isDying,
  isHelpless,
  isMoving,
  isOnFoot,
  isSwimming,
  SM64_ACTIONS,
} from "./mario/action.ts";
import type { Sm64Outcome, Sm64Side } from "./outcome.ts";
import { FULL_HEALTH } from "./scene.ts";
import type { Sm64Columns, Sm64Simulation } from "./simulate-plan.ts";
import { startedScene, startText } from "./start.ts";
import { SM64_SURFACE_TYPES } from "./surface-types.ts";
import { assumptionsText, CRASH_TEXT, findings, studied } from "./text/findings.ts";

/** Cut where the simulation stopped: the zeros after that would read as a Mario at rest. */
function sm64Source(
  quantity: Quantity,
  name: Exclude<keyof Sm64Columns, "first" | "length" | "origin">,
): QuantitySource<Sm64Side> {
  return [quantity, ({ simulation }) => simulation?.[name].subarray(0, simulation.length)];
}

const SLIDES = /_slide$/;
const HURTS = /_kb$|bonk|hit_wall|^lava_boost$/;

function familyOf(name: string, action: Action): string {
  if (isHelpless(action) || isDying(action) || HURTS.test(name)) return "hurt";
  if (isSwimming(action)) return "water";
  if (isAirborne(action)) return "air";
  if (!isOnFoot(action)) return "other";
  return SLIDES.test(name) ? "turn" : isMoving(action) ? "ground" : "still";
}

const QUANTITIES: QuantitySource<Sm64Side>[] = [
  sm64Source({ key: "action", label: "Action", words: SM64_ACTIONS, families: SM64_ACTIONS.map(familyOf) }, "action"),
  sm64Source({ key: "x", label: "X" }, "x"),
  sm64Source({ key: "y", label: "Y" }, "y"),
  sm64Source({ key: "z", label: "Z" }, "z"),
  sm64Source({ key: "speed", label: "Speed" }, "speed"),
  sm64Source({ key: "de_facto_speed", label: "De facto" }, "deFactoSpeed"),
  sm64Source({ key: "vertical_speed", label: "Vertical speed" }, "verticalSpeed"),
  sm64Source({ key: "yaw", label: "Yaw" }, "yaw"),
  sm64Source({ key: "floor_height", label: "Floor height" }, "floorHeight"),
  sm64Source({ key: "flags", label: "Events", bits: Sm64Flag }, "flags"),
  sm64Source({ key: "camera_yaw", label: "Camera yaw" }, "cameraYaw"),
  sm64Source({ key: "floor_type", label: "Floor type", words: SM64_SURFACE_TYPES }, "floorType"),
  sm64Source({ key: "pitch", label: "Pitch" }, "pitch"),
  sm64Source({ key: "health", label: "Health" }, "health"),
];

function crashOn(frame: number, reason: string): Partial<Mark> {
  return { kind: "fault", isFatal: true, headline: sentence(`the game crashes on frame ${frame}: ${reason}`) };
}

function sm64Marks(simulation: Sm64Simulation): Mark[] {
  const { first, length, flags, stop } = simulation;
  const found = findings(simulation);
  const marks: Mark[] = [];
  const titles = new Map<number, string>();
  for (let frame = first; frame < length; frame++) {
    const begun = frame > 0 ? flags[frame] & ~flags[frame - 1] : flags[0];
    if (begun === 0) continue;
    const title = titles.get(begun) ?? eventsOf(begun).join(", ");
    titles.set(begun, title);
    marks.push({ frame, kind: begun & Sm64Flag.crash ? "fault" : "event", title });
  }
  for (const { frame, text } of found) {
    const mark = marks[countUpTo(marks, frame) - 1];
    if (mark?.frame === frame) mark.detail = [mark.detail, sentence(text)].filter(Boolean).join("\n");
  }
  const crash = marks.find(({ kind }) => kind === "fault");
  if (crash) Object.assign(crash, crashOn(crash.frame, CRASH_TEXT));
  if (stop) {
    const { frame, reason } = stop;
    const mark: Mark = { frame, kind: "unknown", title: "Simulation stopped", detail: sentence(reason) };
    marks.push(stop.kind === "crash" ? { ...mark, ...crashOn(frame, reason) } : mark);
  }
  return marks;
}

function gist({ predicted: { simulation } }: Sm64Outcome): string {
  if (!simulation) return `Nothing is simulated, as there is no scene. ${sentence(ADVICE.giveScene)}`;
  const { first, length, action, x, y, z } = simulation;
  if (length <= first) return "No frame is simulated.";
  const last = length - 1;
  return `Mario ends frame ${last} in ${SM64_ACTIONS[action[last]]} at ${point([x[last], y[last], z[last]])}.`;
}

const CHARTS: QuantityChart[] = [
  { key: "speed", title: "Speed", height: 90, covers: [0, 8], note: "Forward speed, in units a frame." },
  { key: "y", title: "Height", height: 70, covers: [] },
];

const HEALTH_CHART: QuantityChart = {
  key: "health",
  title: "Health",
  height: 70,
  covers: [0, FULL_HEALTH],
  note: "256 to a wedge.",
};

function isEverHurt({ simulation }: Sm64Side): boolean {
  if (!simulation) return false;
  const { first, length, health } = simulation;
  for (let frame = first; frame < length; frame++) if (health[frame] < FULL_HEALTH) return true;
  return false;
}

export const SM64_PLOTS: GamePlots<Sm64Outcome> = {
  quantities: (outcome) => quantitiesOf(QUANTITIES, outcome),
  marks: ({ predicted }) => (predicted.simulation ? sm64Marks(predicted.simulation) : []),
  gist,
  facts(outcome): Fact[] {
    const { plan, predicted, range, assumed } = outcome;
    if (!predicted.simulation || !assumed) return [["Simulated", `nothing, as there is no scene. ${ADVICE.giveScene}`]];
    const { first, length } = studied(predicted.simulation, range);
    return [
      ["Simulated", `${length - first} of ${counted(range ? range[1] - first + 1 : plan.frames.length, "frame")}`],
      ["Start", `before frame ${assumed.start.frame}: ${startText(assumed.start)}`],
      ["Assumes", [`${assumptionsText(outcome)}.`, ...(assumed.notes ?? [])].join(" ")],
    ];
  },
  view: ({ plan, scene, predicted }) => ({
    stateKey: "action",
    charts: isEverHurt(predicted) ? [...CHARTS, HEALTH_CHART] : CHARTS,
    landmark: "lag",
    map: scene && mapOf(startedScene(plan, scene)),
  }),
};
