// biome-ignore-all lint/style/noRestrictedImports: only the worker loads this file, so the page parses no emulator.
// The worker's side of the Play tab: one open board, which does one job at a time.

import { proxy } from "comlink";
import { BoardError } from "../../../core/errors.ts";
import type { BoardName } from "../../../core/verify/trace.ts";
import type { Board, BoardStatus, StoredFiles } from "../../client/boards/board.ts";
import type { Transport, TransportOptions, TransportPort } from "../../client/boards/connection.ts";
import { openBoard } from "../../client/boards/open.ts";
import { createRig, type Rig } from "../../virtual/rig.ts";
import type { JobContext, JobResult, Question } from "./job.ts";
import { JOBS, type JobName } from "./jobs.ts";

/** A serial port that the page holds. Its functions cross to the worker one by one. */
export type OpenPort = (baudRate: number, events: Omit<TransportOptions, "baudRate">) => Promise<TransportPort>;

export interface VirtualChoice {
  board: BoardName;
  vsync: boolean;
}

export interface BoardFacts extends Pick<Board, "name" | "evidence" | "pads" | "stopCommand"> {
  isVirtual: boolean;
  status: BoardStatus;
  /** Absent on a board that stores no plans. */
  stored?: StoredFiles;
}

/** Its queue cannot always end in neutral, and a page can leave no second process behind to release it. */
const SWICC_REFUSAL =
  "this is a SwiCC, which holds its last buttons for ever if this tab closes or the cable comes out. " +
  "Play it with `framestick run`, which guards against that, or put Framestick's firmware or 2wiCC on its Pico";

/** The virtual board makes progress far more often than the page can draw it. */
const PROGRESS_MS = 200;

export class BoardSession {
  private board!: Board;
  private rig?: Rig;
  private stopper = new AbortController();
  private onAnswer?: (answer?: string) => void;

  async openSerial(path: string, openPort: OpenPort): Promise<BoardFacts> {
    const transport: Transport = { open: ({ baudRate, ...events }) => openPort(baudRate, proxy(events)) };
    this.board = await openBoard({ path, transport });
    if (this.board.name !== "swicc") return this.facts();
    await this.board.stop();
    throw new BoardError(SWICC_REFUSAL);
  }

  async openVirtual({ board, vsync }: VirtualChoice): Promise<BoardFacts> {
    this.rig = createRig({ board, console: { vsync } });
    // A timer of 0 ms would take 4.
    const { port1, port2 } = new MessageChannel();
    this.rig.simulation.defer = (pump) => {
      port1.onmessage = pump;
      port2.postMessage(undefined);
    };
    this.board = await openBoard(this.rig.connection);
    return this.facts();
  }

  async facts(): Promise<BoardFacts> {
    const { name, evidence, pads, stopCommand, storage } = this.board;
    const status = await this.board.status();
    return {
      name,
      evidence,
      pads,
      stopCommand,
      isVirtual: this.rig !== undefined,
      status,
      stored: await storage?.list(),
    };
  }

  /** `show` takes each change to what the page shows meanwhile. */
  perform(name: JobName, show: JobContext["show"], ...request: unknown[]): Promise<JobResult> {
    this.stopper = new AbortController();
    const { signal } = this.stopper;
    let shown = { phase: "", atMs: 0 };
    const context: JobContext = {
      board: this.board,
      rig: this.rig,
      signal,
      show,
      onProgress(progress): void {
        if (progress.phase === shown.phase && performance.now() < shown.atMs + PROGRESS_MS) return;
        shown = { phase: progress.phase, atMs: performance.now() };
        show({ progress });
      },
      ask: (question, over) => this.ask(question, over ? AbortSignal.any([signal, over]) : signal, show),
    };
    return (JOBS[name] as (...values: unknown[]) => Promise<JobResult>)(context, ...request);
  }

  answer(answer: string): void {
    this.onAnswer?.(answer);
  }

  /** Ends the job, with the pad neutral. */
  stop(): void {
    this.stopper.abort();
  }

  private async ask(question: Question, over: AbortSignal, show: JobContext["show"]): Promise<string | undefined> {
    if (over.aborted) return undefined;
    const answered = new Promise<string | undefined>((resolve) => {
      const giveUp = (): void => finish();
      const finish = (answer?: string): void => {
        over.removeEventListener("abort", giveUp);
        this.onAnswer = undefined;
        show({ question: undefined });
        resolve(answer);
      };
      this.onAnswer = finish;
      over.addEventListener("abort", giveUp);
    });
    show({ question });
    // Virtual time would use up a wait's limit in a moment.
    return answered.finally(this.rig?.simulation.keepToWallClock());
  }
}
