// What a game gives to the rest of Framestick. A game is one folder with an object of this type, and a line in `index.ts`.

import type { ExpectationResult, SubjectType } from "../plan/expectations.ts";
import type { SwitchFrames } from "../plan/frames.ts";
import type { Piece } from "../plan/pieces.ts";
import type { BasePlan, ConsoleName, Expectation, Frames, PlanComment } from "../plan/plan.ts";
import type { FrameRange } from "../plan/range.ts";
import { type Sliced, slicedFrames } from "../plan/sliced.ts";
import type { Words } from "../plan/words.ts";
import type { Cause, Fact, GameView, Mark, Quantity } from "../plots.ts";
import type { GameSearch } from "../search/searcher.ts";
import type { Divergence } from "../verify/differences.ts";
import type { Findings } from "../verify/findings.ts";
import { counted, frameRange } from "../wording.ts";
import type { Practice } from "./practice.ts";
import type { GameRumble, Probes } from "./probes.ts";

/** One account of a run: the input, and what the game does with it. */
export interface Side<Input, Simulation> {
  input: Input;
  simulation: Simulation;
  /** Where frames are not kept, this has the input, and the simulation's columns hold only its last frames. */
  slices?: Sliced<Input>;
}

/** What a game makes of a plan. */
export interface Outcome<Plan extends BasePlan, Simulation> {
  game: Plan["game"];
  plan: Plan;
  /** From what the pad can send. */
  predicted: Side<Plan["frames"], Simulation>;
  /** Simulated from the input that was observed. Absent when nothing was played, or only the timing was seen. */
  observed?: Side<Plan["frames"], Simulation>;
  divergence?: Divergence;
  /**
   * The stretch that is studied, where that is not the whole plan. Inputs and simulations still count from frame 0.
   * The report and the CSV keep to it by themselves; a game's `simulate` and `explain` must leave out the rest.
   */
  range?: FrameRange;
  /** Where and why the prediction ends before the plan does, as a clause. Such a result is never a success. */
  shortfall?: string;
}

/** A simulation is absent where there was nothing to simulate. */
export type BaseOutcome = Outcome<BasePlan, { expectations: ExpectationResult[] } | undefined>;

/** Inputs that come in slices are simulated a window at a time, and their frames are not kept. */
export interface Inputs<Input extends Frames = Frames> {
  predicted: Input | Sliced<Input>;
  /** The very same as `predicted` need not be simulated again. */
  observed?: Input | Sliced<Input>;
  /** Nothing after it need be simulated. */
  range?: FrameRange;
}

/** What a game's checks may know of how a run was seen. */
export interface Observation {
  /** The console's poll period, where it was measured. */
  pollMs?: number;
  /** All that a recorder saw the game read, and its frame that holds the plan's frame 0. */
  recording?: { frames: SwitchFrames; offset: number };
}

/** A prediction in a few words, for a row of a table. */
export interface Brief {
  text: string;
  /** Whether the move that the game is known for comes out. Absent where there is none. */
  works?: boolean;
}

/** Something that the input did to the game, on one frame. */
export interface Effect {
  frame: number;
  /** For a list of marks. */
  title: string;
  /** A clause that names the frame. */
  text: string;
  /** The move that it costs. */
  missed?: string;
}

/** The words that a game adds to the plan format. */
export interface PlanWords<Plan extends BasePlan> {
  /** What `expect` may speak of. */
  subjects: Readonly<Record<string, SubjectType>>;
  /** Inputs that spell a stretch of the left stick. Each reads the words after its own, and gives x, y pairs. */
  stickPatterns: Readonly<Record<string, (words: Words) => ArrayLike<number>>>;
  /** The first words of the game's own lines. */
  lineWords: readonly string[];
  /** Reads one of those lines, which may stand in a repeat. */
  readLine(words: Words): GameLine<Plan>;
  /** The game's own lines, in order, each with the frame before which it stands. */
  linesOf(plan: Plan): PlanComment[];
}

