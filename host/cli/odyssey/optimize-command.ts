import { type Command, InvalidArgumentError, Option } from "commander";
import { WRITABLE_FORMATS } from "../../../core/formats/script.ts";
import type { FrameRange, Sector } from "../../../core/games/odyssey/planner/request.ts";
import { MAX_FRAMES } from "../../../core/plan/plan.ts";
import { numberIn } from "../parse-option.ts";
import { addScriptOptions, addScriptOutputOptions } from "../script-options.ts";
import type { OptimizeOptions } from "./optimize.ts";

const HELP = `
Angles run counter-clockwise from right, so 90 is forward. The plan goes to stdout, and what was found to stderr.
By default it holds under every stick profile, when played with VSYNC.

Examples:
  framestick optimize --never-back
  framestick optimize --any-phase --final-angle 45 -o spin.plan
  framestick optimize script0.txt --keep 0-80,101- --on 100 -o script1.txt`;

const MAX_LIST = 360;
const parseDegrees = numberIn(-360, 360);
export const parseFrame = numberIn(0, MAX_FRAMES - 1, "whole number");

function listOf<Item>(parseItem: (text: string) => Item): (text: string, earlier?: Item[]) => Item[] {
  return (text, earlier = []) => {
    const items = [...earlier, ...text.split(",").map((item) => parseItem(item))];
    if (items.length > MAX_LIST) throw new InvalidArgumentError(`It may list ${MAX_LIST} items at most.`);
    return items;
  };
}

function parseSector(text: string): Sector {
  const ends = text.split(/[:,]/);
  if (ends.length !== 2) throw new InvalidArgumentError("It must be two angles, such as 30:150.");
  return [parseDegrees(ends[0]), parseDegrees(ends[1])];
}

function parseRange(text: string): FrameRange {
  const [, first, dash, last] = /^(\d+)(-?)(\d*)$/.exec(text.replaceAll(" ", "")) ?? [];
  if (first === undefined || (last && Number(last) < Number(first)))
    throw new InvalidArgumentError("It must be frames and rising ranges, such as 0-80,95,101-.");
  return [parseFrame(first), dash && !last ? MAX_FRAMES : parseFrame(last || first)];
}

export function addPollingOptions(command: Command): Command {
  return command
    .option("--poll <ms>", "how often the console polls the pad (default: 8)", numberIn(1, 24))
    .option("--refresh <ms>", "how often the system copies the pad's state, or 0 (default: 4)", numberIn(0, 8));
}

export function addOptimizeCommand(program: Command): void {
  const command = program
    .command("optimize")
    .description("find the fewest frames of stick motion that validate a spin")
    .argument("[file]", "a script to plan the spin within")
    .addOption(new Option("--direction <way>", "which way to turn (default: the shorter)").choices(["cw", "ccw"]))
    .option("--final-angle <degrees>", "where the stick points when the spin validates", parseDegrees)
    .option("--never-back", "never hold the stick backward")
    .addOption(
      new Option("--sector <from:to>", "stay within these angles").argParser(parseSector).conflicts("neverBack"),
    )
    .option("--two-angles", "use only two angles, and neutral")
    .addOption(
      new Option("--angles <list>", "use only these angles, such as 45,135, and neutral")
        .argParser(listOf(parseDegrees))
        .conflicts("twoAngles"),
    )
    .option("--on <frame>", "validate on exactly this frame", parseFrame)
    .option("--keep <frames>", "the script's frames that must not change, such as 0-80,101-", listOf(parseRange))
    .option("--exact", "assume that stick values reach the game unchanged")
    .addOption(
      new Option("--profile <names>", "hold under these stick profiles only")
        .argParser(listOf(String))
        .conflicts("exact"),
    )
    .option("--any-phase", "hold at every phase, for a board with no VSYNC wire");
  addScriptOptions(addPollingOptions(command)).addOption(
    new Option("--to <format>", "the format to write (default: the script's own, or plan)").choices(
      WRITABLE_FORMATS.filter((format) => format !== "m64"),
    ),
  );
  addScriptOutputOptions(command)
    .addHelpText("after", HELP)
    .action(async (file: string | undefined, options: OptimizeOptions) => {
      await (await import("./optimize.ts")).optimize(file, options);
    });
}
