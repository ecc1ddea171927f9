import { crc32 } from "@exodus/bytes/crc.js";
import { ADVICE } from "../../../../core/advice.ts";
import { concatBytes } from "../../../../core/bytes.ts";
import { consoleOf, isPacedByPolls, padNamed } from "../../../../core/consoles/index.ts";
import type { Pad } from "../../../../core/consoles/pad.ts";
import { BoardError, FramestickError } from "../../../../core/errors.ts";
import {
  type AboutPlan,
  type AboutTrace,
  type FileEntry,
  type FileKind,
  type Hello,
  SAVED_CALIBRATION,
  SAVED_TRACE,
} from "../../../../core/link/messages.ts";
import { fileCheck } from "../../../../core/link/stored-file.ts";
import { decodeTape, encodeBlocks } from "../../../../core/plan/blocks.ts";
import type { PlanWait } from "../../../../core/plan/waits.ts";
import { migrateCalibration } from "../../../../core/verify/checks/window.ts";
import { scriptFindings, worstFinding } from "../../../../core/verify/script-findings.ts";
import type { Calibration } from "../../../../core/verify/trace.ts";
import { sourceOf, withWaits } from "../../encode-plan.ts";
import type {
  BoardStorage,
  Playback,
  PlayOptions,
  SavedTrace,
  SaveOptions,
  StoredFiles,
  StoredPlan,
} from "../board.ts";
import type { Link } from "./link.ts";
import { assertHasPad, assertNotAborted, FLASH_CHECK_MS, uploadRate } from "./playback.ts";
import { EventReader } from "./trace.ts";

export const PLAN_NAME = /^[\w.-][\w. -]{0,39}$/;
/** The longest that a flash sector takes to erase. */
const ERASE_MS = 400;

const checkOf = (data: Uint8Array): number =>
  fileCheck(data.length, (from, length) => crc32(data.subarray(from, from + length)));

const kilobytes = (bytes: number): string => `${Math.ceil(bytes / 1024)} KB`;

const isPlan = (file: FileEntry): file is FileEntry<AboutPlan> => file.kind === "plan";

function storedPlan({ name, bytes, about }: FileEntry<AboutPlan>): StoredPlan {
  return { name, bytes, ...about };
}

/** The pad would change a plan's spins or buttons. */
export class PadLossError extends FramestickError {}

function aboutPlan(pad: Pad, states: Uint8Array, options: SaveOptions): AboutPlan {
  const { profile, leadInFrames, loop, force } = options;
  const frames = states.length / pad.stateBytes + (loop?.gapFrames ?? 0);
  const about: AboutPlan = { pad: pad.name, frames, profile, leadInFrames, loop };
  const source = sourceOf(states);
  if (!source) return about;
  const { plan } = source;
  consoleOf(plan).requirementsOf(plan, "movie");
  if (isPacedByPolls(plan)) about.movie = plan.movie !== undefined;
  const findings = scriptFindings(source, pad, states, options, loop !== undefined);
  const loss = findings.problems.find(({ kind }) => kind === "pad");

  if (loss && !force) throw new PadLossError(`on frame ${loss.frame}, ${loss.message}. ${ADVICE.fixOrForce}`);
  return { ...about, game: plan.game, profile: profile ?? source.profile?.name, finding: worstFinding(findings) };
}

/** The files in a board's flash. */
export class FlashStorage implements BoardStorage {
  constructor(
    private readonly link: Link,
    private readonly hello: Hello,
    private readonly playStored: (plan: StoredPlan, options: PlayOptions) => Promise<Playback>,
  ) {}

  async list(): Promise<StoredFiles> {
    const { files, freeBytes } = await this.files();
    const traceBytes = files.find(({ kind }) => kind === "trace")?.bytes ?? 0;
    return { plans: files.filter(isPlan).map(storedPlan), traceBytes, freeBytes: Math.max(0, freeBytes) };
  }

  async save(name: string, pad: Pad, states: Uint8Array, options: SaveOptions = {}): Promise<Playback["upload"]> {
    if (!PLAN_NAME.test(name))
      throw new FramestickError(
        `${JSON.stringify(name)} cannot name a stored plan: use up to 40 ASCII letters, digits, spaces, dots, - and _`,
      );
    assertHasPad(this.hello, pad);
    const about = aboutPlan(pad, states, options);
    const { plans, freeBytes } = await this.list();
    const blocks: Uint8Array[] = [];
    let bytes = 0;
    const gap = concatBytes(Array(options.loop?.gapFrames ?? 0).fill(pad.neutralState));
    for (const block of encodeBlocks([...withWaits(states), gap], pad.stateBytes, this.hello.blockBytes)) {
      blocks.push(block.bytes);
      bytes += block.bytes.length;
      if (bytes <= freeBytes) continue;
      const kept = plans.some((plan) => plan.name === name)
        ? `, as the old ${name} stays until the new one is whole`
        : "";
      throw new BoardError(
        `the plan needs more than the ${kilobytes(freeBytes)} that the board has free${kept}; ${ADVICE.makeRoom}`,
      );
    }
    const ms = await this.link.atSpeed(() => this.write("plan", name, about, concatBytes(blocks), options));
    return uploadRate(about.frames, ms);
  }

