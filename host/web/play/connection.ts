// The page's side of the Play tab: the board's worker, the serial port that it reaches through us, and what they are doing.

import { latin1fromString } from "@exodus/bytes/single-byte.js";
import { batch, computed, signal } from "@preact/signals";
import { proxy, type Remote, wrap } from "comlink";
import type { Attempt } from "../../../core/results/series/attempt.ts";
import type { SeriesSummary } from "../../../core/results/series/table.ts";
import { sentence } from "../../../core/wording.ts";
import type { TransportPort } from "../../client/boards/connection.ts";
import { webSerialTransport } from "../../client/boards/web-serial.ts";
import { startWorker } from "../studio/studio.ts";
import type { Activity, JobResult } from "./job.ts";
import type { JOBS, JobName } from "./jobs.ts";
import type { BoardFacts, BoardSession, OpenPort, VirtualChoice } from "./session.ts";

export interface Report extends JobResult {
  title: string;
  /** Absent when no board was open. */
  board?: BoardFacts;
  series?: Series;
  /** The time of day, which tells it from earlier ones. */
  at: string;
}

export const board = signal<BoardFacts>();
/** Set from a job's start to its end. */
export const activity = signal<Activity & { title: string; isStopping?: boolean }>();
export const isBusy = computed(() => activity.value !== undefined);
/** How the latest job went, or an earlier one that the user went back to. */
export const report = signal<Report>();
/** The latest reports of runs and series, the newest first, so that the next job does not lose them. */
export const history = signal<Report[]>([]);

export interface Series {
  name: string;
  summary: SeriesSummary;
  /** A row for every attempt. */
  csv: string[];
  /** The newest first. */
  kept: Attempt[];
  worst: Attempt;
}

/** The attempts of the job that is under way. They go into its report however it ends. */
export const series = signal<Series>();

interface Link {
  worker: Worker;
  session: Remote<BoardSession>;
  /** Rejects if the worker crashes, after which no call to it would return. */
  crashed: Promise<never>;
  port?: TransportPort;
  isLost?: boolean;
}

const KEPT_REPORTS = 8;
const PORT_NAME = "the serial port";
const UNPLUGGED =
  "The serial adapter was unplugged. The board lets go of every button by itself. Plug it in and connect again.";

let link: Link | undefined;

/** Why the page cannot reach a serial port. */
export function serialObstacle(): string | undefined {
  if (navigator.serial) return undefined;
  return isSecureContext
    ? "This browser has no Web Serial, which a real board needs. Chrome and Edge on a computer have it."
    : "Web Serial, which a real board needs, is off on a plain HTTP address. Save this page and open the file.";
}

async function close(): Promise<void> {
  const closing = link;
  link = undefined;
  closing?.worker.terminate();
  await closing?.port?.close();
  board.value = undefined;
}

/** One that begins with a file's name stays as it is. */
const errorText = ({ message }: Error): string => (/^[^ ]*[.:]/.test(message) ? message : sentence(message));

/** Shows `work` as under way, and then how it went. */
async function track(title: string, work: () => Promise<JobResult | undefined>): Promise<void> {
  if (activity.value) return;
  batch(() => {
    activity.value = { title };
    report.value = undefined;
  });
  const from = board.value;
  const outcome = await work().catch((error: Error) => ({ error: errorText(error) }));
  const isLost = link?.isLost && from;
  if (link?.isLost || !board.value) await close();
  const about = { title, board: from, series: series.value, at: new Date().toLocaleTimeString() };
  const made: Report | undefined = outcome && { ...about, ...outcome, ...(isLost && { error: UNPLUGGED }) };
  batch(() => {
    activity.value = series.value = undefined;
    report.value = made;
    if (made?.run || made?.series || made?.recording) history.value = [made, ...history.value].slice(0, KEPT_REPORTS);
  });
}

function startLink(): Link {
  const worker = startWorker("board");
  const crashed = new Promise<never>((_, reject) => {
    worker.onerror = ({ message }) => {
      board.value = undefined;
      reject(new Error(`the page's link to the board failed (${message}). Connect again`));
    };
  });
  link = { worker, crashed, session: wrap<BoardSession>(worker) };
  return link;
}

/** The port stays on the page, where the user chose it. Hiding the page slows its timers, and not its bytes. */
function portOpener(chosen: SerialPort, own: Link): OpenPort {
  return async (baudRate, events) => {
    const onDisconnect = (): void => {
      own.isLost = true;
      void events.onDisconnect();
      if (link === own) void track("Board", async () => ({}));
    };
    own.port = await webSerialTransport(chosen).open({
      baudRate,
      onData: (bytes) => events.onData(bytes),
      onDisconnect,
    });
    return proxy(own.port);
  };
}

/** Must be called from a click. */
export function connectSerial(): Promise<void> {
  return track("Connect", async () => {
    const chosen = await navigator.serial.requestPort().catch((error: Error) => {
      // The user closed the browser's list.
      if (error.name !== "NotFoundError") throw error;
    });
    if (!chosen) return undefined;
    const own = startLink();
    board.value = await Promise.race([own.crashed, own.session.openSerial(PORT_NAME, proxy(portOpener(chosen, own)))]);
    return undefined;
  });
}

export function connectVirtual(choice: VirtualChoice): Promise<void> {
  return track("Connect", async () => {
    const { session, crashed } = startLink();
    board.value = await Promise.race([crashed, session.openVirtual(choice)]);
    return undefined;
  });
}

// A closing tab takes its worker with it. If these bytes do not get out, the board stops by itself a little later.
addEventListener("pagehide", () => {
  const command = activity.value && board.value?.stopCommand;
  if (command) void link?.port?.write(latin1fromString(command));
});

export async function disconnect(): Promise<void> {
  if (!activity.value) await close();
}

type RequestOf<Name extends JobName> = Parameters<(typeof JOBS)[Name]> extends [unknown, ...infer Rest] ? Rest : never;

/** Has the worker do a job. A function among the job's values is passed on its own, wrapped in `proxy`. */
export function perform<Name extends JobName>(title: string, name: Name, ...request: RequestOf<Name>): Promise<void> {
  return track(title, async () => {
    const { session, crashed } = link as Link;
    let isOver = false;
    const show = (change: Activity): void => {
      if (activity.value && !isOver) activity.value = { ...activity.value, ...change };
    };
    try {
      return await Promise.race([crashed, session.perform(name, proxy(show), ...request)]);
    } finally {
      isOver = true;
      // A board that has fallen silent keeps what was last known of it.
      board.value = await Promise.race([crashed, session.facts()]).catch(() => board.value);
    }
  });
}

/** Shows a fault in the user's entries, which `start` throws before it performs its job. */
export function guarded(title: string, start: () => unknown): void {
  try {
    start();
  } catch (error) {
    void track(title, () => Promise.reject(error));
  }
}

export function answer(label: string): void {
  void link?.session.answer(label);
}

/** Ends the job, or else whatever the board plays by itself. */
export function stop(): void {
  if (!activity.value) void perform("Stop", "stop");
  else if (board.value) {
    activity.value = { ...activity.value, isStopping: true };
    void link?.session.stop();
  }
}
