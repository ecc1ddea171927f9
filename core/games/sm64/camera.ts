// We run no camera. This is what a scene says of it, and how a result states that.

import { counted } from "../../wording.ts";
import { HALF_TURN } from "./arithmetic.ts";
import type { Sm64Scene } from "./scene.ts";

/** The yaw from Mario to the camera, as a simulation took it. */
export type CameraAssumption = { source: "default" | "scene"; yaw: number } | { source: "list"; frames: number };

/** One for each frame; the last holds. */
export function cameraYawsOf({ cameraYaw, start }: Sm64Scene): readonly number[] {
  const yaws = cameraYaw ?? (start.faceYaw ?? 0) + HALF_TURN;
  return typeof yaws === "number" ? [yaws] : yaws;
}

export function cameraOf(scene: Sm64Scene): CameraAssumption {
  const yaws = cameraYawsOf(scene);
  if (yaws.length > 1) return { source: "list", frames: yaws.length };
  return { source: scene.cameraYaw === undefined ? "default" : "scene", yaw: yaws[0] & 0xffff };
}

export function cameraText(camera: CameraAssumption): string {
  if (camera.source === "list")
    return `the scene's camera yaws for ${counted(camera.frames, "frame")}, then the last of them`;
  return `a camera fixed at yaw ${camera.yaw}${camera.source === "default" ? ", behind Mario as he starts" : ""}`;
}
