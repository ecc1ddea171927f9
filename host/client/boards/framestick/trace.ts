import { padNamed } from "../../../../core/consoles/index.ts";
import { RUMBLE_REPORT_BYTES } from "../../../../core/consoles/switch/pads/rumble-codes.ts";
import { EVENT_BYTES, EventKind } from "../../../../core/link/events.ts";
import { Ending, type RunProgress, type RunSetup } from "../../../../core/link/messages.ts";
import { IDLE_FRAME, type Trace, type TraceFault, type TraceFaultKind } from "../../../../core/verify/trace.ts";

const ENDING_FAULTS: Record<number, TraceFaultKind> = {
  [Ending.underrun]: "underrun",
  [Ending.vsyncLost]: "vsync-lost",
  [Ending.vsyncExtra]: "vsync-extra",
  [Ending.busReset]: "bus-reset",
  [Ending.suspended]: "suspended",
  [Ending.stopped]: "stopped",
  [Ending.linkLost]: "link-lost",
  [Ending.consoleOff]: "console-off",
  [Ending.consoleSilent]: "console-silent",
  [Ending.consoleRestarted]: "console-restarted",
};

const EVENT_FAULTS: Record<number, TraceFaultKind> = {
  [EventKind.dropped]: "dropped",
  [EventKind.missedPoll]: "missed-poll",
};

const isOutput = (kind: number): boolean =>
  kind === EventKind.output || kind === EventKind.outputData1 || kind === EventKind.emitted;

/** Visits each whole event. Its time no longer wraps: events come nearly in order, and never half an hour apart. */
function forEachEvent(
  events: Uint8Array,
  reportBytes: number,
  visit: (kind: number, frame: number, timeUs: number, reportAt: number) => void,
): void {
  const view = new DataView(events.buffer, events.byteOffset, events.length);
  let timeUs = events.length >= EVENT_BYTES ? view.getUint32(0, true) : 0;
  for (let at = 0; at + EVENT_BYTES <= events.length; ) {
    const word = view.getInt32(at + 4, true);
    const kind = word & 0xff;
    const next =
      at + EVENT_BYTES + (isOutput(kind) ? reportBytes : kind === EventKind.rumble ? RUMBLE_REPORT_BYTES : 0);
    if (next > events.length) return;
    timeUs += (view.getInt32(at, true) - timeUs) | 0;
    visit(kind, word >> 8, timeUs, at + EVENT_BYTES);
    at = next;
  }
}

/** Makes a trace of a board's events. `lost`: the board stopped answering before the events ended. */
export function traceOfEvents(
  source: Pick<Trace, "board" | "evidence">,
  { pad, clock, observes, delayUs, connectionId, calibration }: RunSetup,
  events: Uint8Array,
  progress: RunProgress | "lost",
): Trace {
  const { reportBytes } = padNamed(pad);
  const counts = new Uint32Array(256);
  forEachEvent(events, reportBytes, (kind) => counts[kind]++);
  const timed = (length: number): Trace["edges"] => ({
    timeUs: new Float64Array(length),
    frame: new Int32Array(length),
  });
  const outputCount = counts[EventKind.output] + counts[EventKind.outputData1] + counts[EventKind.emitted];
  const vsyncUs = new Float64Array(counts[EventKind.vsync]);
  const edges = timed(counts[EventKind.edge] + counts[EventKind.emitted]);
  const outputs = { ...timed(outputCount), reports: new Uint8Array(outputCount * reportBytes) };
  const toggle = new Uint8Array(outputCount);
  const rumbles = counts[EventKind.rumble];
  const rumble = { timeUs: new Float64Array(rumbles), reports: new Uint8Array(rumbles * RUMBLE_REPORT_BYTES) };
  const faults: TraceFault[] = [];

  let [vsync, edge, output, rumbled, lastUs, firstUntraced] = [0, 0, 0, 0, 0, 0];
  forEachEvent(events, reportBytes, (kind, frame, timeUs, reportAt) => {
    lastUs = timeUs;
    if (kind === EventKind.edge || kind === EventKind.emitted) {
      edges.timeUs[edge] = timeUs;
      edges.frame[edge++] = frame;
    }
    if (kind === EventKind.vsync) vsyncUs[vsync++] = timeUs;
    else if (kind === EventKind.rumble) {
      rumble.reports.set(events.subarray(reportAt, reportAt + RUMBLE_REPORT_BYTES), rumbled * RUMBLE_REPORT_BYTES);
      rumble.timeUs[rumbled++] = timeUs;
    } else if (isOutput(kind)) {
      for (let byte = 0; byte < reportBytes; byte++)
        outputs.reports[output * reportBytes + byte] = events[reportAt + byte];
      toggle[output] = kind & 1;
      outputs.timeUs[output] = timeUs;
      outputs.frame[output++] = frame;
      firstUntraced = Math.max(firstUntraced, frame + 1);
    } else if (kind !== EventKind.edge && frame !== IDLE_FRAME)
      faults.push({ kind: EVENT_FAULTS[kind], frame, timeUs });
  });

  if (progress === "lost" || progress.traceFull)
    faults.push({ kind: progress === "lost" ? "board-lost" : "trace-full", frame: firstUntraced, timeUs: lastUs });
  if (progress !== "lost" && progress.ending in ENDING_FAULTS)
    faults.push({ kind: ENDING_FAULTS[progress.ending], frame: Math.max(0, progress.frame), timeUs: lastUs });
  const overUsb = observes === "collected" && clock !== "poll";
  return {
    ...source,
    ...{ pad, clock, observes, delayUs, connectionId, calibration, vsyncUs, edges, faults },
    outputs: overUsb ? { ...outputs, toggle } : outputs,
    ...(rumbles > 0 && { rumble }),
  };
}
