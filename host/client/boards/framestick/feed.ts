import { concatBytes } from "../../../../core/bytes.ts";
import type { Hello } from "../../../../core/link/messages.ts";
import type { Block, BlockEncoder } from "../../../../core/plan/blocks.ts";
import type { RunParts } from "../parts.ts";
import type { Link } from "./link.ts";

interface SendOptions {
  /** The run has not begun, and packets are sent until none fits. */
  isFilling?: boolean;
  timeoutMs?: number;
}

/** Sends a plan's blocks to the board's queue as it has room for them. */
export class Feed {
  framesSent = 0;
  /** The board's clock when it last took blocks. */
  boardMs = 0;
  private next: Block | undefined;
  private blocks: Iterator<Block, void> = [].values();
  private hasEnded = false;

  constructor(
    private readonly link: Link,
    private readonly run: number,
    private readonly parts: RunParts,
    private readonly encoder: BlockEncoder,
    private readonly hello: Hello,
  ) {}

  /** Whether the source has yet to give its first part. */
  get isIdle(): boolean {
    return this.framesSent === 0 && !this.hasEnded;
  }

  /** Sends one packet, and gives the room that is left; undefined if there was nothing that fitted. */
  async send(room: number, { isFilling = false, timeoutMs }: SendOptions): Promise<number | undefined> {
    const { link, hello } = this;
    // On a slow link, many small packets would leave no time to read the trace.
    if (room < hello.packetBytes) return undefined;
    const packet: Block[] = [];
    for (let left = isFilling ? Math.min(room, link.uploadBytes(hello)) : hello.packetBytes; ; this.next = undefined) {
      this.next ??= await this.take();
      if (!this.next || this.next.bytes.length > left) break;
      left -= this.next.bytes.length;
      packet.push(this.next);
    }
    if (packet.length === 0) return undefined;
    const data = concatBytes(packet.map((block) => block.bytes));
    let roomLeft = room - data.length;
    if (isFilling && hello.partBytes && this.next && roomLeft >= hello.packetBytes) await link.sendPart({ data });
    else ({ room: roomLeft, ms: this.boardMs } = await link.request("queue", { run: this.run }, { data, timeoutMs }));
    for (const block of packet) this.framesSent += block.frames;
    return roomLeft;
  }

  /** When the source has nothing ready, what it gave so far goes out as a short block. */
  private async take(): Promise<Block | undefined> {
    for (let isLater = false; ; ) {
      const { value: block } = this.blocks.next();
      if (block || this.hasEnded || isLater) return block || undefined;
      const part = await this.parts.nextPart();
      isLater = part === "later";
      this.hasEnded = part === "end";
      if (typeof part !== "string") this.blocks = this.encoder.add(part);
      else this.blocks = isLater ? this.encoder.flush() : this.encoder.end();
    }
  }
}
