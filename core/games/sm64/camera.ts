// We run no camera. This is what a scene says of it, and how a result states that.

import { frameRange, quoted } from "../../wording.ts";
import { HALF_TURN } from "./arithmetic.ts";
import type { CameraFile } from "./camera-file.ts";
import type { Sm64Scene } from "./scene.ts";

/** The yaw from Mario to the camera, as a simulation took it. `endsEarly`: before the plan's last frame. */
export type CameraAssumption =
  | { source: "default" | "fixed"; yaw: number }
  | { source: "list"; frames: [number, number]; endsEarly: boolean }
  | ({ source: "file"; frames: [number, number]; endsEarly: boolean } & Omit<CameraFile, "spans">);

/** One for each frame; the last holds. */
export function cameraYawsOf({ cameraYaw, start }: Sm64Scene): readonly number[] {
  const yaws = cameraYaw ?? (start.faceYaw ?? 0) + HALF_TURN;
  return typeof yaws === "number" ? [yaws] : yaws;
}

/** The first of those frames that needs the camera's yaw and that the scene's file leaves out, with a clause for it. */
export function firstMissingYaw(
  { cameraFile }: Sm64Scene,
  from: number,
  end: number,
  needsYaw: (frame: number) => boolean,
): { frame: number; reason: string } | undefined {
  if (!cameraFile) return undefined;
  const { file, spans } = cameraFile;
  for (let frame = from, span = 0; frame < end; frame++) {
    while (span < spans.length && spans[span][1] < frame) span++;
    if (frame >= (spans[span]?.[0] ?? end) || !needsYaw(frame)) continue;
    if (span === spans.length)
      return { frame, reason: `the camera yaws in ${file} end on frame ${spans[span - 1][1]}` };
    if (span > 0) return { frame, reason: `the camera yaws in ${file} skip that frame` };
    const remedy = `if that row is the script's frame 0, give its number as "frameZero" in the scene`;
    return { frame, reason: `the camera yaws in ${file} begin on frame ${spans[0][0]} (${remedy})` };
  }
  return undefined;
}

export function cameraOf(scene: Sm64Scene, lastFrame: number): CameraAssumption {
  const yaws = cameraYawsOf(scene);
  const last = yaws.length - 1;
  const endsEarly = last < lastFrame;
  if (scene.cameraFile) {
    const { spans, ...file } = scene.cameraFile;
    return { source: "file", ...file, frames: [spans[0][0], last], endsEarly };
  }
  if (last > 0) return { source: "list", frames: [0, last], endsEarly };
  return { source: scene.cameraYaw === undefined ? "default" : "fixed", yaw: yaws[0] & 0xffff };
}

export function cameraText(camera: CameraAssumption): string {
  if ("yaw" in camera)
    return `a camera fixed at yaw ${camera.yaw}${camera.source === "default" ? " (behind Mario as he starts)" : ""}`;
  const frames = `frames ${frameRange(...camera.frames)}`;
  if (camera.source === "list")
    return `the scene's camera yaws for ${frames}${camera.endsEarly ? " (after which the last holds)" : ""}`;
  const { file, column, frameColumn, frameZero, endsEarly } = camera;
  const notes = [
    `column ${quoted(column)}`,
    frameColumn && frameZero ? `${frameColumn} ${frameZero} is frame 0` : "",
    endsEarly ? "it ends before the plan" : "",
  ];
  return `the camera yaws in ${file} for ${frames} (${notes.filter(Boolean).join("; ")})`;
}
