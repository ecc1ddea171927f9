// What the report draws round Mario's path: the ground and its platforms.
import type { MapFace, WorldMap } from "../../plots.ts";
import { type Platform, Rectangle } from "./mario/stage.ts";
import type { OdysseyOutcome } from "./outcome.ts";

/** An endless platform is drawn this far past the path, or further for a long one. */
const BEYOND_PATH = 2000;

function facesOf(platform: Platform, reach: number): MapFace[] {
  const { height, ...edges } = new Rectangle(platform);
  const drawn = (edge: number): number => (Number.isFinite(edge) ? edge : Math.sign(edge) * reach);
  const [left, right, near, far] = [edges.left, edges.right, edges.near, edges.far].map(drawn);
  const diagonal = [left, height, near, right, height, far];
  return [
    { kind: "floor", triangle: [...diagonal, left, height, far] },
    { kind: "floor", triangle: [...diagonal, right, height, near] },
  ];
}

export function odysseyMap({ plan: { stage = {}, world }, predicted }: OdysseyOutcome): WorldMap {
  const { mario, cap } = predicted.simulation;
  const { x, y, height } = mario;
  const { platforms = [] } = stage;
  const edges = platforms.flatMap((platform) => [...(platform.x ?? []), ...(platform.y ?? [])]);
  let furthest = Math.max(0, ...edges.map(Math.abs));
  for (const column of platforms.length > 0 ? [x, y] : [])
    for (let frame = 0; frame < column.length; frame++) furthest = Math.max(furthest, Math.abs(column[frame]) || 0);
  const placed = world.filter(({ kind }) => !kind.startsWith("cap "));
  return {
    axes: ["x", "height", "y"],
    isDepthForward: true,
    companion: cap && { label: "cap", axes: ["cap_x", "cap_height", "cap_y"] },
    breaks: placed.map(({ frame }) => frame).sort((a, b) => a - b),
    floorLevel: stage.floor === "none" ? undefined : 0,
    faces: platforms.flatMap((platform) => facesOf(platform, 2 * furthest + BEYOND_PATH)),
    platforms: [],
    start: [0, height[0] || 0, 0],
  };
}
