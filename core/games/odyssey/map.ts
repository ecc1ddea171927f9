// What the report draws round Mario's path: the ground, and the cap.
import type { MapFace, WorldMap } from "../../plots.ts";
import { CapPhase } from "./mario/cap.ts";
import { type Platform, Rectangle } from "./mario/stage.ts";
import type { OdysseyOutcome } from "./outcome.ts";
import { trackMario } from "./track/track.ts";

/** An endless platform is drawn this far past the path, or further for a long one. */
const BEYOND_PATH = 2000;

/** Where the thrown cap is after each frame. NaN while he wears it, or its place is not known. */
export function capColumns({ plan, predicted, fresh }: OdysseyOutcome): Record<"x" | "y" | "height", Float32Array> {
  const [x, y, height] = [0, 1, 2].map(() => new Float32Array(plan.frames.length).fill(NaN));
  trackMario(
    { ...plan, frames: predicted.input },
    {
      fresh,
      watch({ cap }, { frame, certainty, knowsCap, knowsHeight }): void {
        const isOut = cap.phase !== CapPhase.worn && cap.phase !== CapPhase.gone && cap.phase !== CapPhase.circling;
        const hasFlown = cap.phase !== CapPhase.flying || cap.step >= 0;
        if (!isOut || !hasFlown || certainty === "unknown" || !knowsCap || !knowsHeight) return;
        x[frame] = cap.position.x;
        y[frame] = cap.position.y;
        height[frame] = cap.height;
      },
    },
  );
  return { x, y, height };
}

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
  const { x, y, height } = predicted.simulation.mario;
  const { platforms = [] } = stage;
  const edges = platforms.flatMap((platform) => [...(platform.x ?? []), ...(platform.y ?? [])]);
  let furthest = Math.max(0, ...edges.map(Math.abs));
  for (const column of platforms.length > 0 ? [x, y] : [])
    for (const value of column) furthest = Math.max(furthest, Math.abs(value) || 0);
  const placed = world.filter(({ kind }) => !kind.startsWith("cap "));
  return {
    axes: ["x", "height", "y"],
    isDepthForward: true,
    companion: { label: "cap", axes: ["cap_x", "cap_height", "cap_y"] },
    breaks: placed.map(({ frame }) => frame).sort((a, b) => a - b),
    floorLevel: stage.floor === "none" ? undefined : 0,
    faces: platforms.flatMap((platform) => facesOf(platform, 2 * furthest + BEYOND_PATH)),
    platforms: [],
    start: [0, height[0] || 0, 0],
  };
}
