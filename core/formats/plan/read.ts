import { CONSOLES, DEFAULT_CONSOLE } from "../../consoles/index.ts";
import { InputError } from "../../errors.ts";
import type { GameName } from "../../games/index.ts";
import { GAME_NAMES, GAMES, gameOf, isAtHomeOn } from "../../games/index.ts";
import type { ConsoleName } from "../../plan/plan.ts";
import { MAX_FRAMES } from "../../plan/plan.ts";
import { Words } from "../../plan/words.ts";
import { listed } from "../../wording.ts";
import type { Reading, ScriptOptions } from "../format.ts";
import { countingFirst, type FillsUpTo, MAX_INPUT_FRAMES, MAX_NESTING, TOO_DENSE, TOO_LONG } from "../limits.ts";
import { forEachLine } from "../lines.ts";
import { playerNotices } from "../notices.ts";
import type { Dialect } from "./dialect.ts";
import { defaultGame, dialectOf, PLAN_HEADER, PLAN_VERSION } from "./dialect.ts";
import type { Rounding } from "./polar.ts";
import { commentStep, parseCount, parseStep, repeatStep, type Step } from "./steps.ts";
import { Timeline } from "./timeline.ts";

/** A file name keeps its case, and needs quotes only if it holds a `#`. */
const SCENE = /^\s*scene\s+(?:"([^"]+)"\s*|([^#"\s][^#]*))(?=#|$)/i;
const SETTINGS = ["console", "game", "scene", "rounding"] as const;

/** As far as the plan gives them. */
interface Settings {
  console?: ConsoleName;
  game?: GameName;
  sceneFile?: string;
  rounding: Rounding;
}

/** Works out what the settings leave open. `words` is the latest, on which a contradiction is blamed. */
function dialectFor({ console, game: named, sceneFile, rounding }: Settings, words: Words): Dialect {
  const withScenes = sceneFile === undefined ? undefined : GAME_NAMES.find((name) => GAMES[name].readScene);
  const name = named ?? withScenes ?? defaultGame(console ?? DEFAULT_CONSOLE);
  const game = GAMES[name];
  if (console && !isAtHomeOn(game, console)) words.fail(`${game.title} is not for the ${CONSOLES[console].title}`, 1);
  if (withScenes && !game.readScene) words.fail(`a plan that says "game ${name}" has no scene`, 1);
  return dialectOf(console ?? game.console ?? DEFAULT_CONSOLE, name, rounding);
}

/** Carries out each line as it is read. Only the lines of an open repeat are kept. */
class PlanReader {
  readonly groupedLines: number[] = [];
  private readonly timeline = new Timeline();
  private readonly repeats: { times: number; line: number; body: Step[] }[] = [];
  private part: "version" | "settings" | "body" = "version";
  private readonly settings: Settings = { rounding: "nearest" };
  private dialect = dialectOf(DEFAULT_CONSOLE, defaultGame(DEFAULT_CONSOLE), "nearest");
  private frames = 0;
  private work = 0;

  constructor(
    private readonly file: string,
    private readonly fillsUpTo: FillsUpTo,
  ) {}

  read(text: string, line: number): void {
    const scene = this.part === "settings" ? SCENE.exec(text) : null;
    const mark = text.indexOf("#", scene?.[0].length);
    if (mark >= 0) this.add(commentStep(text.slice(mark + 1).trim()), line);
    const words = new Words(mark < 0 ? text : text.slice(0, mark), this.file, line);
    if (words.peek() === undefined) return;
    const setting = words.takeAny(SETTINGS);
    if (this.part === "version") this.readVersion(words);
    else if (setting) this.readSetting(setting, words, scene?.[1] ?? scene?.[2].trim());
    else this.readStep(words);
    if (words.hasGroupedNumber) this.groupedLines.push(line);
  }

  finish(): Pick<Reading, "plan" | "namesGame"> {
    const { file, timeline, dialect } = this;
    const open = this.repeats.at(-1);
    if (open) throw new InputError({ file, line: open.line }, 'this repeat has no "end"');
    if (this.part === "version") throw new InputError({ file, line: 1 }, `a plan starts with "${PLAN_HEADER}"`);
    const { gameLines, expectations, comments } = timeline;
    const { game, sceneFile } = this.settings;
    const input = dialect.console.narrow(timeline.builder.finish());
    const plan = gameOf(dialect).adopt({
      ...input,
      expectations,
      comments,
      ...(sceneFile !== undefined && { sceneFile }),
    });
    for (const { line, frame } of gameLines) line.addTo(plan, frame);
    return { plan, namesGame: (game ?? sceneFile) !== undefined || gameLines.length + expectations.length > 0 };
  }

  private readVersion(words: Words): void {
    if (!words.take("framestick")) words.fail(`a plan starts with "${PLAN_HEADER}"`);
    if (Number(words.peek()) > PLAN_VERSION)
      words.fail(`this plan is version ${words.peek()}, and this Framestick reads version ${PLAN_VERSION}. Update it`);
    words.oneOf([String(PLAN_VERSION)]);
    words.end();
    this.part = "settings";
  }

  private readSetting(setting: (typeof SETTINGS)[number], words: Words, sceneFile?: string): void {
    if (this.part === "body") words.fail(`"${setting}" belongs at the top, before any input or expectation`, 1);
    const { settings } = this;
    if (setting === "scene") {
      if (settings.sceneFile !== undefined) words.fail("a plan has only one scene", 1);
      settings.sceneFile = sceneFile ?? words.expected("the name of a scene's file");
    } else {
      if (setting === "rounding") settings.rounding = words.oneOf(["nearest", "down"]);
      else if (setting === "game") settings.game = words.oneOf(GAME_NAMES);
      else settings.console = words.oneOf(Object.keys(CONSOLES) as ConsoleName[]);
      words.end();
    }
    this.dialect = dialectFor(settings, words);
  }

  private readStep(words: Words): void {
    this.part = "body";
    if (words.take("repeat")) {
      if (this.repeats.length === MAX_NESTING) words.fail(`repeats may be nested ${MAX_NESTING} deep`, 1);
      this.repeats.push({ times: parseCount(words, "a number of times"), line: words.line, body: [] });
    } else if (words.take("end")) {
      const { times, line, body } = this.repeats.pop() ?? words.fail('this "end" closes no repeat', 1);
      this.add(repeatStep(times, body), line);
    } else this.add(parseStep(words, this.dialect), words.line);
    words.end();
  }

  private add(step: Step, line: number): void {
    if (this.frames + step.frames > MAX_FRAMES) throw new InputError({ file: this.file, line }, TOO_LONG);
    if (this.work + step.work > MAX_INPUT_FRAMES) throw new InputError({ file: this.file, line }, TOO_DENSE);
    const open = this.repeats.at(-1);
    if (open) open.body.push(step);
    else {
      this.work += step.work;
      this.frames += step.frames;
      if (this.fillsUpTo(this.frames)) step.addTo(this.timeline);
    }
  }
}

export function readPlan(text: string, file: string, options: ScriptOptions): Reading {
  const read = countingFirst(text, (fillsUpTo) => {
    const reader = new PlanReader(file, fillsUpTo);
    forEachLine(text, file, (written, line) => reader.read(written, line));
    return reader;
  });
  const notices = playerNotices(file, 1, options);
  // Version 1 has always read these, so they cannot be refused.
  if (read.groupedLines.length > 0)
    notices.push(`${file}: a point is a decimal mark, so 1.000 is 1, on ${listed("line", read.groupedLines)}.`);
  return { ...read.finish(), notices };
}
