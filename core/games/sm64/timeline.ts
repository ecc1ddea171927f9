import { eventsOf, type Sm64Event, Sm64Flag } from "./events.ts";
import { SM64_ACTIONS, type Sm64Action } from "./mario/action.ts";
import type { Vector } from "./scene.ts";
import type { Sm64Columns } from "./simulate-plan.ts";
import { SM64_SURFACE_TYPES, type SurfaceType } from "./surface-types.ts";

/** Mario after one frame of a simulation. */
export interface Sm64Row {
  frame: number;
  action: Sm64Action;
  position: Vector;
  speed: number;
  verticalSpeed: number;
  deFactoSpeed: number;
  yaw: number;
  pitch: number;
  health: number;
  cameraYaw: number;
  floorHeight: number;
  floorType: SurfaceType;
  events: Sm64Event[];
}

export function sm64RowAt(columns: Sm64Columns, frame: number): Sm64Row {
  const at = frame - columns.origin;
  return {
    frame,
    action: SM64_ACTIONS[columns.action[at]],
    position: [columns.x[at], columns.y[at], columns.z[at]],
    speed: columns.speed[at],
    verticalSpeed: columns.verticalSpeed[at],
    deFactoSpeed: columns.deFactoSpeed[at],
    yaw: columns.yaw[at],
    pitch: columns.pitch[at],
    health: columns.health[at],
    cameraYaw: columns.cameraYaw[at],
    floorHeight: columns.floorHeight[at],
    floorType: SM64_SURFACE_TYPES[columns.floorType[at]],
    events: eventsOf(columns.flags[at]),
  };
}

/** The first and last frames, and those on which the action or the events change. */
export function changingFrames({ first, length, action, flags }: Sm64Columns): number[] {
  const frames: number[] = [];
  for (let frame = first; frame < length; frame++)
    if (
      frame === first ||
      frame === length - 1 ||
      action[frame] !== action[frame - 1] ||
      flags[frame] !== flags[frame - 1]
    )
      frames.push(frame);
  return frames;
}

/** The first frame of each event that happens. */
export function firstEvents(columns: Sm64Columns): Partial<Record<Sm64Event, number>> {
  const { length, flags, origin } = columns;
  const first = Math.max(columns.first, origin);
  const simulated = flags.subarray(first - origin, length - origin);
  const seen = simulated.reduce((all, each) => all | each, 0);
  const firstOf = (event: Sm64Event): number => first + simulated.findIndex((each) => (each & Sm64Flag[event]) !== 0);
  return Object.fromEntries(eventsOf(seen).map((event) => [event, firstOf(event)]));
}
