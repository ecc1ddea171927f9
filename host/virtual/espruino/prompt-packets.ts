import { MILLISECOND } from "../clock.ts";
import type { LineEditor } from "./line-editor.ts";
import type { Runtime } from "./runtime.ts";

const [SOH, ACK, DLE, NAK] = ["\x01", "\x06", "\x10", "\x15"];
const HEADER_CHARS = 2;
const SIZE_MASK = 0x1fff;
const EVENT_TYPE = 0x4000;
const TIMEOUT = 5000 * MILLISECOND;

function objectIn(json: string): object | undefined {
  try {
    return Object(JSON.parse(json));
  } catch {
    return undefined;
  }
}

/** Takes Espruino's packets out of what its console receives (jsinteractive.c). Only event packets are modelled. */
export class PromptPackets {
  listener?: (packet: object) => void;
  private last = "";
  /** The header and data so far, while a packet is under way. */
  private packet?: string;
  private size = 0;
  private givesUpAt = 0;

  constructor(
    private readonly runtime: Runtime,
    private readonly run: (callback: () => void) => void,
    private readonly print: (text: string) => void,
  ) {}

  receive(text: string, editor: LineEditor): void {
    const { clock } = this.runtime.machine;
    if (clock.nanos > this.givesUpAt) this.packet = undefined;
    for (const character of text) {
      if (this.packet !== undefined) this.continuePacket(this.packet + character);
      else if (this.last === DLE && character === SOH) {
        editor.forgetQuiet();
        this.packet = "";
        this.givesUpAt = clock.nanos + TIMEOUT;
      } else editor.type(character);
      this.last = this.packet === undefined ? character : "";
    }
  }

  private continuePacket(packet: string): void {
    const { meter, heap, spec } = this.runtime;
    this.packet = packet;
    meter.debt += spec.costs.element;
    if (packet.length === HEADER_CHARS) this.size = (packet.charCodeAt(0) << 8) | packet.charCodeAt(1);
    if (packet.length < HEADER_CHARS + (this.size & SIZE_MASK)) return;
    this.packet = undefined;
    heap.allocate(2 * packet.length);
    meter.pay(spec.costs.methodCall + packet.length * spec.costs.character);
    const event = (this.size & ~SIZE_MASK) === EVENT_TYPE && objectIn(packet.slice(HEADER_CHARS));
    if (event) this.run(() => this.listener?.(event));
    this.print(event ? ACK : NAK);
  }
}
