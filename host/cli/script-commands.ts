import { type Command, Option } from "commander";
import { WRITABLE_FORMATS } from "../../core/formats/script.ts";
import type { ConvertOptions } from "./convert.ts";
import { addScriptOptions, addScriptOutputOptions } from "./script-options.ts";

const EXAMPLES = `
Reads plans, nx-TAS, TSV-TAS (also as CSV), LunaKit, SwiCC and .m64, and names whatever the new format cannot hold.

Examples:
  framestick convert jump.tsv --to plan
  framestick convert script0.txt --shake-keys motion --to tsv-tas -o jump.tsv`;

export function addScriptCommands(program: Command): void {
  const command = program
    .command("convert")
    .description("write a script in another format")
    .argument("<file>", "a script or movie in any format")
    .addOption(new Option("--to <format>", "the format to write").choices(WRITABLE_FORMATS).makeOptionMandatory())

    .addHelpText("after", EXAMPLES);
  addScriptOptions(addScriptOutputOptions(command)).action(async (file: string, options: ConvertOptions) => {
    await (await import("./convert.ts")).convert(file, options);
  });
}
