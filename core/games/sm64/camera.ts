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

/** From 0 to 65535, one for each frame; the last holds. It is NaN on the frames that a table of yaws leaves out. */
export function cameraYawsOf({ cameraYaw, cameraFile, start }: Sm64Scene): readonly number[] {
  const yaws = cameraYaw ?? (start.faceYaw ?? 0) + HALF_TURN;
  if (typeof yaws === "number") return [yaws & 0xffff];
  if (!cameraFile) return yaws.map((yaw) => yaw & 0xffff);
  const known = new Array<number>(yaws.length + 1).fill(NaN);
  for (const [first, last] of cameraFile.spans)
    for (let frame = first; frame <= last && frame < yaws.length; frame++) known[frame] = yaws[frame] & 0xffff;
  return known;
}

export const yawOn = (yaws: readonly number[], frame: number): number => yaws[Math.min(frame, yaws.length - 1)];

/** Why a frame has no yaw, as a clause. */
export function missingYawText(table: CameraFile | undefined, frame: number): string {
  if (!table) return "the camera's yaw is not a number";
  const { file, spans } = table;
  const [first, last] = [spans[0][0], spans[spans.length - 1][1]];
  if (frame > last) return `the camera yaws in ${file} end on frame ${last}`;
  if (frame > first) return `the camera yaws in ${file} skip that frame`;
  const remedy = `if that row is the script's frame 0, give its number as "frameZero" in the scene`;
  return `the camera yaws in ${file} begin on frame ${first} (${remedy})`;
}

export function cameraOf(scene: Sm64Scene, lastFrame: number): CameraAssumption {
  const { cameraYaw, cameraFile } = scene;
  const last = Array.isArray(cameraYaw) ? cameraYaw.length - 1 : 0;
  const endsEarly = last < lastFrame;
  if (cameraFile && Array.isArray(cameraYaw)) {
    const { spans, ...file } = cameraFile;
    return { source: "file", ...file, frames: [spans[0][0], last], endsEarly };
  }
  if (last > 0) return { source: "list", frames: [0, last], endsEarly };
  return { source: cameraYaw === undefined ? "default" : "fixed", yaw: cameraYawsOf(scene)[0] };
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
