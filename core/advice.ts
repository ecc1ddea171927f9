// What would fix a fault, in words that suit any caller. A message holds one of these whole, so an interface that has
// flags or buttons can find it by its code and word it in its own terms.

export const ADVICE = {
  padWithMotion: "Play it on the pro pad.",
  sayWhatShakeKeysMean: "Read the shake keys as buttons to press them, or as motion, on the pro pad, to shake.",
  readShakeKeysAsMotion: "which a game mod, or reading the shake keys as motion, turns back",
  choosePlayer: "Choose a player to read another.",
  nameGame: "If it is a ROM hack, name the game that it is made from.",
  readPlayerTwo: "choose player 2 to read the other.",
  saveTrace: "a run gives one to save",
  compareTrace: "Compare it with the script that was played",
  addTrace: "Compare the run's trace along with the capture.",
  nameMarkerChannel: "name the marker's channel",
  nameVsyncChannel: "name the VSYNC channel",
  calibrate: "Calibrate the board first.",
  calibrateAgain: "Calibrate the board again, and play at the delay that it stores.",
  confirmCalibration: "Confirm the stored calibration, which takes a few probes, and leave the pad plugged in.",
  wireVsync: "Wire VSYNC and calibrate the board, or use a plan that works at any timing.",
  confirmRun: "Play it with probes before and after, or wire VSYNC, or use a plan that works at any timing.",
  matchNeedsProbes: "a run is a match only with probes before and after it",
  confirmAgain: "Play it again with probes, where the game does not lag. If this keeps happening, wire VSYNC.",
  probeInMenu: "The menu probe leaves him where he is.",
  otherGame: "If the script is for another game, take it for no game.",
  diagnose: "a diagnosis of the board says more.",
  reconnectPad: "plug the pad in again until it is polled every 8 ms, or use an original Switch.",
  simulate: "A simulation of the plan shows what is not modelled.",
  verifyInputOnly: "To verify only the input, take the script for no game.",
  keepLeadIn: "Keep the default lead-in, or make sure that the pad was at rest before the run.",
  giveStart: "A starting state puts Mario at the first frame of the range.",
  givePosition: "Give a starting state with a position, or a JSON scene with `collision` and `start`.",
  giveScene: "Give it a scene, or name one with a `scene FILE` line in a plan",
  giveGoal: "give a goal, moves, or a subject to maximize",
  finerSticks: "The pro pad has finer sticks. Or give the move more margin.",
  checkSetUp: "Diagnose the board to check its set-up.",
  showFrame: "Any other frame can be shown by its number.",
  explainFrame: "Any other frame can be explained by its number.",
  readJson: "which the JSON form lists",
  setUpBoard: "until it has been flashed",
  streamPlans: "a run streams them",
  storePlan: "store one first",
  makeRoom: "remove a stored plan, or stream this one, which takes no room",
  fixOrForce: "Fix the script, try the pro pad, or force it to be stored as it is.",
  picoForMotion: "play it from a Raspberry Pi Pico as the pro pad",
  installFirmware: "flashing installs it",
  updateFirmware: "flashing installs this version's",
  checkFlashed: "that it has been flashed",
  storeWiring: "store a wiring on it first",
  addPin: "add one to its pin map",
} as const;

export type AdviceCode = keyof typeof ADVICE;

const CODES = Object.keys(ADVICE) as AdviceCode[];

/** The text with each piece of advice in an interface's own words. */
export function rewordAdvice(text: string, wording: Readonly<Record<AdviceCode, string>>): string {
  return CODES.reduce((reworded, code) => reworded.replaceAll(ADVICE[code], () => wording[code]), text);
}
