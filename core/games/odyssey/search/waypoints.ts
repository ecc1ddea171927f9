// The platforms by which to reach a far one.
import type { Mario } from "../mario/mario.ts";
import { Rectangle } from "../mario/stage.ts";

enum Hop {
  /** What a landing and a new run-up cost, in units. */
  least = 1000,
  /** Past this length a hop soon becomes impossible. */
  long = 2500,
  /** Units of length that a unit of height takes. */
  rise = 3,
}

/** Where to go from a platform, and how many hops are left from there. */
export interface Waypoint {
  platform: number;
  hopsLeft: number;
}

function hopCost(from: Rectangle, to: Rectangle): number {
  const across = Math.max(0, from.left - to.right, to.left - from.right);
  const along = Math.max(0, from.near - to.far, to.near - from.far);
  const rise = to.height - from.height;
  const length = Math.max(0, Math.hypot(across, along) + (rise > 0 ? Hop.rise * rise : rise / Hop.rise));
  return Hop.least + length * (1 + (length / Hop.long) ** 2);
}

/** By the number of the platform that he last stood on. 0 is the floor or, with none, where he starts. */
export function waypointsTo(goal: number, { stage, floor, position, height }: Mario): Waypoint[] {
  const { x, y } = position;
  const hasFloor = Number.isFinite(floor);
  const places = [new Rectangle(hasFloor ? { height: floor } : { x: [x, x], y: [y, y], height }), ...stage.platforms];
  const waypoints = places.map(() => ({ platform: goal, hopsLeft: 0 }));
  const costs = places.map((place) => hopCost(place, places[goal]));
  // Dijkstra's method. The floor is never aimed for: he comes down to it by himself.
  const open = new Set([...places.keys()].filter((number) => number !== goal));
  while (open.size > 0) {
    const nearest = [...open].reduce((one, other) => (costs[other] < costs[one] ? other : one));
    open.delete(nearest);
    for (const number of nearest > 0 ? open : []) {
      const cost = costs[nearest] + hopCost(places[number], places[nearest]);
      if (cost >= costs[number]) continue;
      costs[number] = cost;
      waypoints[number] = { platform: nearest, hopsLeft: waypoints[nearest].hopsLeft + 1 };
    }
  }
  return waypoints;
}
