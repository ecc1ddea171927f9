import { BASE_BAUD, BAUD_SILENCE_MS, type CommandName, type Commands, type Envelope } from "../core/link/messages.ts";
import { LINE_END, openPacket, sealPacket } from "../core/link/packet.ts";
import { crc32 } from "./crc.ts";

/** Longer than any two packets; noise with no line end is dropped here. */
const MAX_PENDING_CHARS = 6600;

export interface Transport {
  /** It may drop the line, which the host then asks for again. */
  send(line: string): void;
  /** Takes effect when all that was sent has left. */
  setBaudRate(rate: number): void;
  /** Called before and after a request is handled, for work that cannot wait the tens of milliseconds of all of it. */
  pause?(): void;
  /** For a transport that hands over live memory: whether later input has overwritten the last text. */
  wasOverwritten?(): boolean;
}

interface Extras {
  /** It travels beside the reply's fields. */
  data?: Bytes;
  /** Done while the next request is on its way. It must not throw. */
  afterwards?: () => void;
}

export type Handlers = {
  [Name in CommandName]?: (request: Commands[Name][0], data: string) => Commands[Name][1] & Extras;
};

type Reply = Partial<Envelope> & Extras;

/** The board's end of the link. */
export class Link {
  /** Since the last good packet. */
  silentMs = 0;
  /** Called with any text that is not a packet. */
  onOtherLine?: (line: string) => void;
  private pending = "";
  private baudRate = BASE_BAUD;
  private lastNumber = -1;
  private lastReply = "";

  constructor(
    private readonly transport: Transport,
    readonly handlers: Handlers,
  ) {}

  /** The host sends one request at a time, so only a line that has just ended can be one. */
  receive(text: string): void {
    const all = this.pending ? this.pending + text : text;
    const ended = text.charCodeAt(text.length - 1) === LINE_END;
    this.pending = ended || all.length > MAX_PENDING_CHARS ? "" : all;
    if (ended) this.answer(all);
  }

  tick(ms: number): void {
    this.silentMs += ms;
    if (this.silentMs > BAUD_SILENCE_MS && this.baudRate !== BASE_BAUD) this.setBaudRate(BASE_BAUD);
  }

  private setBaudRate(rate: number): void {
    this.baudRate = rate;
    this.transport.setBaudRate(rate);
  }

  private answer(line: string): void {
    const packet = openPacket<Envelope & { rate: number }>(line, line.length - 1, crc32);
    if (!packet) {
      if (this.onOtherLine) this.onOtherLine(line);
      return;
    }
    const request = packet.fields;
    this.silentMs = 0;
    // A change of rate may come between a request and its repeat, so it leaves the last reply in place.
    if (request.command === "baud") {
      this.transport.send(sealPacket({ number: request.number }, "", crc32));
      this.setBaudRate(request.rate);
      return;
    }
    let afterwards: Extras["afterwards"];
    if (request.number !== this.lastNumber) {
      if (this.transport.pause) this.transport.pause();
      const reply = this.handle(request, packet.base64);
      if (!reply) return;
      if (this.transport.pause) this.transport.pause();
      const data = reply.data;
      afterwards = reply.afterwards;
      reply.number = this.lastNumber = request.number;
      delete reply.data;
      delete reply.afterwards;
      this.lastReply = sealPacket(reply, data ? btoa(data) : "", crc32);
    }
    this.transport.send(this.lastReply);
    if (afterwards) afterwards();
  }

  /** Nothing when the request has been damaged since its CRC was checked. */
  private handle(request: Envelope, base64: string): Reply | undefined {
    const data = base64 ? atob(base64) : "";
    if (this.transport.wasOverwritten ? this.transport.wasOverwritten() : false) return undefined;
    const handler = this.handlers[request.command as CommandName] as (request: Envelope, data: string) => Reply;
    try {
      return handler ? handler(request, data) : { error: `it cannot ${request.command}` };
    } catch (error) {
      return { error: (error as Error).message };
    }
  }
}
