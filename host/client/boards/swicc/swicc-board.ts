import { ADVICE } from "../../../../core/advice.ts";
import { CONSOLES } from "../../../../core/consoles/index.ts";
import type { Pad, PadName } from "../../../../core/consoles/pad.ts";
import { upperHex } from "../../../../core/consoles/switch/pads/swicc-lines.ts";
import { BoardError } from "../../../../core/errors.ts";
import { DEFAULT_DELAY_US } from "../../../../core/link/messages.ts";
import type { BoardName, Evidence } from "../../../../core/verify/trace.ts";
import { MAX_DELAY_US, MIN_DELAY_US } from "../../../../core/verify/trace.ts";
import { type Board, type BoardStatus, type Playback, type PlayOptions, type States, WIRED_SETTING } from "../board.ts";
import { sleep } from "../connection.ts";
import { convertStates, framesOf, playInParts, type RunParts } from "../parts.ts";
import { feed } from "./feed.ts";
import { RestartError, type SwiccLink } from "./link.ts";
import { FRAME_MS, SwiccQueue } from "./queue.ts";
import { RecordedTrace } from "./recorded-trace.ts";
import { type RecordedSpans, SwiccRecording } from "./recording.ts";

/** Neither board can load first and start later, so the queue must gain on the frames before the plan begins. */
const MIN_LEAD_IN_FRAMES = 8;
const CONSOLE_WAIT_MS = 2000;
const RELEASE_ATTEMPTS = 3;
/** Long enough to tell 60 Hz from nothing, and far short of 2wiCC's 500 ms watchdog. */
const VSYNC_PROBE_MS = 150;
const VSYNC_PROBE_FRAMES = 40;

const NOTHING_RECORDED: RecordedSpans = { spans: [], complete: false };

/** A SwiCC or 2wiCC, with its own firmware, driven from the host. */
export class SwiccBoard implements Board {
  readonly name: BoardName;
  readonly evidence: Evidence;
  readonly pads: readonly PadName[];
  private run?: { controller: AbortController; done: Promise<unknown> };

  constructor(private readonly link: SwiccLink) {
    this.name = link.model.name;
    this.evidence = link.serial.connection.evidence;
    this.pads = [link.model.pad.name];
  }

  get stopCommand(): string {
    return this.link.model.releaseLines;
  }

  async status(): Promise<BoardStatus> {
    this.requireIdle();
    const { link } = this;
    const { model } = link;
    const version = await link.ask("VER", /^[\w.]+$/);
    // 2wiCC says yes from the console's first request on, handshake or none.
    const connected = model.name === "swicc" ? "ready" : "unknown";
    return {
      firmware: `${model.title} ${version}`,
      pad: model.pad.name,
      console: (await link.isOnConsole()) ? connected : "absent",
      connectionId: 0,
      // A SwiCC whose queue has run dry goes on playing the last state.
      playing: (await new SwiccQueue(link).read()).waiting > 0 || !(await this.isNeutral()),
      baudRate: model.baudRate,
      linkErrors: link.errors,
    };
  }

  async play(pad: Pad, states: States, options: PlayOptions = {}): Promise<Playback> {
    this.requireIdle();
    const { title, pad: own } = this.link.model;
    if (pad.name !== own.name) throw new BoardError(`a ${title} can only be the pad "${own.name}", not "${pad.name}"`);
    const source = {
      states: convertStates(states, pad.stateBytes, options, (part, frame) => this.withoutMotion(part, frame)),
      frames: framesOf(states, pad.stateBytes, options),
      clock: this.link.clock,
    };
    const controller = new AbortController();
    const signal = options.signal ? AbortSignal.any([options.signal, controller.signal]) : controller.signal;
    const playback = playInParts(source, { ...options, signal }, (parts) => this.playAndRelease(parts, options));
    this.run = { controller, done: playback.catch(() => undefined) };
    try {
      return await playback;
    } finally {
      this.run = undefined;
    }
  }

  async stop(): Promise<void> {
    await this.endRun();
    await this.releaseAndConfirm();
  }

  async close(): Promise<void> {
    await this.endRun();
    await this.link.serial.close();
  }

  private async endRun(): Promise<void> {
    this.run?.controller.abort();
    await this.run?.done;
  }

  private requireIdle(): void {
    if (this.run) throw new BoardError(`${this.link.description} is playing`);
  }

  private withoutMotion(states: Uint8Array, firstFrame: number): Uint8Array {
    const { title, pad: own, digits } = this.link.model;
    const moves = states.findIndex((byte, at) => {
      const offset = at % own.stateBytes;
      return offset >= digits / 2 && byte !== own.neutralState[offset];
    });
    if (moves >= 0)
      throw new BoardError(
        `frame ${firstFrame + Math.floor(moves / own.stateBytes)} has motion, which a ${title} cannot tie to a frame; ` +
          ADVICE.picoForMotion,
      );
    return states;
  }

