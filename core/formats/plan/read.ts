import { CONSOLES, DEFAULT_CONSOLE } from "../../consoles/index.ts";
import { InputError, type SourceLocation } from "../../errors.ts";
import type { GameName } from "../../games/index.ts";
import { GAME_NAMES, GAMES, gameOf, isAtHomeOn } from "../../games/index.ts";
import { MAX_NESTING } from "../../plan/expression.ts";
import { Labels, offsetFrame } from "../../plan/labels.ts";
import { NOW } from "../../plan/parse-expectation.ts";
import type { ConsoleName, Expectation } from "../../plan/plan.ts";
import { MAX_FRAMES } from "../../plan/plan.ts";
import { Words } from "../../plan/words.ts";
import { listed, quoted } from "../../wording.ts";
import type { Reading, ScriptOptions } from "../format.ts";
import { countingFirst, type FillsUpTo, MAX_INPUT_FRAMES, TOO_DENSE, TOO_LONG } from "../limits.ts";
import { forEachLine, type Text } from "../lines.ts";
import { playerNotices } from "../notices.ts";
import type { Dialect } from "./dialect.ts";
import { defaultGame, dialectOf, PLAN_HEADER, PLAN_VERSION } from "./dialect.ts";
import { fileLine, loadPlanFiles, type PlanFile } from "./files.ts";
import { MOVIE_LINE, MovieLines } from "./movie-lines.ts";
import type { Rounding } from "./polar.ts";
import type { Line } from "./steps.ts";
import { commentStep, labelStep, parseCount, parseStep, repeatStep, type Step, unreadStep } from "./steps.ts";
import { Timeline } from "./timeline.ts";
import { Variables } from "./variables.ts";

const SETTINGS = ["console", "game", "scene"] as const;

/** As far as the plan gives them. */
interface Settings {
  console?: ConsoleName;
  game?: GameName;
  sceneFile?: string;
}

/** Works out what the settings leave open. `words` is the latest, on which a contradiction is blamed. */
function dialectFor({ console, game: named, sceneFile }: Settings, rounding: Rounding, words: Words): Dialect {
  const withScenes = sceneFile === undefined ? undefined : GAME_NAMES.find((name) => GAMES[name].readScene);
  const name = named ?? withScenes ?? defaultGame(console ?? DEFAULT_CONSOLE);
  const game = GAMES[name];
  if (console && !isAtHomeOn(game, console)) words.fail(`${game.title} is not for the ${CONSOLES[console].title}`, 1);
  if (withScenes && !game.readScene) words.fail(`a plan that says "game ${name}" has no scene`, 1);
  return dialectOf(console ?? game.console ?? DEFAULT_CONSOLE, name, rounding);
}

/** A file that is being read. */
interface Source {
  file: PlanFile;
  part: "version" | "settings" | "body";
  readonly settings: Settings;
  /** Of an included file: the line of the plan's own file that leads to it. */
  planLine?: number;
  /** How many repeats were open before it, which it cannot close. */
  outerRepeats: number;
}

interface OpenRepeat {
  times: number;
  words: Words;
  body: Step[];
  /** As it was before the repeat, since a `rounding` inside ends with it. */
  dialect: Dialect;
  /** The outline's lines around the repeat. */
  outline?: Line[];
}

function expectationsOf({ claims, labels }: Timeline): Expectation[] {
  const named = new Labels(labels);
  return claims.map(({ claim: { place, ...claim }, now, location }) => {
    const fail = (reason: string): never => {
      throw new InputError(location, reason);
    };
    if (typeof place === "number") return { ...claim, frame: place };
    if (place.label !== NOW) return { ...claim, frame: named.frameOf(place, fail), label: place.label };
    return { ...claim, frame: offsetFrame(now - 1, place, fail) };
  });
}

/** Carries out each line as it is read. Only the lines of an open repeat are kept, unless an outline is asked for. */
class PlanReader {
  private readonly groupedLines = new Map<string, number[]>();
  private readonly timeline = new Timeline();
  private readonly repeats: OpenRepeat[] = [];
  private readonly variables: Variables;
  private readonly labels = new Map<string, SourceLocation>();
  private readonly movie = new MovieLines();
  private source: Source;
  private dialect = dialectOf(DEFAULT_CONSOLE, defaultGame(DEFAULT_CONSOLE), "nearest");
  private frames = 0;
  private work = 0;

  constructor(
    file: PlanFile,
    options: ScriptOptions,
    private readonly fillsUpTo: FillsUpTo,
    private outline?: Line[],
    private readonly knownFrames?: Uint32Array,
  ) {
    this.variables = new Variables(options.set);
    this.source = { file, part: "version", settings: {}, outerRepeats: 0 };
    this.readSource();
    if (this.source.part === "version")
      throw new InputError({ file: file.name, line: 1 }, `a plan starts with "${PLAN_HEADER}"`);
  }

