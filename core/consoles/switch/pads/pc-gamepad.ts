import { bytesOfHex } from "../../../bytes.ts";
import type { SwitchPad } from "../../pad.ts";
import { horiPad } from "./hori.ts";
import { GAMEPAD_CONTROLS } from "./hori-usb.ts";

export const PC_GAMEPAD_REPORT_ID = 1;

/** A gamepad with one numbered report, which holds the HORI pad's controls. */
export const PC_GAMEPAD_DESCRIPTOR = Uint8Array.from(
  [`05 01 09 05 A1 01 85 0${PC_GAMEPAD_REPORT_ID}`, ...GAMEPAD_CONTROLS, "C0"].flatMap(bytesOfHex),
);

export const PC_GAMEPAD_NEUTRAL_REPORT = Uint8Array.of(PC_GAMEPAD_REPORT_ID, ...horiPad.neutralState);

/** The HORI pad's state, behind a report ID. */
export const pcGamepadPad: SwitchPad = {
  ...horiPad,
  name: "pc-gamepad",
  statesOfReports: (reports) => reports.filter((_, at) => at % horiPad.reportBytes !== 0),
};
