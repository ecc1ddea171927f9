import { consoleOf, isPacedByPolls, PADS } from "../../../../core/consoles/index.ts";
import type { Pad, PadName } from "../../../../core/consoles/pad.ts";
import { BoardError } from "../../../../core/errors.ts";
import { Ending, type Hello, HOST_SILENCE_MS } from "../../../../core/link/messages.ts";
import { BlockEncoder } from "../../../../core/plan/blocks.ts";
import { type LiveStates, type Playback, type PlayOptions, type States, WIRED_SETTING } from "../board.ts";
import { sleep } from "../connection.ts";
import { framesOf, playInParts, type RunParts } from "../parts.ts";
import { Feed } from "./feed.ts";
import type { Link } from "./link.ts";
import { streamLive } from "./live.ts";
import { EventReader } from "./trace.ts";
import { WaitPrompter } from "./waits.ts";

const POLL_MS = 250;
/** Outlasts the board's own timeout, so that a link that comes back tells how the run ended. */
const PLAY_TIMEOUT_MS = HOST_SILENCE_MS + 2000;
/** A stored plan's CRC is checked before it starts. */
export const FLASH_CHECK_MS = 1500;
/** Enumeration and a Pro Controller's handshake take a second or two. */
const CONSOLE_WAIT_MS = 5000;

const NOT_READY = {
  absent: "no console is connected; plug the board into the dock with a data cable, and wake the console",
  enumerating: `the console did not finish connecting to the pad; plug it in again, and ${WIRED_SETTING}`,
  configured: `the console found the pad but does not read it; ${WIRED_SETTING}`,
  suspended: "the console is asleep, or the cable is out; wake the console",
};

/** What to play: states to stream, a plan in the board's flash, or a person's pad. */
export type Source = { pad: Pad } & ({ states: States } | { name: string; frames: number } | { live: LiveStates });

export function uploadRate(frames: number, ms: number): Playback["upload"] {
  return { frames, framesPerSecond: (1000 * frames) / Math.max(1, ms) };
}

export function assertNotAborted(signal?: AbortSignal): void {
  if (signal?.aborted) throw new BoardError("stopped before anything was played or stored");
}

/** Makes the board that pad, and gives what is wrong if no console reads it in time. */
async function connectAs(link: Link, pad: PadName, signal?: AbortSignal): Promise<string | undefined> {
  const changes = (await link.request("status", {})).pad !== pad;
  if (changes) await link.request("pad", { pad });
  // An N64 is switched on only once the run is armed.
  if (isPacedByPolls(PADS[pad])) return undefined;
  for (const deadline = link.clock.nowMs() + CONSOLE_WAIT_MS; ; await sleep(link.clock, POLL_MS, signal)) {
    assertNotAborted(signal);
    const { console } = await link.request("status", {});
    if (console === "ready" && changes) link.serial.connection.onPadChange?.();
    if (console === "ready" || console === "unknown") return undefined;
    if (link.clock.nowMs() >= deadline) return NOT_READY[console];
  }
}

/** Reads events, and keeps the queue full, until the run is over. */
async function follow(
  link: Link,
  run: number,
  feed: Feed | undefined,
  reader: EventReader,
  { signal, frames: total, addTrace, onWait }: RunParts,
  { onProgress }: PlayOptions,
): Promise<void> {
  const timeoutMs = PLAY_TIMEOUT_MS;
  const prompter = new WaitPrompter(onWait);
  try {
    for (let from = 0, stopped = false; ; ) {
      if (signal.aborted && !stopped) {
        await link.request("stop", {}, { timeoutMs });
        stopped = true;
      }
      if (prompter.takeAnswer()) await link.request("resume", {}, { timeoutMs });
      const progress = await link.request("poll", { run, from }, { timeoutMs });
      // A Pico's count of bytes wraps after two weeks or so, and ours must wrap with it.
      const unread = (progress.traced - from - progress.data.length) | 0;
      from = progress.traced - unread;
      const isOver = !progress.playing && unread <= 0;
      if (isOver || progress.data.length > 0) await addTrace(reader.read(progress.data, isOver ? progress : undefined));
      const wait = progress.ending === Ending.none ? reader.waits.current : undefined;
      const done = Math.max(0, progress.frame - (progress.waited ?? 0));
      if (!wait) onProgress?.({ phase: progress.waitsFor ?? "play", done, total });
      if (unread <= 0 || !wait) prompter.show(wait);
      if (isOver) return;
      const fed = progress.ending === Ending.none && (await feed?.send(progress.room, { timeoutMs })) !== undefined;
      if (fed || unread > 0) continue;
      await sleep(
        link.clock,
        POLL_MS,
        stopped ? undefined : wait ? AbortSignal.any([signal, prompter.answered]) : signal,
      );
    }
  } catch (error) {
    if (!(error instanceof BoardError)) throw error;
    await addTrace(reader.read(new Uint8Array(), "lost"));
  } finally {
    prompter.show(undefined);
  }
}

export async function play(link: Link, hello: Hello, source: Source, options: PlayOptions): Promise<Playback> {
  const { pad } = source;
  const { onProgress, vsync = true, delayUs } = options;
  const leadInFrames = options.leadInFrames ?? consoleOf(pad).leadInFrames;
  const name = "name" in source ? source.name : undefined;
  const states = "states" in source ? source.states : [];
  const total = "name" in source ? source.frames : framesOf(states, pad.stateBytes, options);
  const consoleFault = await connectAs(link, pad.name, options.signal);
  if (consoleFault && total > 0) throw new BoardError(consoleFault);

  const drive = async (parts: RunParts): Promise<Playback["upload"]> => {
    const run = link.freshNumber();
    const prepared = await link.request("prepare", { run });
    // From here on the run's number tells of a restart. Before, only the pad does, which would misread every state.
    if (prepared.pad !== pad.name)
      throw new BoardError(`the board restarted as the ${prepared.pad} pad; nothing was played`);
    const encoder = new BlockEncoder(pad.stateBytes, hello.blockBytes);
    const feed = "states" in source ? new Feed(link, run, parts, encoder, hello) : undefined;
    for (let room: number | undefined = prepared.room; feed && room !== undefined; ) {
      assertNotAborted(parts.signal);
      onProgress?.({ phase: "upload", done: feed.framesSent, total });
      room = await feed.send(room, { isFilling: true });
      if (!feed.isIdle) continue;
      await sleep(link.clock, POLL_MS, parts.signal);
      room = prepared.room;
      // Keeps the link at speed.
      await link.request("status", {});
    }
    if (feed) assertNotAborted(parts.signal);
    const upload = feed && uploadRate(feed.framesSent, feed.boardMs - prepared.ms);

    const start = { run, name, vsync, delayUs: delayUs === undefined ? undefined : Math.round(delayUs), leadInFrames };
    const endLive = "live" in source ? await streamLive(link, run, source.live) : undefined;
    try {
      const setup = await link.request("start", start, { busyMs: name ? FLASH_CHECK_MS : 0 });
      const { evidence } = link.serial.connection;
      await follow(link, run, feed, new EventReader({ board: hello.board, evidence }, setup), parts, options);
    } finally {
      endLive?.();
    }
    return upload;
  };
  return playInParts({ states, frames: total, clock: link.clock }, options, (parts) =>
    link.atSpeed(() => drive(parts)),
  );
}

export function assertHasPad({ board, pads, padLimit }: Hello, { name }: Pad): void {
  if (!pads.includes(name))
    throw new BoardError(`the ${board} board cannot be the ${name} pad${padLimit ? `: ${padLimit}` : ""}`);
}