  private async playAndRelease(parts: RunParts, options: PlayOptions): Promise<Playback["upload"]> {
    const { link } = this;
    const delayUs = Math.round(options.delayUs ?? DEFAULT_DELAY_US);
    if (!(delayUs >= MIN_DELAY_US && delayUs <= MAX_DELAY_US))
      throw new BoardError(
        `a ${link.model.title} takes a delay of ${MIN_DELAY_US} to ${MAX_DELAY_US} µs, not ${delayUs}`,
      );
    const leadInFrames = Math.max(MIN_LEAD_IN_FRAMES, options.leadInFrames ?? CONSOLES.switch.leadInFrames);

    await this.releaseAndConfirm();
    await this.waitForConsole();
    try {
      const vsync = options.vsync !== false && (await this.lockToVsync(delayUs));
      const recording = new SwiccRecording(link);
      recording.start();
      const facts = {
        board: this.name,
        evidence: this.evidence,
        pad: link.model.pad.name,
        clock: vsync ? "vsync" : "internal",
        observes: "recorded",
        delayUs,
        connectionId: 0,
      } as const;
      const trace = new RecordedTrace(link.model, facts, leadInFrames);
      const fed = await feed(link, recording, trace, parts, { ...options, leadInFrames, vsync });
      await parts.addTrace(trace.finish(await this.readBack(recording, options), fed));
      return fed.upload;
    } finally {
      await this.releaseAndConfirm().catch(ignoreBoardError);
    }
  }

  private async readBack(recording: SwiccRecording, { onProgress }: PlayOptions): Promise<RecordedSpans> {
    try {
      await this.release();
      return await recording.finish((done, total) => onProgress?.({ phase: "download", done, total }));
    } catch (error) {
      ignoreBoardError(error);
      return { ...NOTHING_RECORDED };
    }
  }

  private async waitForConsole(): Promise<void> {
    const { link } = this;
    const deadlineMs = link.clock.nowMs() + CONSOLE_WAIT_MS;
    while (!(await link.isOnConsole())) {
      if (link.clock.nowMs() > deadlineMs)
        throw new BoardError(
          `no console is connected to ${link.description}: plug its USB port into the dock, wake the console, ` +
            `and ${WIRED_SETTING}`,
        );
      await sleep(link.clock, 100);
    }
  }

  /** Neither board tells whether VSYNC is wired, but with it switched on, the queue drains only if it is. */
  private async lockToVsync(delayUs: number): Promise<boolean> {
    const { link } = this;
    const queue = new SwiccQueue(link);
    link.write(link.model.beginLines);
    queue.add(undefined, 0, VSYNC_PROBE_FRAMES);
    link.send("VSD", upperHex([delayUs >> 8, delayUs & 0xff]));
    link.send("VSYNC", "1");
    await queue.read();
    await sleep(link.clock, VSYNC_PROBE_MS);
    const wired = (await queue.read()).pace === "steady";
    await this.release(wired);
    return wired;
  }

  /** Goes neutral. VSYNC is switched off with it: without a signal there are no frames, and 2wiCC would restart. */
  private async release(keepVsync = false): Promise<void> {
    const { link } = this;
    // Twice, since nothing acknowledges a line.
    for (let copy = 0; copy < 2; copy++) {
      link.write(link.model.releaseLines);
      if (!keepVsync) link.send("VSYNC", "0");
    }
    await link.isOnConsole();
    await sleep(link.clock, 3 * FRAME_MS);
  }

  /** A new recording opens with the state that the board holds, which is the only way to ask for it. */
  private async isNeutral(): Promise<boolean> {
    const { pad, spell } = this.link.model;
    const recording = new SwiccRecording(this.link);
    recording.start();
    const { spans, complete } = await recording.finish();
    return complete && spans.every((span) => span.digits === spell(pad.neutralState, 0));
  }

  private async releaseAndConfirm(): Promise<void> {
    const { link } = this;
    for (let attempt = 0; attempt < RELEASE_ATTEMPTS; attempt++) {
      try {
        await this.release();
        if (await this.isNeutral()) return;
      } catch (error) {
        if (!(error instanceof RestartError)) throw error;
      }
    }
    throw new BoardError(`${link.description} does not confirm that it is neutral; unplug it from the console`);
  }
}

/** A board that is lost during play is a fault in the trace, not an error. */
function ignoreBoardError(error: unknown): void {
  if (!(error instanceof BoardError)) throw error;
}