  finish(): Reading {
    const { timeline, dialect } = this;
    const { gameLines, labels, waits, comments } = timeline;
    const { game, sceneFile } = this.source.settings;
    const expectations = expectationsOf(timeline);
    const input = dialect.console.narrow(timeline.builder.finish());
    const plan = gameOf(dialect).adopt({
      ...input,
      ...this.movie.finish(input),
      expectations,
      comments,
      ...(labels.length > 0 && { labels }),
      ...(waits.length > 0 && { waits }),
      ...(sceneFile !== undefined && { sceneFile }),
    });
    for (const { line, frame } of gameLines) line.addTo(plan, frame);
    return {
      plan,
      namesGame: (game ?? sceneFile) !== undefined || gameLines.length + expectations.length > 0,
      frameLines: timeline.frameLines.finish(plan.frames.length),
      includedLines: timeline.includedLines(),
      variables: this.variables.given.names,
      // Version 1 has always read these, so they cannot be refused.
      notices: [...this.groupedLines].map(
        ([file, lines]) => `${file}: a point is a decimal mark, so 1.000 is 1, on ${listed("line", lines)}.`,
      ),
    };
  }

  private readSource(): void {
    const { file, outerRepeats } = this.source;
    forEachLine(file.text, file.name, (text, line) => this.skips(text, line) || this.read(text, line));
    if (this.repeats.length > outerRepeats) this.repeats.at(-1)?.words.failLine('this repeat has no "end"');
  }

  private skips(text: string, number: number): boolean {
    const frames = this.knownFrames?.[number];
    if (!frames || this.source.planLine !== undefined || this.repeats.length > 0 || !/^\s*[\d$]/.test(text))
      return false;
    this.outline?.push({ number, text, dialect: this.dialect, step: unreadStep(frames) });
    return true;
  }

  private read(text: string, number: number): void {
    const { source } = this;
    const { name, includes } = source.file;
    const named = source.part !== "body" || (includes.size > 0 && includes.has(number)) ? fileLine(text) : undefined;
    const movie = source.part === "settings" ? MOVIE_LINE.exec(text) : null;
    const mark = text.indexOf("#", movie?.[0].length ?? named?.end);
    const words = new Words(
      movie ? "movie" : mark < 0 ? text : text.slice(0, mark),
      name,
      number,
      this.variables,
      source.planLine,
    );
    const line: Line = { number, text, dialect: this.dialect };
    this.outline?.push(line);
    if (mark >= 0) this.add(commentStep(text.slice(mark + 1).trim()), words);
    const word = words.peek();
    if (word === undefined) return;
    if (source.part === "version" && source.planLine !== undefined && word !== "framestick") source.part = "settings";
    const setting = words.takeAny(SETTINGS);
    line.isHeader = source.part === "version" || setting !== undefined || movie !== null;
    if (source.part === "version") this.readVersion(words);
    else if (setting) this.readSetting(setting, words, named?.path);
    else if (movie) this.movie.read(movie, words.location);
    else if (word === "movie") words.fail('a line such as "movie start power-on" belongs at the top, before any input');
    else if (words.take("let")) this.variables.define(words);
    else if (words.take("rounding")) this.readRounding(words);
    else {
      source.part = "body";
      if (words.take("include"))
        this.include(includes.get(number) ?? words.expected("the name of a plan's file"), words, line);
      else this.readStep(words, line);
    }
    if (line.dialect !== this.dialect) [line.dialectBefore, line.dialect] = [line.dialect, this.dialect];
    if (words.hasGroupedNumber)
      (this.groupedLines.get(name) ?? this.groupedLines.set(name, []).get(name))?.push(number);
  }

  private readVersion(words: Words): void {
    if (!words.take("framestick")) words.fail(`a plan starts with "${PLAN_HEADER}"`);
    if (Number(words.peek()) > PLAN_VERSION)
      words.fail(`this plan is version ${words.peek()}, and this Framestick reads version ${PLAN_VERSION}. Update it`);
    words.oneOf([String(PLAN_VERSION)]);
    words.end();
    this.source.part = "settings";
  }