  async remove(name: string): Promise<void> {
    await this.planNamed(name);
    await this.link.request("remove", { kind: "plan", name }, { busyMs: ERASE_MS });
  }

  async load(name: string): Promise<{ plan: StoredPlan; states: Uint8Array; waits: PlanWait[] }> {
    const file = await this.planNamed(name);
    const { pad, frames } = file.about;
    return { plan: storedPlan(file), ...decodeTape(await this.read(file), padNamed(pad).stateBytes, frames) };
  }

  async play(name: string, options: PlayOptions = {}): Promise<Playback> {
    return this.playStored(storedPlan(await this.planNamed(name)), options);
  }

  async savedTrace(options?: PlayOptions): Promise<SavedTrace | undefined> {
    const { files } = await this.files();
    const index = files.findLastIndex(({ kind }) => kind === "trace");
    if (index < 0) return undefined;
    const about = files[index].about as AboutTrace;
    const source = { board: this.hello.board, evidence: this.link.serial.connection.evidence };
    const trace = new EventReader(source, about).read(await this.read(files[index], options), about);
    // The plan that chose the lead-in may be gone by now, but the trace shows it.
    const leadInFrames = trace.edges.frame.indexOf(0);
    return {
      name: about.plan,
      trace: { ...migrateCalibration(trace), ...(leadInFrames >= 0 && { leadInFrames }) },
      planFrames: Math.max(0, about.frame - (about.waited ?? 0)),
      planIsStored: files.slice(0, index).some(({ kind, name }) => kind === "plan" && name === about.plan),
    };
  }

  async removeSavedTrace(): Promise<void> {
    await this.link.request("remove", { kind: "trace", name: SAVED_TRACE }, { busyMs: ERASE_MS });
  }

  async saveCalibration(calibration: Calibration): Promise<void> {
    await this.write("calibration", SAVED_CALIBRATION, calibration, new Uint8Array(0), {});
  }

  /** Oldest first. A power cut can leave a replaced file beside the new one, which hides it. */
  private async files(): Promise<{ files: FileEntry[]; freeBytes: number }> {
    const byName = new Map<string, FileEntry>();
    for (let index = 0; ; index++) {
      const { file, freeBytes } = await this.link.request("list", { index });
      if (!file) return { files: [...byName.values()], freeBytes };
      const key = `${file.kind} ${file.name}`;
      byName.delete(key);
      byName.set(key, file);
    }
  }

  private async planNamed(name: string): Promise<FileEntry<AboutPlan>> {
    const plans = (await this.files()).files.filter(isPlan);
    const file = plans.find((each) => each.name === name);
    if (file) return file;
    const stored = plans.map((each) => each.name).join(", ") || "none";
    throw new BoardError(`the board has no plan named ${JSON.stringify(name)}; it has ${stored}`);
  }

  /** Gives the milliseconds that it took on the board's clock. */
  private async write(
    kind: FileKind,
    name: string,
    about: object,
    bytes: Uint8Array,
    options: PlayOptions,
  ): Promise<number> {
    const file = { kind, name, about, bytes: bytes.length, crc: checkOf(bytes) };
    const begun = await this.link.request("create", { file }, { busyMs: 2 * ERASE_MS });
    let endMs = begun.ms;
    for (let done = 0; done < bytes.length; ) {
      assertNotAborted(options.signal);
      const data = bytes.subarray(done, done + this.link.uploadBytes(this.hello));
      done += data.length;
      const isLast = done === bytes.length;
      const sending = { data, busyMs: isLast ? FLASH_CHECK_MS : ERASE_MS };
      if (this.hello.partBytes && !isLast) await this.link.sendPart(sending);
      else endMs = (await this.link.request("append", {}, sending)).ms;
      options.onProgress?.({ phase: "upload", done, total: bytes.length });
    }
    return endMs - begun.ms;
  }

  private read({ kind, name, bytes: total, crc }: FileEntry, { onProgress }: PlayOptions = {}): Promise<Uint8Array> {
    return this.link.atSpeed(async () => {
      const bytes = new Uint8Array(total);
      for (let from = 0; from < total; ) {
        const { data } = await this.link.request("read", { kind, name, from });
        if (data.length === 0) break;
        bytes.set(data.subarray(0, total - from), from);
        from += data.length;
        onProgress?.({ phase: "download", done: Math.min(from, total), total });
      }
      if (checkOf(bytes) !== crc) throw new BoardError(`the stored ${kind} ${name} is damaged in the board's flash`);
      return bytes;
    });
  }
}
