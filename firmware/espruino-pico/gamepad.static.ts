export { PC_GAMEPAD_NEUTRAL_REPORT, PC_GAMEPAD_REPORT_ID } from "../../core/consoles/switch/pads/pc-gamepad.ts";
