import { concatBytes } from "../../../../core/bytes.ts";
import type { Block } from "../../../../core/plan/blocks.ts";
import type { Link } from "./link.ts";

/** Sends a plan's blocks to the board's queue as it has room for them. */
export class Feed {
  framesSent = 0;
  /** The board's clock when it last took blocks. */
  boardMs = 0;
  private next: Block | undefined;

  constructor(
    private readonly link: Link,
    private readonly run: number,
    private readonly blocks: Iterator<Block, void>,
    private readonly packetBytes: number,
  ) {
    this.next = this.take();
  }

  /** Sends one packet, and gives the room that is left; undefined if there was nothing that fitted. */
  async send(room: number, timeoutMs?: number): Promise<number | undefined> {
    // On a slow link, many small packets would leave no time to read the trace.
    if (room < this.packetBytes) return undefined;
    const packet: Block[] = [];
    for (let left = this.packetBytes; this.next && this.next.bytes.length <= left; ) {
      left -= this.next.bytes.length;
      packet.push(this.next);
      this.next = this.take();
    }
    if (packet.length === 0) return undefined;
    const data = concatBytes(packet.map((block) => block.bytes));
    const reply = await this.link.request("queue", { run: this.run }, { data, timeoutMs });
    for (const block of packet) this.framesSent += block.frames;
    this.boardMs = reply.ms;
    return reply.room;
  }

  private take(): Block | undefined {
    return this.blocks.next().value ?? undefined;
  }
}
