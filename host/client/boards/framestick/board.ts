import { ADVICE } from "../../../../core/advice.ts";
import { padNamed } from "../../../../core/consoles/index.ts";
import type { Pad, PadName } from "../../../../core/consoles/pad.ts";
import { BoardError } from "../../../../core/errors.ts";
import { type Hello, PROTOCOL_VERSION } from "../../../../core/link/messages.ts";
import { sealPacket } from "../../../../core/link/packet.ts";
import { WAIT_KINDS, type WaitKind } from "../../../../core/plan/waits.ts";
import type { BoardName, Evidence } from "../../../../core/verify/trace.ts";
import type { Board, BoardStatus, Playback, PlayOptions, States } from "../board.ts";
import type { HostClock } from "../connection.ts";
import { convertStates, framesOf } from "../parts.ts";
import { type Link, textCrc32 } from "./link.ts";
import { assertHasPad, play, type Source } from "./playback.ts";
import { FlashStorage } from "./storage.ts";

/** A board that runs our firmware. */
export class FramestickBoard implements Board {
  readonly name: BoardName;
  readonly evidence: Evidence;
  readonly pads: readonly PadName[];
  readonly padLimit?: string;
  readonly waits: readonly WaitKind[];
  readonly storage?: FlashStorage;
  readonly hostClock: HostClock;
  readonly passThrough?: Board["passThrough"];

  constructor(
    protected readonly link: Link,
    private readonly hello: Hello,
  ) {
    const { path, evidence } = link.serial.connection;
    if (hello.protocol !== PROTOCOL_VERSION)
      throw new BoardError(`the firmware on ${path} is from another version of Framestick; ${ADVICE.updateFirmware}`);
    this.name = hello.board;
    this.evidence = evidence;
    this.hostClock = link.clock;
    this.pads = hello.pads;
    this.padLimit = hello.padLimit;
    this.waits = hello.canWait ? WAIT_KINDS : [];
    if (hello.board === "pico") this.passThrough = (pad, live, options = {}) => this.playFrom({ pad, live }, options);
    link.offerRates(hello.baudRates);
    link.errors = 0;
    if (hello.hasStorage)
      this.storage = new FlashStorage(link, hello, ({ name, pad, frames, leadInFrames }, options) =>
        this.playFrom({ name, frames, pad: padNamed(pad) }, { leadInFrames, ...options }),
      );
  }

  get stopCommand(): string {
    return this.link.wrap(sealPacket({ number: 0, command: "stop" }, "", textCrc32));
  }

  async status(): Promise<BoardStatus> {
    this.assertCanPlay();
    const { pad, console, connectionId, playing, calibration } = await this.link.request("status", {});
    const { espruino, protocol } = this.hello;
    const { bestRate: baudRate, errors: linkErrors } = this.link;
    const firmware = `Framestick, link version ${protocol}`;
    return { firmware, espruino, pad, console, connectionId, playing, baudRate, linkErrors, calibration };
  }

  async play(pad: Pad, states: States, options: PlayOptions = {}): Promise<Playback> {
    if (this.hello.canWait) return this.playFrom({ pad, states }, options);
    // Other firmware would take a wait for the end of the plan.
    const checked = convertStates(states, pad.stateBytes, options, (part) => part);
    return this.playFrom({ pad, states: checked }, { ...options, frames: framesOf(states, pad.stateBytes, options) });
  }

  async stop(): Promise<void> {
    this.assertCanPlay();
    await this.link.request("stop", {});
  }

  close(): Promise<void> {
    return this.link.serial.close();
  }

  protected assertPad(pad: Pad): void {
    assertHasPad(this.hello, pad);
  }

  private playFrom(source: Source, options: PlayOptions): Promise<Playback> {
    this.assertCanPlay();
    this.assertPad(source.pad);
    return play(this.link, this.hello, source, options);
  }

  private assertCanPlay(): void {
    const { unfit } = this.hello;
    if (unfit) throw new BoardError(`the board on ${this.link.serial.connection.path} cannot play: ${unfit}`);
  }
}