  private readSetting(setting: (typeof SETTINGS)[number], words: Words, sceneFile?: string): void {
    const { settings, part, planLine } = this.source;
    if (part === "body") words.fail(`"${setting}" belongs at the top, before any input or expectation`, 1);
    if (setting === "scene") {
      if (settings.sceneFile !== undefined) words.fail("a plan has only one scene", 1);
      settings.sceneFile = sceneFile ?? words.expected("the name of a scene's file");
    } else {
      if (setting === "game") settings.game = words.oneOf(GAME_NAMES);
      else settings.console = words.oneOf(Object.keys(CONSOLES) as ConsoleName[]);
      words.end();
    }
    const dialect = dialectFor(settings, this.dialect.rounding, words);
    const [own, outer] = [dialect.console, this.dialect.console];
    if (planLine === undefined) this.dialect = dialect;
    else if (own !== outer && (settings.console ?? GAMES[dialect.game].console))
      words.failLine(`this file is for the ${own.title}, and the plan that includes it is for the ${outer.title}`);
  }

  private readRounding(words: Words): void {
    this.dialect = { ...this.dialect, rounding: words.oneOf(["nearest", "down"]) };
    words.end();
  }

  /** A file's angles are rounded in its own way, so that it gives the same frames wherever it is included. */
  private include(file: PlanFile, words: Words, line: Line): void {
    const { source, dialect, outline } = this;
    line.block = outline && { lines: [], times: 1 };
    this.source = { file, part: "version", settings: {}, planLine: words.line, outerRepeats: this.repeats.length };
    this.dialect = { ...dialect, rounding: "nearest" };
    this.outline = line.block?.lines;
    this.readSource();
    [this.source, this.dialect, this.outline] = [source, dialect, outline];
  }

  private readStep(words: Words, line: Line): void {
    if (words.take("repeat")) this.openRepeat(words, line);
    else if (words.take("end")) this.closeRepeat(words);
    else {
      line.step = words.take("label") ? this.readLabel(words) : parseStep(words, this.dialect);
      this.add(line.step, words);
    }
    words.end();
  }

  private openRepeat(words: Words, line: Line): void {
    if (this.repeats.length === MAX_NESTING) words.fail(`repeats may be nested ${MAX_NESTING} deep`, 1);
    const { dialect, outline } = this;
    const times = parseCount(words, "a number of times");
    this.repeats.push({ times, words, body: [], dialect, outline });
    this.variables.enterRepeat();
    line.block = outline && { lines: [], times };
    this.outline = line.block?.lines;
  }

  private closeRepeat(words: Words): void {
    const closed = this.repeats.length > this.source.outerRepeats ? this.repeats.pop() : undefined;
    const { times, body, dialect, outline, words: opening } = closed ?? words.fail('this "end" closes no repeat', 1);
    const block = outline?.at(-1)?.block;
    if (block) block.end = block.lines.pop();
    [this.dialect, this.outline] = [dialect, outline];
    this.variables.leaveRepeat();
    this.add(repeatStep(times, body), opening);
  }

  private readLabel(words: Words): Step {
    const name = words.name("label");
    const earlier = this.labels.get(name);
    if (name === NOW) words.fail(`"${NOW}" always means the last frame played, so it cannot name a label`, 1);
    if (this.repeats.length > 0) words.fail("a label names one frame, so it cannot stand in a repeat", 2);
    if (earlier) {
      const isThisLine = earlier.file === words.file && earlier.line === words.location.line;
      const cause = isThisLine ? ", since this file is included twice" : ` at ${earlier.file}:${earlier.line}`;
      words.fail(`there is already a label ${quoted(name)}${cause}`, 1);
    }
    this.labels.set(name, words.location);
    return labelStep(name);
  }

  private add(step: Step, words: Words): void {
    if (this.frames + step.frames > MAX_FRAMES) words.failLine(TOO_LONG);
    if (this.work + step.work > MAX_INPUT_FRAMES) words.failLine(TOO_DENSE);
    const open = this.repeats.at(-1);
    if (open) open.body.push(step);
    else {
      this.work += step.work;
      this.frames += step.frames;
      if (this.fillsUpTo(this.frames)) step.addTo(this.timeline);
    }
  }
}

export function readPlan(text: Text, file: string, options: ScriptOptions): Reading {
  const { main, included } = loadPlanFiles(text, file, options.readIncluded);
  const length = text.length + main.includedLength;
  const reading = countingFirst({ length }, (fillsUpTo) => new PlanReader(main, options, fillsUpTo)).finish();
  return { ...reading, included, notices: [...playerNotices(file, 1, options), ...reading.notices] };
}

/** The lines of a plan that is known to read. A line that plays `knownFrames[line]` frames need not be read again. */
export function outlineOf(text: string, file: string, options: ScriptOptions, knownFrames: Uint32Array): Line[] {
  const outline: Line[] = [];
  new PlanReader(loadPlanFiles(text, file, options.readIncluded).main, options, () => false, outline, knownFrames);
  return outline;
}
