import { type AdviceCode, rewordAdvice } from "../../../core/advice.ts";

/** Core's advice in terms of commands and flags. It goes into JSON as it is, so it has no double quote. */
export const FLAG_ADVICE: Record<AdviceCode, string> = {
  padWithMotion: "Use --pad pro.",
  sayWhatShakeKeysMean: "Add --shake-keys buttons to press them, or --shake-keys motion --pad pro to shake.",
  readShakeKeysAsMotion: "which a game mod or --shake-keys motion turns back",
  choosePlayer: "Choose with --player.",
  nameGame: "If it is a ROM hack, name its game with --game.",
  readPlayerTwo: "--player 2 reads the other.",
  saveTrace: "`framestick run --trace FILE` saves one",
  compareTrace: "Judge it with `framestick compare SCRIPT TRACE`",
  addTrace: "Give the run's trace too: `framestick compare PLAN TRACE CAPTURE`.",
  nameMarkerChannel: "choose with --marker-channel",
  nameVsyncChannel: "choose with --vsync-channel",
  calibrate: "Run `framestick calibrate`.",
  calibrateAgain: "Run `framestick calibrate` again, and play at the delay that it stores.",
  confirmCalibration:
    "Run `framestick calibrate`, which confirms the stored calibration in a few probes, and leave the pad plugged in.",
  wireVsync:
    "Wire VSYNC and run `framestick calibrate`, or plan a spin that works at any timing, with `framestick optimize --any-phase`.",
  confirmRun:
    "Use `framestick run --confirm`, which finds that out. Or wire VSYNC, or plan a spin that works at any timing, with `framestick optimize --any-phase`.",
  matchNeedsProbes: "a run is a match only with --confirm",
  confirmAgain: "Try --confirm again, where the game does not lag. If this keeps happening, wire VSYNC.",
  probeInMenu: "--probe menu leaves him where he is.",
  otherGame: "If the script is for another game, add --game none, or the line `game none` at the top of a plan.",
  diagnose: "`framestick doctor` says more.",
  reconnectPad: "plug the pad in again until `framestick doctor` shows 8 ms, or use an original Switch.",
  simulate: "`framestick simulate` says which part of the plan is not modelled.",
  verifyInputOnly: "To verify only the input, add --game none.",
  keepLeadIn: "Leave out --lead-in, or make sure that the pad was at rest before the run.",
  giveStart: "--start puts Mario at the first frame of the range: give `scene`, or a state.",
  givePosition: "Give --start a state such as `at (X, Y, Z) yaw N`, or a JSON scene with `collision` and `start`.",
  giveScene: "Name one with --scene FILE, or with a `scene FILE` line in a plan",
  giveGoal: "give a goal with --goal, moves with --moves, or a subject with --maximize",
  finerSticks: "--pad pro has finer sticks. Or give the move more margin: `framestick explain` shows how much it has.",
  checkSetUp: "`framestick doctor` checks the set-up.",
  showFrame: "--frame shows any other.",
  explainFrame: "--frame explains any other frame.",
  readJson: "which --json lists",
  setUpBoard: "until `framestick flash` has set it up",
  streamPlans: "`framestick run` streams them",
  storePlan: "`framestick upload` stores one",
  makeRoom: "`framestick remove` makes room, and `framestick run` streams a plan of any length",
  fixOrForce: "Fix the script, try --pad pro, or add --force to store it as it is.",
  picoForMotion: "play it from a Raspberry Pi Pico with --pad pro",
  installFirmware: "`framestick flash` installs it",
  updateFirmware: "`framestick flash` installs this version's",
  checkFlashed: "that `framestick flash` has set it up",
  storeWiring: "run `framestick wire`",
  addPin: "`framestick wire --pins` gives it one",
};

export function withFlagAdvice(text: string): string {
  return rewordAdvice(text, FLAG_ADVICE);
}
