export { type CaptureChannels, parseCapture } from "../../core/formats/capture/capture-file.ts";
export { readTrace, saveTrace } from "../../core/formats/trace/trace-file.ts";
export { resultJson } from "../../core/results/json.ts";
export { resultText } from "../../core/results/text.ts";
export { exitCodeOf } from "../exit-codes.ts";
export { type CompareOptions, compareFiles } from "../node/compare.ts";
export { Esp32Board } from "./boards/esp32/board.ts";
export { ESP32_CHIPS } from "./boards/esp32/chips.ts";
export { changePins, defaultPins, type PinMap } from "./boards/esp32/pin-map.ts";
export { type CalibrateOptions, type CalibrationResult, calibrate, type ProbeQuestion } from "./calibrate.ts";
export { calibrateSticks, type StickCalibrationOptions, type StickQuestion } from "./calibrate-sticks.ts";
export { type Check, type DoctorOptions, diagnose } from "./doctor.ts";
export { type RunOptions, type RunResult, runPlan } from "./run-plan.ts";
export {
  readSavedRun,
  runStoredPlan,
  type StoreOptions,
  type StoreResult,
  storageOf,
  storePlan,
} from "./stored-plans.ts";
