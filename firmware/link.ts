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
  /** Called between the steps of a request, for work that cannot wait the tens of milliseconds of all of it. */
  pause?(): void;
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
type Handler = (request: Envelope, data: string) => Reply;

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
    if (ended) this.open(all);
  }

  /** For a request whose CRC has held. `data` need last only until this returns. */
  answer(request: Envelope, data: string): void {
    this.silentMs = 0;
    if (request.command === "baud") this.changeRate(request as Envelope & { rate: number });
    else if (request.number === this.lastNumber) this.transport.send(this.lastReply);
    else this.carryOut(request, data);
  }

  tick(ms: number): void {
    this.silentMs += ms;
    if (this.silentMs > BAUD_SILENCE_MS && this.baudRate !== BASE_BAUD) this.setBaudRate(BASE_BAUD);
  }

  private open(line: string): void {
    const packet = openPacket<Envelope>(line, line.length - 1, crc32);
    if (this.transport.pause) this.transport.pause();
    if (packet) this.answer(packet.fields, packet.base64 && atob(packet.base64));
    else if (this.onOtherLine) this.onOtherLine(line);
  }

  /** It may come between a request and its repeat, so it leaves the last reply in place. */
  private changeRate(request: Envelope & { rate: number }): void {
    this.transport.send(sealPacket({ number: request.number }, "", crc32));
    this.setBaudRate(request.rate);
  }

  private setBaudRate(rate: number): void {
    this.baudRate = rate;
    this.transport.setBaudRate(rate);
  }

  private carryOut(request: Envelope, requestData: string): void {
    const handler = this.handlers[request.command as CommandName] as Handler | undefined;
    let reply: Reply;
    try {
      reply = handler ? handler(request, requestData) : { error: `it cannot ${request.command}` };
    } catch (error) {
      reply = { error: (error as Error).message };
    }
    if (this.transport.pause) this.transport.pause();
    const data = reply.data;
    const afterwards = reply.afterwards;
    reply.number = this.lastNumber = request.number;
    delete reply.data;
    delete reply.afterwards;
    // Frees its memory for the new one.
    this.lastReply = "";
    this.lastReply = sealPacket(reply, data ? btoa(data) : "", crc32);
    this.transport.send(this.lastReply);
    if (afterwards) afterwards();
  }
}
