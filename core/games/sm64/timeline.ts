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
  return {
    frame,
    action: SM64_ACTIONS[columns.action[frame]],
    position: [columns.x[frame], columns.y[frame], columns.z[frame]],
    speed: columns.speed[frame],
    verticalSpeed: columns.verticalSpeed[frame],
    deFactoSpeed: columns.deFactoSpeed[frame],
    yaw: columns.yaw[frame],
    pitch: columns.pitch[frame],
    health: columns.health[frame],
    cameraYaw: columns.cameraYaw[frame],
    floorHeight: columns.floorHeight[frame],
    floorType: SM64_SURFACE_TYPES[columns.floorType[frame]],
    events: eventsOf(columns.flags[frame]),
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
export function firstEvents({ first, length, flags }: Sm64Columns): Partial<Record<Sm64Event, number>> {
  const simulated = flags.subarray(first, length);
  const seen = simulated.reduce((all, each) => all | each, 0);
  const firstOf = (event: Sm64Event): number => first + simulated.findIndex((each) => (each & Sm64Flag[event]) !== 0);
  return Object.fromEntries(eventsOf(seen).map((event) => [event, firstOf(event)]));
}
