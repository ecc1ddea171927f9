import { type Command, Option } from "commander";
import { PADS } from "../../../core/consoles/index.ts";
import { withPieces } from "../../../core/formats/edit/splice.ts";
import { writeScript } from "../../../core/formats/write.ts";
import type { GoalRequest } from "../../../core/search/goal.ts";
import { MAX_SEARCH_FRAMES } from "../../../core/search/goal.ts";
import { extended } from "../../../core/search/replay.ts";
import { bestText, searchText } from "../../../core/search/result.ts";
import { paragraphs } from "../../../core/wording.ts";
import type { SearchProgress } from "../../client/search.ts";
import { MAX_SEARCH_SECONDS, MAX_THREADS } from "../../client/search.ts";
import { ExitCode } from "../../exit-codes.ts";
import { assertWritable } from "../../node/files.ts";
import { search } from "../../node/search.ts";
import { STOP_SIGNALS } from "../../node/temporary-file.ts";
import { addHelp } from "../shared/help.ts";
import { addSceneOption, numberIn } from "../shared/options.ts";
import { notice } from "../shared/output.ts";
import type { LoadOptions } from "../shared/read-script.ts";
import { addScriptOptions, loadAsWritten } from "../shared/read-script.ts";
import { CLEAR_LINE } from "../shared/terminal.ts";
import type { ChangeOptions } from "../shared/write-script.ts";
import { addChangeOptions, changeFormat, outputChange } from "../shared/write-script.ts";

const HELP = `
It adds frames to the script until every goal holds, in as few frames as it can find. The script may have no frames yet.
The result goes to stdout, and a summary to stderr. Ctrl-C stops with the best so far.

Exits with 1 if the goal was not reached.

Examples:
  framestick search start.plan --goal "platform 0" -o gap.plan
  framestick search start.plan --goal "height >= 0" --maximize distance --moves jump,throw-air,pound-start,dive
  framestick search level.plan --goal "z >= 3000" --goal "action walking" --seconds 30`;

interface SearchCommandOptions extends LoadOptions, ChangeOptions, GoalRequest {
  seconds?: number;
  steps?: number;
  seed?: number;
  threads?: number;
}

/** On a terminal the line is rewritten. A log gets each new best, but no more often than this. */
const LOG_EVERY_SECONDS = 2;

function progressShower(): (progress: SearchProgress) => void {
  let logged = { seconds: 0, text: "" };
  return ({ seconds, best }) => {
    const text = best ? `best so far: ${bestText(best)}` : "nothing yet";
    const line = `Searching, ${seconds.toFixed(0)} s; ${text}`;
    if (process.stderr.isTTY)
      process.stderr.write(CLEAR_LINE + line.slice(0, (process.stderr.columns || Infinity) - 1));
    else if (text !== logged.text && seconds >= logged.seconds + LOG_EVERY_SECONDS) {
      logged = { seconds, text };
      notice(line);
    }
  };
}

/** The first signal ends the search, and the result is then written. */
async function untilSignalled<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const stopper = new AbortController();
  const stop = (): void => stopper.abort();
  for (const name of STOP_SIGNALS) process.on(name, stop);
  try {
    return await work(stopper.signal);
  } finally {
    for (const name of STOP_SIGNALS) process.off(name, stop);
    if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
  }
}

async function searchCommand(file: string, options: SearchCommandOptions): Promise<void> {
  const { script, setting, inputs } = await loadAsWritten(file, options);
  const to = changeFormat(script, options);
  // Before the search, so that its time is not lost to a mistyped path or a format for another console.
  if (options.output !== undefined) assertWritable(options.output, inputs);
  await writeScript(withPieces(script.plan, []), to);
  // Commander makes it true when it is not given.
  const shakes = options.shakes ? undefined : false;
  const { plan, ...found } = await untilSignalled((signal) =>
    search(script.plan, { ...options, scene: undefined, ...setting, shakes, signal, onProgress: progressShower() }),
  );
  const { seed, steps, threads } = found.repeat;
  const again = `To find this again, or better: --seed ${seed} --steps ${steps} --threads ${threads}`;
  const at = script.plan.frames.length;
  const added = withPieces(plan, [{ plan, from: at, to: plan.frames.length }]);
  await outputChange(
    script,
    extended(script.plan, added),
    options,
    {
      inputs,
      notices: [paragraphs([searchText({ plan, ...found }), found.frames > 0 && again])],
      summary: () => ({ file, to, ...found }),
    },
    { at, insert: added },
  );
  if (!found.reached) process.exitCode = ExitCode.mismatch;
}

export function define(command: Command): void {
  const whole = (least: number, most: number): ((text: string) => number) => numberIn(least, most, "whole number");
  addHelp(command, HELP)
    // After --goal, the file would be taken for one more goal.
    .usage("<file> [options]")
    .argument("<file>", "the script to extend")
    .option(
      "--goal <conditions...>",
      'what must hold on the last frame, written as after `expect`, such as "height >= 300"; may be repeated',
    )
    .option(
      "--maximize <subject>",
      "go for the most of this number, such as distance or height, and not the fewest frames",
    )
    .option(
      "--moves <list>",
      "the moves or actions allowed, in order, separated by commas. Any but the last may be left out (default: any)",
      (text) => text.split(","),
    )
    .addOption(
      new Option(
        "--pad <name>",
        "work under every stick profile of this pad, and shake only if it can (default: hori on the Switch)",
      ).choices(Object.keys(PADS)),
    )
    .option(
      "--exact",
      "assume that stick values reach the game unchanged, as in an emulator. Shakes are allowed unless --pad rules them out",
    )
    .option("--no-shakes", "never shake, even if the pad can")
    .option("--max-frames <count>", "the most frames to add (default: 600)", whole(1, MAX_SEARCH_FRAMES))
    .option(
      "--seconds <time>",
      "how long to search (default: 10, or no limit with --steps)",
      numberIn(0.01, MAX_SEARCH_SECONDS),
    )
    .option(
      "--steps <count>",
      "stop after this much work on each thread. The same --steps, --seed and --threads give the same answer",
      whole(1, 1e12),
    )
    .option("--seed <number>", "start from other random choices (default: 1)", whole(0, 2 ** 31 - 1))
    .option("--threads <count>", "how many to search with (default: one for each core)", whole(1, MAX_THREADS));
  addChangeOptions(addScriptOptions(addSceneOption(command))).action(searchCommand);
}
