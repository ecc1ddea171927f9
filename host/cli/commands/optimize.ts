import { type Command, InvalidArgumentError, Option } from "commander";
import { stickProfile } from "../../../core/consoles/switch/profiles.ts";
import { FramestickError, InputError } from "../../../core/errors.ts";
import type { ScriptOptions } from "../../../core/formats/format.ts";
import type { Script } from "../../../core/formats/script.ts";
import type { OdysseyPlan } from "../../../core/games/odyssey/plan.ts";
import { optimizePlan } from "../../../core/games/odyssey/planner/optimize.ts";
import { NEVER_BACK, type Sector, type SpinRequest } from "../../../core/games/odyssey/planner/request.ts";
import type { SpinDirection } from "../../../core/games/odyssey/spin.ts";
import type { FramePlace, Labels, PlaceRange } from "../../../core/plan/labels.ts";
import { assertNotAnInput } from "../../node/files.ts";
import { readScript } from "../../node/scripts.ts";
import { addPollingOptions, labelsOf, numberIn, parseFrame, parseRange } from "../shared/options.ts";
import { notice } from "../shared/output.ts";
import { addScriptOptions, filesOf } from "../shared/read-script.ts";
import { addChangeOptions, type ChangeOptions, changeFormat, outputChange } from "../shared/write-script.ts";

const HELP = `
Angles run counter-clockwise from right, so 90 is forward. The plan goes to stdout, and what was found to stderr.
By default it holds under every stick profile, when played with VSYNC. In a script's own format, only the lines that
must change do. A spin that the script has on frames that are not kept is replaced by a shorter one.

Examples:
  framestick optimize --never-back
  framestick optimize --any-phase --final-angle 45 -o spin.plan
  framestick optimize script0.txt --keep 0-80,101- --on 100 -o script1.txt
  framestick optimize jump.tsv --keep 0-105,122- --diff
  framestick optimize run.plan --on 59        # shortens the spin that validates on frame 59`;

interface OptimizeOptions extends ScriptOptions, ChangeOptions {
  direction?: SpinDirection;
  finalAngle?: number;
  neverBack?: boolean;
  sector?: Sector;
  twoAngles?: boolean;
  angles?: number[];
  on?: FramePlace;
  keep?: PlaceRange[];
  exact?: boolean;
  profile?: string[];
  anyPhase?: boolean;
  poll?: number;
  refresh?: number;
}

const MAX_LIST = 360;
const parseDegrees = numberIn(-360, 360);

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

function requestOf(options: OptimizeOptions, script: OdysseyPlan | undefined, labels: Labels): SpinRequest {
  const { direction, poll, refresh, anyPhase } = options;
  if (options.keep && !script)
    throw new FramestickError("--keep names frames of a script. Give the script's file too.");
  if (!anyPhase && (poll ?? refresh) !== undefined)
    throw new FramestickError("--poll and --refresh describe the model for --any-phase. Add that option.");
  const on = options.on === undefined ? undefined : labels.frameOf(options.on);
  // Told neither where nor what to keep, it changes nothing and adds the spin at the end.
  const keep =
    options.keep?.map((range) => labels.rangeOf(range)) ??
    (script && on === undefined ? [[0, script.frames.length - 1] as const] : []);
  return {
    direction,
    finalDegrees: options.finalAngle,
    sector: options.neverBack ? NEVER_BACK : options.sector,
    angles: options.twoAngles ? "two" : options.angles,
    frame: on,
    script: script && { sticks: script.frames.leftStick, keep },
    profiles: options.exact ? [] : options.profile?.map(stickProfile),
    anyPhase: anyPhase ? { pollMs: poll, refreshMs: refresh } : undefined,
  };
}

async function readOdysseyScript(file: string, options: OptimizeOptions): Promise<[OdysseyPlan, Script]> {
  const script = await readScript(file, options);
  const { plan, notices } = script;
  if (plan.game !== "odyssey")
    throw new InputError({ file }, "optimize plans spins for Odyssey, and this script is not for it");
  for (const line of notices) notice(line);
  return [plan, script];
}

async function optimize(file: string | undefined, options: OptimizeOptions): Promise<void> {
  const { output } = options;
  if ((options.game ?? "odyssey") !== "odyssey")
    throw new FramestickError("optimize plans spins for Odyssey only; leave out --game");
  if (options.set && file === undefined)
    throw new FramestickError("--set names a variable of a script. Give the script's file too.");
  const [script, read] = file === undefined ? [] : await readOdysseyScript(file, options);
  const inputs = read ? filesOf(read) : [];
  if (output !== undefined) assertNotAnInput(output, inputs);
  const to = changeFormat(read, options);
  const { plan, spin, mario, summary } = optimizePlan(
    requestOf(options, script, labelsOf(read)),
    script,
    to === "plan" && !script,
  );
  await outputChange(read, plan, options, { inputs, notices: summary, summary: () => ({ ...spin, mario, to }) });
}

export function define(command: Command): void {
  command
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
    .option("--on <frame>", "validate on exactly this frame, by number or label", parseFrame)
    .option(
      "--keep <frames>",
      "the script's frames that must not change, such as 0-80,101- or 0-jump,land-",
      listOf(parseRange),
    )
    .option("--exact", "assume that stick values reach the game unchanged")
    .addOption(
      new Option("--profile <names>", "hold under these stick profiles only")
        .argParser(listOf(String))
        .conflicts("exact"),
    )
    .option("--any-phase", "hold at every phase, for a board with no VSYNC wire");
  addChangeOptions(addScriptOptions(addPollingOptions(command)), "switch")
    .addHelpText("after", HELP)
    .action(optimize);
}
