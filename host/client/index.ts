// `framestick/client`: the part of the public API that needs no Node. Every value that it exports is named in docs/.

export { PADS } from "../../core/consoles/index.ts";
export { N64Button, type N64ButtonName } from "../../core/consoles/n64/buttons.ts";
export type * from "../../core/consoles/pad.ts";
export { SwitchButton, type SwitchButtonName } from "../../core/consoles/switch/buttons.ts";
export { RESTING_MOTION } from "../../core/consoles/switch/motion.ts";
export { BoardError, CalibrationError, FramestickError, InputError, type SourceLocation } from "../../core/errors.ts";
export { type CaptureChannels, parseCapture } from "../../core/formats/capture/capture-file.ts";
export { type EditedScript, editScript, type FrameChange } from "../../core/formats/edit/edit-script.ts";
export type { ScriptOptions, WrittenScript } from "../../core/formats/format.ts";
export type { ScriptFormat, WritableFormat } from "../../core/formats/index.ts";
export { joinScripts, partOfPlan } from "../../core/formats/join.ts";
export { parseScript } from "../../core/formats/read.ts";
export type { Script } from "../../core/formats/script.ts";
export { assertPlayable } from "../../core/formats/script.ts";
export { formatTrace, parseTrace } from "../../core/formats/trace/trace-file.ts";
export { writeScript } from "../../core/formats/write.ts";
export { type GameName, type Plan, resolveSteering, withGame } from "../../core/games/index.ts";
export * from "../../core/games/odyssey/library.ts";
export { type Prediction, type PredictOptions, predict } from "../../core/games/predict.ts";
export * from "../../core/games/sm64/library.ts";
export type { ExpectationResult } from "../../core/plan/expectations.ts";
export {
  MOTION_AXES,
  type N64Frames,
  neutralN64Frames,
  neutralSwitchFrames,
  STICK_MAX,
  type SwitchFrames,
} from "../../core/plan/frames.ts";
export * from "../../core/plan/plan.ts";
export type { FrameRange } from "../../core/plan/range.ts";
export { parseSweep, type Sweep } from "../../core/plan/sweep.ts";
export { reportCsv } from "../../core/results/csv.ts";
export type { ResultJson } from "../../core/results/json.ts";
export { resultJson } from "../../core/results/json.ts";
export {
  type Attempt,
  type AttemptJson,
  attemptCsv,
  attemptJson,
  attemptText,
} from "../../core/results/series/attempt.ts";
export type { SeriesJson, SeriesRow, SeriesTable, SeriesWindow } from "../../core/results/series/table.ts";
export type { Reportable, Result } from "../../core/results/text.ts";
export { resultText } from "../../core/results/text.ts";
export { type SearchResult, searchText } from "../../core/search/result.ts";
export * from "../../core/verify/index.ts";
export { compareRumble, type RumbleComparison } from "../../core/verify/rumble/compare.ts";
export { type RumbleEvent, type RunRumble, rumbleEvents, runRumble } from "../../core/verify/rumble/events.ts";
export { exitCodeOf } from "../exit-codes.ts";
export type {
  Board,
  BoardStatus,
  BoardStorage,
  Playback,
  PlayOptions,
  Progress,
  SavedTrace,
  SaveOptions,
  States,
  StoredFiles,
  StoredPlan,
  Waiting,
} from "./boards/board.ts";
export type { HostClock, Transport, TransportOptions, TransportPort } from "./boards/connection.ts";
export { Esp32Board } from "./boards/esp32/board.ts";
export { ESP32_CHIPS } from "./boards/esp32/chips.ts";
export { changePins, defaultPins, type PinMap } from "./boards/esp32/pin-map.ts";
export { type OpenBoardOptions, openBoard } from "./boards/open.ts";
export { type WebSerialPort, webSerialTransport } from "./boards/web-serial.ts";
export { type CalibrateOptions, type CalibrationResult, calibrate } from "./calibration/calibrate.ts";
export { calibrateSticks, type StickCalibrationOptions, type StickQuestion } from "./calibration/calibrate-sticks.ts";
export { type ConfirmOptions, confirmAround, runConfirmed } from "./calibration/confirm.ts";
export type { Answerer, Answering, ProbeQuestion } from "./calibration/prober.ts";
export {
  calibrateByRumble,
  NoRumbleError,
  type RumbleCalibrateOptions,
  rumbleAnswerer,
} from "./calibration/rumble-answers.ts";
export { type Check, type DoctorOptions, diagnose } from "./doctor.ts";
export { encodePlan } from "./encode-plan.ts";
export { type PadInput, PassThroughRecorder, passThrough } from "./pass-through.ts";
export { type RunOptions, type RunResult, runPlan } from "./run-plan.ts";
export { type SearchOptions, type SearchProgress, search } from "./search.ts";
export { runConfirmedSeries, type SeriesConfirmOptions } from "./series/confirmed.ts";
export { runSeries } from "./series/run-series.ts";
export type { PlanSource, SeriesOptions } from "./series/variants.ts";
export {
  readSavedRun,
  runStoredPlan,
  type StoreOptions,
  type StoreResult,
  storageOf,
  storePlan,
} from "./stored-plans.ts";
