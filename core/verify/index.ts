export type { Capture, CaptureTiming } from "./checks/capture.ts";
export type { Timing } from "./checks/check-timing.ts";
export type { Margin } from "./checks/window.ts";
export type { Divergence } from "./differences.ts";
export type { Doubt, DoubtKind, Problem, ProblemKind, Verdict } from "./findings.ts";
export { Judge, type JudgeOptions, judge, judgeCapture } from "./judge.ts";
export { type Judgement, type RecordingMatch, withConfirmation } from "./judgement.ts";
export { judgeRecording } from "./recording.ts";
export {
  type BoardName,
  type Calibration,
  type Confirmation,
  type Evidence,
  IDLE_FRAME,
  type Trace,
  type TraceFault,
  type TraceFaultKind,
} from "./trace.ts";
