export { PC_GAMEPAD_NEUTRAL_REPORT, PC_GAMEPAD_REPORT_ID } from "../../core/pads/pc-gamepad.ts";