export interface GameLine<Plan extends BasePlan> {
  addTo(plan: Plan, frame: number): void;
}

/** An input that gives a direction in the world in place of the left stick, whose value then depends on the camera. */
export interface Steering<Plan extends BasePlan, Options> {
  word: string;
  /** Reads the words after its own, and gives the frames' aim, which is never 0. */
  read(words: Words): number;
  /** Those words again. */
  spell(aim: number): string;
  /** The plan's frames with a stick for each aim, and no aims. */
  resolve(plan: Plan, options: Options): Plan["frames"];
  /** The camera that those sticks are for, as a noun phrase. */
  cameraText(plan: Plan, options: Options): string;
}

/** What `simulate` or `explain` was asked. */
export interface Question {
  file: string;
  /** The one frame to show in detail. */
  frame?: number;
  /** The name of the stick profile that the input came through. */
  profile?: string;
  sceneFile?: string;
}

/** Each form is worked out only if it is asked for. */
export interface Answer {
  json(): object;
  text(): string;
}

/** A game's part of what commands print. */
export interface GameText<Made, Options, Json> {
  simulate(outcome: Made, question: Question & Options): Answer;
  explain(outcome: Made, question: Question & Options): Answer;
  /** Absent where nothing is predicted. */
  brief?(outcome: Made): Brief | undefined;
  /** A label, then a cell for each side. */
  sideRows(outcome: Made): string[][];
  /** Paragraphs to follow those rows. */
  sideNotes(outcome: Made, rows: string[][]): string[];
  /** What the observed input changed, apart from the first divergence. */
  effects(outcome: Made): Effect[];
  /** What to say when other input was observed, and nothing came of it. */
  noEffect?: string;
  /** How likely the plan is to work when the game's read is unknown, the worst first. */
  chances(outcome: Made): string[];
  json(outcome: Made): Json;
}

/** A game's part of the report and the CSV. */
export interface GamePlots<Made> {
  quantities(outcome: Made): Quantity[];
  /** What is worth stopping at, and quick to find. */
  marks(outcome: Made, wasPlayed: boolean): Mark[];
  /** What is slow to find: near misses, and the detail of those marks, each given again by its frame and kind. */
  explain?(outcome: Made, wasPlayed: boolean): Mark[];
  /** Why an expectation fails. `marks` are in order. */
  causeOf?(failed: Expectation, marks: readonly Mark[], quantities: readonly Quantity[]): Cause | undefined;
  /** What came of the plan, in a sentence or two. */
  gist(outcome: Made): string;
  facts(outcome: Made, marks: readonly Mark[]): Fact[];
  view(outcome: Made): GameView;
}

/** Reads a file that a scene names, by its path from the scene's own folder. */
export type SceneFileReader = (path: string) => Promise<{ text: string; name: string }>;

export interface Game<Plan extends BasePlan, Made extends BaseOutcome, Options extends object, Json extends object> {
  title: string;
  /** Absent for one that is at home on any console. */
  console?: ConsoleName;
  /** Whether a script that names no game is taken for this one's. */
  claims(plan: BasePlan): boolean;
  /** The plan as one for this game, with none of the game's own lines. */
  adopt(plan: BasePlan): Plan;
  /** The keys of `Options`, so that one which is meant for another game can be pointed out. */
  optionNames: readonly string[];
  /** For a game that is simulated in a scene: the options that give it the scene in this text. */
  readScene?(text: string, name: string, readFile: SceneFileReader): Promise<Options>;
  planWords: PlanWords<Plan>;
  steering?: Steering<Plan, Options>;
  search?: GameSearch<Plan, Options>;
  probes?: Probes;
  rumble?: GameRumble;
  /** Loads what it takes to practise one of its moves on a real pad. */
  practice?(): Promise<Practice>;
  /** The plan of that name that boards have built in, if it is this game's. */
  builtInPlan?(name: string): Plan | undefined;

