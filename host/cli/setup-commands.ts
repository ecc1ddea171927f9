import type { Command } from "commander";

export function addSetupCommands(program: Command): void {
  program
    .command("flash")
    .description("install the firmware on a board that runs Espruino, keeping its stored plans")
    .option("--port <device>", "the board's own USB port (default: a blank virtual Pico)")
    .option("--force", "erase other files in the board's Storage if they are in the way")
    .option("--json", "print the result as JSON")
    .addHelpText(
      "after",
      "\nA Raspberry Pi Pico needs an Espruino newer than 2v29: https://www.espruino.com/Download\n" +
        "To reach a Pico that is already flashed, hold GP15 to ground while you plug it in.",
    )
    .action(async (options) => (await import("./flash.ts")).flash(options));

  program
    .command("ports")
    .description("list the serial ports, and what each seems to be")
    .option("--json", "print the list as JSON")
    .action(async (options) => (await import("./ports.ts")).ports(options));
}
