// What would keep the page waiting: the whole reading and explanation of a long script, `optimize` and `search`.

import { expose, transfer } from "comlink";
import type { FrameChange } from "../../../core/formats/edit/edit-script.ts";
import { type LineEdit, LiveScript } from "../../../core/formats/edit/live-script.ts";
import { differingFrames, withPieces } from "../../../core/formats/edit/splice.ts";
import { parseScript } from "../../../core/formats/read.ts";
import type { Script } from "../../../core/formats/script.ts";
import type { Plan } from "../../../core/games/index.ts";
import type { OdysseyPlan } from "../../../core/games/odyssey/plan.ts";
import { optimizePlan } from "../../../core/games/odyssey/planner/optimize.ts";
import { NEVER_BACK, type SpinRequest } from "../../../core/games/odyssey/planner/request.ts";
import { type PredictOptions, predict } from "../../../core/games/predict.ts";
import type { FrameRange } from "../../../core/plan/range.ts";
import type { Mark } from "../../../core/plots.ts";
import { contentsOf, explanationOf } from "../../../core/results/page/contents.ts";
import type { PageData, Summary } from "../../../core/results/page/page-data.ts";
import { summaryOf } from "../../../core/results/page/summary.ts";
import { type Find, type SearchJob, startLane } from "../../../core/search/lane.ts";
import { bestText, searchText } from "../../../core/search/result.ts";
import type { Lane } from "../../../core/search/searcher.ts";
import { type LaneRunner, type SearchOptions, searchWith, timerLane } from "../../client/search.ts";
import { type Fault, faultOf, Library, NO_SETTING, type Project } from "./project.ts";

export interface Analysis {
  /** Absent if the text has a fault. */
  script?: Script;
  fault?: Fault;
  explained?: { data: PageData; summary: Summary; explanation: Mark[] };
}

/** What a tool would do to the script, and what it has to say. */
export interface Proposal {
  change: FrameChange;
  text: string;
  reached: boolean;
}

export type SpinChoices = Pick<SpinRequest, "direction" | "finalDegrees" | "frame" | "profiles" | "anyPhase"> & {
  keep: FrameRange[];
  neverBack: boolean;
};

/** From the first frame that differs to the last, which is quicker to write into a text. */
function changeBetween(before: Plan, after: Plan): FrameChange {
  const { length } = before.frames;
  const differing = differingFrames(before, after, 0, length);
  const at = differing[0] ?? length;
  const to = after.frames.length > length ? after.frames.length : (differing.at(-1) ?? at - 1) + 1;
  return { at, remove: Math.min(to, length) - at, insert: withPieces(after, [{ plan: after, from: at, to }]) };
}

const stopper = new AbortController();
let library: Library;

const api = {
  open(project: Project): void {
    library = new Library(project);
  },

  async read(text: string): Promise<Analysis> {
    try {
      return { script: { ...(await parseScript(text, library.project.name, library.options)), source: undefined } };
    } catch (error) {
      return { fault: faultOf(error, library.project) };
    }
  },

  named: (): Set<string> => library.named,

  async edit(text: string, change: FrameChange): Promise<LineEdit | Fault> {
    try {
      const live = await LiveScript.read(text.split("\n"), library.project.name, library.options);
      const { patches, notices, losses } = await live.edit(change);
      const spelled = patches.map(({ insert, ...patch }) => ({
        ...patch,
        insert: Array.from({ length: insert.length }, (_, index) => insert.at(index) as string),
      }));
      return { patches: spelled, notices, losses };
    } catch (error) {
      return faultOf(error, library.project);
    }
  },

  async analyse(text: string): Promise<Analysis> {
    const analysis = await api.read(text);
    const { script } = analysis;
    if (!script) return analysis;
    const note = (error: unknown): PredictOptions => {
      analysis.fault ??= faultOf(error, library.project);
      return NO_SETTING;
    };
    try {
      const prediction = predict(script.plan, await library.settingOf(script.plan).catch(note));
      const explanation = explanationOf(prediction);
      const data = contentsOf(prediction, explanation);
      analysis.explained = { data, summary: summaryOf(prediction, data), explanation };
    } catch (error) {
      note(error);
    }
    const buffers = analysis.explained?.data.quantities.flatMap(({ predicted }) => predicted?.buffer ?? []);
    return transfer(analysis, [...new Set(buffers)] as ArrayBuffer[]);
  },

  optimize(script: Plan, { keep, neverBack, ...choices }: SpinChoices): Proposal {
    const old = script as OdysseyPlan;
    const sector = neverBack ? NEVER_BACK : undefined;
    const { plan, summary } = optimizePlan({ ...choices, sector, script: { sticks: old.frames.leftStick, keep } }, old);
    return { change: changeBetween(old, plan), text: summary.join(" "), reached: true };
  },

  /** The page starts the other lanes' workers, and ends them. */
  async search(
    plan: Plan,
    options: SearchOptions,
    onProgress: (seconds: number, best?: string) => void,
    runThere: (job: SearchJob, lane: Lane) => Promise<void>,
  ): Promise<Proposal> {
    const runLane: LaneRunner = (job, lane, onFind, stop) => {
      api.found = onFind;
      if (lane.index === 0) return timerLane(job, lane, onFind, stop);
      return Promise.race([
        runThere(job, lane),
        new Promise<void>((resolve) => stop.addEventListener("abort", () => resolve())),
      ]);
    };
    const result = await searchWith(runLane, plan, {
      ...options,
      signal: stopper.signal,
      onProgress: ({ seconds, best }) => onProgress(seconds, best && bestText(best)),
    });
    return { change: changeBetween(plan, result.plan), text: searchText(result), reached: result.reached };
  },

  /** Takes another lane's find. */
  found: (_: Find): void => undefined,

  /** Ends the search with its best so far. */
  stop: (): void => stopper.abort(),

  async runLane(job: SearchJob, lane: Lane, onFind: (find: Find) => void): Promise<void> {
    for (const find of await startLane(job, lane)) if (find) onFind(find);
  },
};

export type EditWorker = typeof api;

expose(api);
