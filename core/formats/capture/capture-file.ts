import { ADVICE } from "../../advice.ts";
import { InputError } from "../../errors.ts";
import type { Capture } from "../../verify/checks/capture.ts";
import { FRAME_US, sortedIntervals } from "../../verify/time.ts";
import { quoted } from "../../wording.ts";
import { parseVcd, type Signal } from "./vcd.ts";

export interface CaptureChannels {
  /** Channel names. By default each is found by its name, or else by its shape. */
  marker?: string;
  vsync?: string;
}

function risingEdges({ startsHigh, changesUs }: Signal): Float64Array {
  return Float64Array.from(changesUs.filter((_, index) => index % 2 === Number(startsHigh)));
}

function comesEveryFrame(timesUs: Float64Array): boolean {
  const intervals = sortedIntervals(timesUs);
  return Math.abs(intervals[intervals.length >> 1] / FRAME_US - 1) < 0.05;
}

const SHAPES: Record<keyof CaptureChannels, (signal: Signal) => boolean> = {
  marker: (signal) => comesEveryFrame(Float64Array.from(signal.changesUs)) && !SHAPES.vsync(signal),
  vsync: (signal) => comesEveryFrame(risingEdges(signal)),
};

/** Reads the marker pin and VSYNC from a logic analyser's VCD. `file` stands for the text in errors. */
export function parseCapture(text: string, file: string, channels: CaptureChannels = {}): Capture {
  const { signals, startUs, endUs } = parseVcd(text, file);
  const names = (some: Signal[]): string => some.map(({ name }) => quoted(name)).join(", ") || "none";
  const fail = (reason: string): never => {
    throw new InputError({ file }, `${reason}; the channels are ${names(signals)}`);
  };
  const find = (role: keyof CaptureChannels): Signal | undefined => {
    const wanted = channels[role];
    const named = signals.find(({ name }) => name.toLowerCase() === (wanted ?? role).toLowerCase());
    if (named) return named;
    if (wanted !== undefined) fail(`there is no channel ${quoted(wanted)}`);
    const shaped = signals.filter(SHAPES[role]);
    if (shaped.length > 1)
      fail(
        `${names(shaped)} all look like the ${role} signal, so ${role === "marker" ? ADVICE.nameMarkerChannel : ADVICE.nameVsyncChannel}`,
      );
    return shaped[0];
  };
  const marker =
    find("marker") ??
    fail(`no channel toggles once a frame as the marker pin does; if there is one, ${ADVICE.nameMarkerChannel}`);
  const vsync = find("vsync");
  return {
    markerUs: Float64Array.from(marker.changesUs),
    vsyncUs: vsync ? risingEdges(vsync) : new Float64Array(),
    startUs,
    endUs,
  };
}
