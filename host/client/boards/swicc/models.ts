// What differs between SwiCC 2.2 and 2wiCC 1.5, read from their source.
import {
  commandLine,
  RESTING_SAMPLE,
  type StateSpelling,
  SWICC_SPELLING,
  TWICC_SPELLING,
  upperHex,
} from "../../../../core/consoles/switch/pads/swicc-lines.ts";

export interface SwiccModel extends StateSpelling {
  name: "swicc" | "2wicc";
  /** As it answers `ID`. */
  title: string;
  baudRate: number;
  queueCommand: string;
  /** The most states that may wait. One more is dropped by 2wiCC, and wraps SwiCC's queue to empty. */
  queueCapacity: number;
  fillCommand: string;
  waitingOf(fillReply: number): number;
  /** How often to ask about the queue during play. */
  checkIntervalMs: number;
  /** Entries in a full batch of the recording. */
  batchEntries: number;
  /** Whether its frames keep time while it sends its recording. */
  readsWhilePlaying: boolean;
  /** Lines that make it play one queued state a frame. */
  beginLines: string;
  /** Lines that drop what is queued and go neutral, by the next frame. */
  releaseLines: string;
}

const swiccNeutral = SWICC_SPELLING.spell(SWICC_SPELLING.pad.neutralState, 0);
const twiccNeutral = TWICC_SPELLING.spell(TWICC_SPELLING.pad.neutralState, 0);

export const SWICC: SwiccModel = {
  ...SWICC_SPELLING,
  name: "swicc",
  title: "SwiCC",
  baudRate: 115200,
  queueCommand: "Q",
  queueCapacity: 255,
  fillCommand: "GQF",
  waitingOf: (waiting) => waiting,
  // It replies from inside an interrupt, which holds up a frame that falls due: 1 ms for a number, 60 ms for a batch.
  checkIntervalMs: 1000,
  batchEntries: 30,
  readsWhilePlaying: false,
  // The first state after `IMM` is mostly lost, so this one is not counted.
  beginLines: commandLine("Q", swiccNeutral),
  releaseLines: commandLine("IMM", swiccNeutral),
};

const TWICC_CAPACITY = 1022;

export const TWICC: SwiccModel = {
  ...TWICC_SPELLING,
  name: "2wicc",
  title: "2wiCC",
  baudRate: 460800,
  queueCommand: "QF",
  queueCapacity: TWICC_CAPACITY,
  fillCommand: "GQR",
  waitingOf: (free) => TWICC_CAPACITY - free,
  // Its watchdog restarts it after 500 ms without a frame, so a lost VSYNC must be noticed well before that.
  checkIntervalMs: 100,
  batchEntries: 20,
  readsWhilePlaying: true,
  // It starts with a motion sample of zeros, which is a pad in free fall, and reports rumble unasked. Until `SPM BUF`,
  // and again after an underrun, it keeps only the newest state.
  beginLines: commandLine("RMBL", "0") + commandLine("SI", upperHex(RESTING_SAMPLE)) + commandLine("SPM", "BUF"),
  // In the other order, a frame between the two lines would jump to the last state queued.
  releaseLines: commandLine("QF", twiccNeutral) + commandLine("SPM", "RT"),
};
