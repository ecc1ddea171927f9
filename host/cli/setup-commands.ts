import { type Command, Option } from "commander";

export function addSetupCommands(program: Command): void {
  program
    .command("flash")
    .description("install the firmware on a board that runs Espruino, keeping its stored plans")
    .option("--port <device>", "the board's own USB port (default: a blank virtual board)")
    .addOption(
      new Option("--board <name>", "the blank virtual board (default: pico)")
        .choices(["pico", "esp32", "espruino-pico"])
        .conflicts("port"),
    )
    .option("--force", "erase other files in the board's Storage if they are in the way")
    .option("--json", "print the result as JSON")
    .addHelpText(
      "after",
      "\nA Raspberry Pi Pico, Pico W or RP2040-Zero needs a release build of Espruino, made from source:\n" +
        "https://github.com/espruino/Espruino/blob/master/README_Building.md. A Pico 2 is refused.\n" +
        "To reach a Pico that is already flashed, hold GP15 to ground while you plug it in.",
    )
    .action(async (options) => (await import("./flash.ts")).flash(options));

  program
    .command("wire")
    .description("give an ESP32 its pin map, and calibrate the centre and range of the sticks that it drives")
    .option("--port <device>", "the ESP32's serial port (default: a virtual board, controller and user)")
    .option("--pins <list>", "pins to change, such as a=4,vsync=34,zl=none; only axes that move are calibrated again")
    .addOption(new Option("--show", "print the stored wiring, and change nothing").conflicts("pins"))
    .option("--json", "print the wiring as JSON")
    .action(async (options) => (await import("./wire.ts")).wire(options));

  program
    .command("ports")
    .description("list the serial ports, and what each seems to be")
    .option("--json", "print the list as JSON")
    .action(async (options) => (await import("./ports.ts")).ports(options));
}
