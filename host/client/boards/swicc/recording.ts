import type { SwiccLink } from "./link.ts";

const CAPACITY = 0x4000;
const DOWNLOAD_ATTEMPTS = 3;
/** Far more than the board records between two checks of its queue. */
const BATCHES_PER_CHECK = 4;
/** What a line holds besides its state: `+R `, `x`, two digits, CR and LF. */
const ENTRY_OVERHEAD_BYTES = 8;

/** A state, in the board's digits, and for how many frames it stood. */
export interface RecordedSpan {
  digits: string;
  frames: number;
}

export interface RecordedSpans {
  spans: RecordedSpan[];
  /** False when the board went on playing after the last of them. */
  complete: boolean;
}

type BatchEnd = "more" | "end" | "damaged";

/** The board's run-length record of the state that it held on each frame. When full, it overwrites its oldest entry. */
export class SwiccRecording {
  private spans: RecordedSpan[] = [];
  /** How many came before those, and have been taken. */
  private taken = 0;
  /** The board was still counting the last run, and will send it again. */
  private lastIsOpen = false;
  private mode: "untouched" | "streaming" | "stream-broken" | "stopped-early" = "untouched";
  private readonly entryForm: RegExp;

  constructor(private readonly link: SwiccLink) {
    this.entryForm = new RegExp(`^\\+R ([0-9A-F]{${link.model.digits}})x([0-9A-F]{2})$`);
  }

  start(): void {
    this.link.send("REC", "1");
  }

  /** Called during play, so that a long run does not overwrite its own beginning. */
  async keepFromWrapping(framesQueued: number): Promise<void> {
    const { link } = this;
    if (this.mode === "untouched" && framesQueued > CAPACITY / 2) {
      const free = await link.askNumber("GRR");
      if (link.model.readsWhilePlaying && free > 0 && free < CAPACITY / 2) this.mode = "streaming";
      else if (free < 2 * link.model.queueCapacity) {
        link.send("REC", "0");
        this.mode = "stopped-early";
      }
    }
    for (let batch = 0; this.mode === "streaming" && batch < BATCHES_PER_CHECK; batch++) {
      const end = await this.readBatch();
      if (end === "damaged") this.mode = "stream-broken";
      if (end !== "more") break;
    }
  }

  /** The spans read so far that the board has finished counting. `finish` then leaves them out. */
  takeSettled(): RecordedSpan[] {
    const settled = this.spans.splice(0, this.spans.length - Number(this.lastIsOpen));
    this.taken += settled.length;
    return settled;
  }

  /** Stops recording, and gives all the rest of it that can be had. */
  async finish(onProgress?: (done: number, total: number) => void): Promise<RecordedSpans> {
    this.link.send("REC", "0");
    const free = await this.link.askNumber("GRR");
    const total = CAPACITY - free + 1;
    if (this.mode === "streaming" && (await this.readToEnd())) return { spans: this.spans, complete: true };
    const { taken } = this;
    let complete = false;
    for (let attempt = 0; free > 0 && attempt < DOWNLOAD_ATTEMPTS; attempt++) {
      [this.spans, this.taken, this.lastIsOpen] = [[], 0, false];
      const whole = await this.readToEnd(() => onProgress?.(this.spans.length, total));
      if (!whole || this.spans.length !== total) continue;
      complete = this.mode !== "stopped-early";
      break;
    }
    return { spans: this.spans.slice(taken - this.taken), complete };
  }

  private async readToEnd(onBatch?: () => void): Promise<boolean> {
    for (;;) {
      const end = await this.readBatch();
      onBatch?.();
      if (end !== "more") return end === "end";
    }
  }

  /** The board cannot send a batch again, only the whole recording. */
  private async readBatch(): Promise<BatchEnd> {
    const { link } = this;
    const { batchEntries, digits } = link.model;
    const batch: RecordedSpan[] = [];
    let damaged = false;
    link.send("GR", this.taken + this.spans.length === 0 ? "0" : "1");
    const more = await link.listen(
      (line) => {
        const entry = this.entryForm.exec(line);
        if (entry) batch.push({ digits: entry[1], frames: Number.parseInt(entry[2], 16) });
        else if (line === "+GR 0" || line === "+GR 1") return line === "+GR 1";
        else damaged ||= !/^\+(RMBL|REC) \w+$/.test(line);
        return undefined;
      },
      (batchEntries + 2) * (digits + ENTRY_OVERHEAD_BYTES),
    );
    if (damaged || more === undefined || batch.length < (more ? batchEntries : 1)) {
      link.errors++;
      await link.drain();
      return "damaged";
    }
    if (this.lastIsOpen) this.spans.pop();
    this.spans.push(...batch);
    this.lastIsOpen = !more;
    return more ? "more" : "end";
  }
}
