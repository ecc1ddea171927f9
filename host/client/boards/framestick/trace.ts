import { concatBytes } from "../../../../core/bytes.ts";
import { padNamed } from "../../../../core/consoles/index.ts";
import { RUMBLE_REPORT_BYTES } from "../../../../core/consoles/switch/pads/rumble-codes.ts";
import { EVENT_BYTES, EventKind } from "../../../../core/link/events.ts";
import { Ending, type RunProgress, type RunSetup } from "../../../../core/link/messages.ts";
import { IDLE_FRAME, type Trace, type TraceFault, type TraceFaultKind } from "../../../../core/verify/trace.ts";
import { WaitLog } from "./waits.ts";

const ENDING_FAULTS: Record<number, TraceFaultKind> = {
  [Ending.underrun]: "underrun",
  [Ending.vsyncLost]: "vsync-lost",
  [Ending.vsyncExtra]: "vsync-extra",
  [Ending.usbClockLost]: "usb-clock-lost",
  [Ending.busReset]: "bus-reset",
  [Ending.suspended]: "suspended",
  [Ending.stopped]: "stopped",
  [Ending.waitLimit]: "wait-limit",
  [Ending.linkLost]: "link-lost",
  [Ending.consoleOff]: "console-off",
  [Ending.consoleSilent]: "console-silent",
  [Ending.consoleRestarted]: "console-restarted",
};

const EVENT_FAULTS: Record<number, TraceFaultKind> = {
  [EventKind.dropped]: "dropped",
  [EventKind.missedPoll]: "missed-poll",
};

const isEdge = (kind: number): boolean => kind === EventKind.edge || kind === EventKind.emitted;

const isOutput = (kind: number): boolean =>
  kind === EventKind.output || kind === EventKind.outputData1 || kind === EventKind.emitted;

/** Visits each whole event, with its frame and time still wrapped, and gives the bytes that are left over. */
function forEachEvent(
  events: Uint8Array,
  reportBytes: number,
  visit: (kind: number, frame: number, timeUs: number, reportAt: number) => void,
): Uint8Array {
  const view = new DataView(events.buffer, events.byteOffset, events.length);
  let at = 0;
  while (at + EVENT_BYTES <= events.length) {
    const word = view.getInt32(at + 4, true);
    const kind = word & 0xff;
    const next =
      at + EVENT_BYTES + (isOutput(kind) ? reportBytes : kind === EventKind.rumble ? RUMBLE_REPORT_BYTES : 0);
    if (next > events.length) break;
    visit(kind, word >> 8, view.getUint32(at, true), at + EVENT_BYTES);
    at = next;
  }
  return events.subarray(at);
}

/** An event has 24 bits for its frame, which wrap after 77 hours. */
const nearestFrame = (bits: number, near: number): number => near + (((bits - near) << 8) >> 8);

class FrameCounter {
  /** The frame after the highest so far. */
  next = 0;

  unwrap(bits: number): number {
    const frame = nearestFrame(bits, this.next);
    // Once in each wrap, a frame has the bits of a neutral report. It is then the very frame that is due.
    if (bits === IDLE_FRAME && frame !== this.next) return IDLE_FRAME;
    this.next = Math.max(this.next, frame + 1);
    return frame;
  }
}

/** Makes a trace of a board's events, a part at a time. */
export class EventReader {
  readonly waits = new WaitLog();
  private rest: Uint8Array = new Uint8Array();
  private lastUs?: number;
  private readonly armed = new FrameCounter();
  private readonly output = new FrameCounter();

  constructor(
    private readonly source: Pick<Trace, "board" | "evidence">,
    private readonly setup: RunSetup,
  ) {}

