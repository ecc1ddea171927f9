import { type AboutPlan, Ending, type FileKind, type Hello } from "../core/link/messages.ts";
import type { StoredFile } from "../core/link/stored-file.ts";
import { BLOCK_HEADER_BYTES } from "../core/link/tape.ts";
import type { Calibration } from "../core/verify/trace.ts";
import type { Handlers } from "./link.ts";
import { type Player, type SpanSource, sizeOfBlock, unpackBlock } from "./player.ts";
import type { Store } from "./store.ts";

/** Data is put away while more arrives, after its reply. So the upload's next request tells of a failure. */
let lateFailure: unknown;
let putAway: ((data: string) => void) | undefined;

function beginUpload(target: (data: string) => void): void {
  lateFailure = undefined;
  putAway = target;
}

/** Adds to the upload that the last `prepare` or `create` began. */
export function takePart(data: string): void {
  try {
    if (putAway && !lateFailure) putAway(data);
  } catch (error) {
    lateFailure = error;
  }
}

/** Sealing a reply takes several times its length in heap, of which a full queue leaves little. */
const MOST_REPLY_BYTES = 1152;
const replyBytes = (hello: Hello): number => Math.min(hello.packetBytes, MOST_REPLY_BYTES);

function nowMs(): number {
  return Math.floor(getTime() * 1000);
}

function stored<About>(store: Store | undefined, kind: FileKind, name: string): StoredFile<About> {
  const file = store ? store.find<About>(kind, name) : undefined;
  if (!file) throw new Error(`it has no ${kind} named ${name}`);
  return file;
}

export function storedCalibration(store?: Store): Calibration | undefined {
  const file = store ? store.find<Calibration>("calibration") : undefined;
  return file ? file.entry.about : undefined;
}

export function storedBlock(store: Store, file: StoredFile, at: number): string {
  return store.read(file, at, sizeOfBlock(store.read(file, at, BLOCK_HEADER_BYTES), 0));
}

/** Checks the whole plan first, so that a damaged one never begins. */
export function storedSpans(store: Store, file: StoredFile): SpanSource {
  store.verify(file);
  let at = 0;
  return () => {
    if (at >= file.entry.bytes) return undefined;
    const block = storedBlock(store, file, at);
    at += block.length;
    return unpackBlock(block);
  };
}

export function playCommands(hello: Hello, player: Player, store?: Store): Handlers {
  const output = player.output;
  const calibration = storedCalibration(store);
  if (calibration) player.connectionBase = calibration.connectionId + 1;
  const ownRun = (run: number): void => {
    if (run !== player.run) throw new Error("it restarted, or another run began");
    player.silentMs = 0;
  };
  // A streamed run whose host has gone may be replaced. A stored one needs no host, so it plays on.
  const assertFree = (): void => {
    if (player.playing && !player.streamed) throw new Error("it is playing a stored plan; `framestick stop` ends it");
  };
  return {
    // Becoming another pad undoes the pairing, so the present one is the default.
    hello: () => {
      const current = output.status().pad;
      return Object.assign({}, hello, { pads: [current].concat(hello.pads.filter((pad) => pad !== current)) });
    },
    status: () =>
      Object.assign(player.status(), {
        playing: player.playing,
        calibration: storedCalibration(store),
      }),
    pad: (request) => {
      assertFree();
      player.prepare(0);
      output.setPad(request.pad);
      return {};
    },
    prepare: (request) => {
      assertFree();
      player.prepare(request.run);
      beginUpload((data) => {
        ownRun(request.run);
        player.enqueue(data);
      });
      return { pad: output.status().pad, room: player.room, ms: nowMs() };
    },
    queue: (request, data) => {
      ownRun(request.run);
      if (lateFailure) throw lateFailure;
      player.enqueue(data);
      return { room: player.room, ms: nowMs() };
    },
    start: (request) => {
      ownRun(request.run);
      const file = request.name ? stored<AboutPlan>(store, "plan", request.name) : undefined;
      return player.start(request, storedCalibration(store), file && storedSpans(store as Store, file));
    },
    poll: (request) => {
      ownRun(request.run);
      return Object.assign(output.progress(), {
        room: player.room,
        playing: player.playing,
        data: output.readTrace(request.from, replyBytes(hello)),
      });
    },
    stop: () => {
      output.stop(Ending.stopped);
      return {};
    },
  };
}

export function storeCommands(hello: Hello, store: Store, player?: Player): Handlers {
  // A flash write masks interrupts for longer than a frame.
  const assertIdle = (): void => {
    if (player ? player.playing : false)
      throw new Error("it is playing, and writes no flash meanwhile; `framestick stop` ends that");
  };
  const append = (data: string): void => {
    assertIdle();
    store.append(data);
  };
  const eraseHeader = (): void => {
    try {
      store.eraseHeader();
    } catch (error) {
      lateFailure = error;
    }
  };
  return {
    list: (request) => {
      const file = store.files[request.index];
      return { file: file ? file.entry : undefined, freeBytes: store.freeBytes() };
    },
    create: (request) => {
      assertIdle();
      const ms = nowMs();
      beginUpload(append);
      store.create(request.file);
      return { ms, afterwards: eraseHeader };
    },
    append: (_request, data) => {
      if (lateFailure) throw lateFailure;
      if (store.wantsMoreThan(data)) return { ms: nowMs(), afterwards: () => takePart(data) };
      append(data);
      return { ms: nowMs() };
    },
    read: (request) => ({
      data: store.read(stored(store, request.kind, request.name), request.from, replyBytes(hello)),
    }),
    remove: (request) => {
      assertIdle();
      stored(store, request.kind, request.name);
      store.remove(request.kind, request.name);
      return {};
    },
  };
}
