import { ADVICE, type AdviceCode, rewordAdvice } from "../../../core/advice.ts";

/** Core's advice in terms of the page's controls. What only the command line can do names its command. */
const PAGE_ADVICE: Partial<Record<AdviceCode, string>> = {
  padWithMotion: "Choose the pro pad.",
  sayWhatShakeKeysMean: "Say in the Edit tab whether they are buttons or shakes. Shakes need the pro pad.",
  calibrate: "Press Calibrate.",
  calibrateAgain: "Press Calibrate again, and leave the delay empty.",
  confirmCalibration:
    "Press Calibrate, which confirms the stored calibration in a few probes, and leave the pad plugged in.",
  wireVsync: "Wire VSYNC and press Calibrate, or use a plan that works at any timing.",
  confirmRun: 'Tick "Confirm with probes" and run it again, or wire VSYNC, or use a plan that works at any timing.',
  matchNeedsProbes: 'a run is a match only if "Confirm with probes" is ticked',
  confirmAgain: "Run it again where the game does not lag. If this keeps happening, wire VSYNC.",
  probeInMenu: "Probes from the pause menu leave him where he is.",
  otherGame: 'If the script is for another game, tick "Verify only the input".',
  checkSetUp: "Doctor checks the set-up.",
  diagnose: "Doctor says more.",
  reconnectPad: "plug the pad in again until Doctor shows 8 ms, or use an original Switch.",
  simulate: "The Edit tab shows which part of the plan is not modelled.",
  verifyInputOnly: 'Or tick "Verify only the input".',
  keepLeadIn: "Leave the lead-in empty, or make sure that the pad was at rest before the run.",
  setUpBoard: "until `framestick flash` has set it up",
  streamPlans: "Run streams them",
  storePlan: "Upload stores one",
  makeRoom: "remove a stored plan, or press Run, which streams a plan of any length",
  fixOrForce: 'Fix the script, choose the pro pad, or tick "Store it even if the pad changes it", under Name and loop.',
  installFirmware: "`framestick flash`, on the command line, installs it",
  updateFirmware: "`framestick flash`, on the command line, installs this version's",
  checkFlashed: "that `framestick flash` has set it up",
  storeWiring: "`framestick wire`, on the command line, stores them",
  addPin: "`framestick wire --pins` gives it one",
};

export function withPageAdvice(text: string): string {
  // The firmware words this one itself.
  return rewordAdvice(text, { ...ADVICE, ...PAGE_ADVICE }).replace("`framestick stop`", "Stop");
}