  /** The bytes may end anywhere. `end` comes with the last of them; `lost`: the board stopped answering first. */
  read(bytes: Uint8Array, end?: RunProgress | "lost"): Trace {
    const { pad, clock, observes, delayUs, connectionId, calibration } = this.setup;
    const { reportBytes } = padNamed(pad);
    const events = this.rest.length > 0 ? concatBytes([this.rest, bytes]) : bytes;
    const counts = { vsyncs: 0, edges: 0, outputs: 0, rumbles: 0 };
    this.rest = forEachEvent(events, reportBytes, (kind) => {
      if (kind === EventKind.vsync) counts.vsyncs++;
      if (isEdge(kind)) counts.edges++;
      if (isOutput(kind)) counts.outputs++;
      if (kind === EventKind.rumble) counts.rumbles++;
    });
    const timed = (length: number): Trace["edges"] => ({
      timeUs: new Float64Array(length),
      frame: new Int32Array(length),
    });
    const vsyncUs = new Float64Array(counts.vsyncs);
    const edges = timed(counts.edges);
    const outputs = { ...timed(counts.outputs), reports: new Uint8Array(counts.outputs * reportBytes) };
    const toggle = new Uint8Array(counts.outputs);
    const rumble = {
      timeUs: new Float64Array(counts.rumbles),
      reports: new Uint8Array(counts.rumbles * RUMBLE_REPORT_BYTES),
    };
    const usbBeatsUs: number[] = [];
    const faults: TraceFault[] = [];

    let [vsync, edge, output, rumbled] = [0, 0, 0, 0];
    forEachEvent(events, reportBytes, (kind, bits, wrappedUs, reportAt) => {
      const timeUs = this.unwrapTime(wrappedUs);
      if (kind === EventKind.vsync) vsyncUs[vsync++] = timeUs;
      if (kind === EventKind.usbBeat) usbBeatsUs.push(timeUs);
      if (isEdge(kind)) {
        edges.timeUs[edge] = timeUs;
        edges.frame[edge++] = this.armed.unwrap(bits);
      }
      if (isOutput(kind)) {
        for (let byte = 0; byte < reportBytes; byte++)
          outputs.reports[output * reportBytes + byte] = events[reportAt + byte];
        toggle[output] = kind & 1;
        outputs.timeUs[output] = timeUs;
        outputs.frame[output++] = this.output.unwrap(bits);
      }
      if (kind === EventKind.rumble) {
        rumble.reports.set(events.subarray(reportAt, reportAt + RUMBLE_REPORT_BYTES), rumbled * RUMBLE_REPORT_BYTES);
        rumble.timeUs[rumbled++] = timeUs;
      }
      if (kind > EventKind.waitBegan) this.waits.add(kind, nearestFrame(bits, this.output.next));
      if (kind in EVENT_FAULTS && bits !== IDLE_FRAME)
        faults.push({ kind: EVENT_FAULTS[kind], frame: nearestFrame(bits, this.output.next), timeUs });
    });

    if (end) {
      const endings = [...this.endingFaults(end)];
      faults.push(...endings);
      this.waits.end(endings[0]?.frame ?? this.output.next, endings[0]?.kind === "wait-limit" ? "limit" : undefined);
    }
    const waits = this.waits.take();
    const overUsb = observes === "collected" && clock !== "poll";
    return {
      ...this.source,
      ...{ pad, clock, observes, delayUs, connectionId, calibration, vsyncUs, edges, faults },
      outputs: overUsb ? { ...outputs, toggle } : outputs,
      ...(clock === "usb" && { usbBeatsUs: Float64Array.from(usbBeatsUs) }),
      ...(rumbled > 0 && { rumble }),
      ...(waits.length > 0 && { waits }),
    };
  }

  /** Events come nearly in order, and never half an hour apart. */
  private unwrapTime(wrappedUs: number): number {
    this.lastUs = this.lastUs === undefined ? wrappedUs : this.lastUs + ((wrappedUs - this.lastUs) | 0);
    return this.lastUs;
  }

  private *endingFaults(end: RunProgress | "lost"): Generator<TraceFault> {
    const timeUs = this.lastUs ?? 0;
    if (end === "lost" || end.traceFull)
      yield { kind: end === "lost" ? "board-lost" : "trace-full", frame: this.output.next, timeUs };
    if (end !== "lost" && end.ending in ENDING_FAULTS)
      yield { kind: ENDING_FAULTS[end.ending], frame: Math.max(0, end.frame), timeUs };
  }
}
