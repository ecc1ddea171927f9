export { Esp32Board } from "../board/esp32/board.ts";
export { ESP32_CHIPS } from "../board/esp32/chips.ts";
export { changePins, defaultPins, type PinMap } from "../board/esp32/pin-map.ts";
export { exitCodeOf } from "../exit-codes.ts";
export { resultText } from "../text/result.ts";
export { resultJson } from "../text/result-json.ts";
export { type CalibrateOptions, type CalibrationResult, calibrate, type ProbeQuestion } from "./calibrate.ts";
export { calibrateSticks, type StickCalibrationOptions, type StickQuestion } from "./calibrate-sticks.ts";
export { type CaptureChannels, parseCapture } from "./capture-file.ts";
export { type CompareOptions, compareFiles } from "./compare.ts";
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
export { readTrace, saveTrace } from "./trace-file.ts";