  /**
   * The plan with the game put, just before `frame`, in the state that the words give. Earlier input still counts as
   * history: a button that was already down is no new press.
   */
  startAt?(plan: Plan, frame: number, words: Words): Plan;
  /** Gives `plan` the game's own lines from the pieces that it was made of, and refuses set-ups that conflict. */
  splice?(plan: Plan, pieces: readonly Piece<Plan>[]): Plan;
  /** What an attempt leaves to the one that begins `gapFrames` neutral frames after it, as options for that one. */
  carryOver?(outcome: Made, gapFrames: number): Options;
  /** Simulates each side. */
  outcome(plan: Plan, inputs: Inputs<Plan["frames"]>, options: Options): Made;
  /** What the script loses to the pad's stick resolution. */
  padLosses(outcome: Made): Effect[];
  /** Adds what only this game can tell. It is called once everything else has been checked. */
  check(outcome: Made, observation: Observation, findings: Findings): void;

  text: GameText<Made, Options, Json>;
  plots: GamePlots<Made>;
}

/** Long enough that going from one to the next costs nothing, and so that few runs have a second. */
export const WINDOW_FRAMES = 32_768;

export const isSliced = <Input extends Frames>(input: Input | Sliced<Input>): input is Sliced<Input> =>
  "slice" in input;

/** A side's input, whether its frames are kept or not. */
export const inputOf = <Input extends Frames>({ input, slices }: Side<Input, unknown>): Sliced<Input> =>
  slices ?? slicedFrames(input);

/** The first frame of each window, and the frame after it. Frames that are kept make one window. */
export function* windowsOf({ predicted }: Inputs): Generator<[first: number, end: number]> {
  const size = isSliced(predicted) ? WINDOW_FRAMES : Infinity;
  for (let first = 0; first === 0 || first < predicted.length; first += size)
    yield [first, Math.min(first + size, predicted.length)];
}

/** Moves the values of every column that far toward its start. */
export function slideColumns(columns: object, frames: number): void {
  for (const column of Object.values(columns))
    if (ArrayBuffer.isView(column)) (column as Uint8Array).copyWithin(0, frames);
}

/** What `make` gives for each side's input. Sides with the same input share it. */
export function forBothSides<Input extends Frames, Made>(
  { predicted, observed }: Inputs<Input>,
  make: (input: Input | Sliced<Input>) => Made,
): [predicted: Made, observed?: Made] {
  const made = make(predicted);
  return [made, observed && (observed === predicted ? made : make(observed))];
}

/** An outcome of those inputs, with the predicted simulation and the observed one. */
export function outcomeOf<Plan extends BasePlan, Simulation>(
  plan: Plan,
  { predicted, observed }: Inputs<Plan["frames"]>,
  due: Simulation,
  actual: Simulation = due,
): Outcome<Plan, Simulation> {
  const side = (
    input: Inputs<Plan["frames"]>["predicted"],
    simulation: Simulation,
  ): Side<Plan["frames"], Simulation> =>
    isSliced(input) ? { input: input.slice(0, 0), slices: input, simulation } : { input, simulation };
  return { game: plan.game, plan, predicted: side(predicted, due), observed: observed && side(observed, actual) };
}

/** Such as `300 frames`, or `frames 100-250 of 300`. */
export function framesText({ plan: { frames }, range }: Pick<BaseOutcome, "plan" | "range">): string {
  return range ? `frames ${frameRange(...range)} of ${frames.length}` : counted(frames.length, "frame");
}

/** For a game with no lines or patterns of its own. */
export function subjectsOnly<Plan extends BasePlan>(subjects: PlanWords<Plan>["subjects"]): PlanWords<Plan> {
  return {
    subjects,
    stickPatterns: {},
    lineWords: [],
    readLine: (words) => words.expected("an input"),
    linesOf: () => [],
  };
}
