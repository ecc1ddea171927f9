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
import { addHelp } from "../shared/help.ts";
import { addPollingOptions, labelsOf, numberIn, PROFILE_NAMES, parseFrame, parseRange } from "../shared/options.ts";
import { notice } from "../shared/output.ts";
import { addScriptOptions, filesOf } from "../shared/read-script.ts";
import { addChangeOptions, type ChangeOptions, changeFormat, outputChange } from "../shared/write-script.ts";

const HELP = `
Alone, it writes a plan with one spin. Given a script, it changes only the left stick, and only the lines that it must.
With neither --keep nor --on, it adds the spin after the last frame. The script goes to stdout, and a summary to stderr.

By default the spin works under every stick profile (the ways in which a pad's values may reach the game), when played
with frame lock. Angles are degrees counter-clockwise from right, so 90 is forward. A spin's anchor is the earlier frame
whose stick direction it must end on.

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
    throw new FramestickError("--poll and --refresh count only with --any-phase. Add that option.");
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
    .argument("[file]", "an Odyssey script to put the spin in")
    .addOption(
      new Option(
        "--direction <way>",
        "which way to turn (default: as the spin that it replaces, or the shorter way)",
      ).choices(["cw", "ccw"]),
    )
    .option("--final-angle <degrees>", "where the stick points when the spin validates", parseDegrees)
    .option("--never-back", "never hold the stick backward; the same as --sector 0:180")
    .addOption(
      new Option(
        "--sector <from:to>",
        "stay within these angles, counter-clockwise, such as 30:150. Neutral is always allowed",
      )
        .argParser(parseSector)
        .conflicts("neverBack"),
    )
    .option("--two-angles", "use only the best two angles, and neutral")
    .addOption(
      new Option("--angles <list>", "use only these angles, such as 45,135, and neutral")
        .argParser(listOf(parseDegrees))
        .conflicts("twoAngles"),
    )
    .option(
      "--on <frame>",
      "validate on exactly this frame, by number or label. It replaces a spin within 30 frames, and may change any frame that is not kept",
      parseFrame,
    )
    .option(
      "--keep <frames>",
      "the script's frames that must not change, such as 0-80,101- or 0-jump,land-. A spin on the other frames is shortened, or else one is added where it first has room",
      listOf(parseRange),
    )
    .option("--exact", "assume that stick values reach the game unchanged, as in an emulator")
    .addOption(
      new Option(
        "--profile <names>",
        `work with exact values and under only these stick profiles, separated by commas: ${PROFILE_NAMES} (default: all)`,
      )
        .argParser(listOf(String))
        .conflicts("exact"),
    )
    .option("--any-phase", "work whenever in a frame the game reads its pad, for a board with no frame lock");
  addChangeOptions(addScriptOptions(addPollingOptions(addHelp(command, HELP), "with --any-phase")), "switch").action(
    optimize,
  );
}
