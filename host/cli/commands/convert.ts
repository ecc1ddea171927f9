import { dirname, isAbsolute, relative, resolve } from "node:path";
import { type Command, Option } from "commander";
import { ADVICE } from "../../../core/advice.ts";
import { FramestickError } from "../../../core/errors.ts";
import { FORMATS, WRITABLE_FORMATS, type WritableFormat } from "../../../core/formats/index.ts";
import { assumedGame, gameOf } from "../../../core/games/index.ts";
import { listed } from "../../../core/wording.ts";
import { readScript } from "../../node/scripts.ts";
import { withFlagAdvice } from "../shared/advice.ts";
import { addHelp } from "../shared/help.ts";
import { addSceneOption } from "../shared/options.ts";
import { addScriptOptions, filesOf, type LoadOptions, withScene, withSticks } from "../shared/read-script.ts";
import { addScriptOutputOptions, outputScript, type ScriptOutputOptions } from "../shared/write-script.ts";

const HELP = `
Reads plans, nx-TAS, yuzu and Eden recordings, TSV-TAS (also as CSV), LunaKit, STAS, SwiCC, GLaMS2, .m64 and TASD.
It keeps every player if the new format can, and tells you of anything that is lost.

Examples:
  framestick convert jump.tsv --to plan
  framestick convert examples/sm64/steering.plan --to m64 -o steering.m64
  framestick convert script0.txt --shake-keys motion --to tsv-tas -o jump.tsv`;

interface ConvertOptions extends LoadOptions, ScriptOutputOptions {
  to: WritableFormat;
}

async function convert(file: string, options: ConvertOptions): Promise<void> {
  const { to, output, json } = options;
  if (!FORMATS[to].text && output === undefined && (json || process.stdout.isTTY))
    throw new FramestickError(`The format ${to} is not text. Name its file with --output.`);

  const everyPlayer = options.player === undefined && FORMATS[to].players !== undefined;
  const script = await readScript(file, { ...options, everyPlayer });
  const { format, shakeKeyLines } = script;
  // Most players of nx-TAS take a file for each player, and misread a second. So only a file that had two keeps them.
  const others = to === "nx-tas" && format !== to ? undefined : script.otherPlayers;
  const isAboutPlayers = (line: string): boolean =>
    line.endsWith(ADVICE.readPlayerTwo) || line.endsWith(ADVICE.choosePlayer);
  const notices = script.notices.filter((line) => !(others && isAboutPlayers(line)));
  if (!others && script.otherPlayers?.length)
    notices.push(`${file}: emulators play one nx-TAS file for each player, so convert it once for each --player.`);
  let { plan } = script;
  const inputs = filesOf(script);
  const { steering, readScene } = gameOf(plan);
  if (options.scene !== undefined && !readScene) notices.push(`${file}: --scene is for another game, and is ignored.`);
  else if (options.scene !== undefined)
    plan.sceneFile = isAbsolute(options.scene) ? options.scene : relative(dirname(file), options.scene);
  if (steering && plan.frames.aims && to !== "plan") {
    const loaded = withSticks(await withScene(script, options.scene));
    plan = loaded.script.plan;
    inputs.push(...loaded.inputs);
    notices.push(`${file}: its directions are written as sticks for ${steering.cameraText(plan, loaded.setting)}.`);
  }
  if (plan.sceneFile !== undefined) {
    const scene = resolve(dirname(file), plan.sceneFile);
    inputs.push(scene);
    if (output !== undefined && !isAbsolute(plan.sceneFile)) plan.sceneFile = relative(dirname(output), scene);
  }
  if (shakeKeyLines && to !== "nx-tas")
    notices.push(
      `${file}: L and the d-pad on ${listed("line", shakeKeyLines)} are written as buttons. In nx-TAS they usually stand for shakes: add --shake-keys motion if they do here.`,
    );

  const assumed = assumedGame(plan);
  if (to !== "plan" && assumed !== plan.game)
    notices.push(
      `Only a plan names its game. Add --game ${plan.game} when you use this file, or it is read as --game ${assumed}.`,
    );

  const summary = (losses: string[]): object => ({
    file,
    from: format,
    to,
    frames: plan.frames.length,
    notices: notices.map(withFlagAdvice),
    losses,
  });
  await outputScript(plan, to, options, { inputs, notices, summary }, others);
}

export function define(command: Command): void {
  command
    .usage("<file> --to <format> [-o <file>] [options]")
    .argument("<file>", "a script or movie in any format")
    .addOption(
      new Option("--to <format>", "the format to write; required").choices(WRITABLE_FORMATS).makeOptionMandatory(),
    );
  addSceneOption(addScriptOptions(addScriptOutputOptions(addHelp(command, HELP)))).action(convert);
}
