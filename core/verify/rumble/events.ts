// What a game's rumble was, from the output reports in a trace.

import {
  amplitudeOf,
  applySample,
  formOf,
  hertzOf,
  MOTOR_OFFSETS,
  RUMBLE_REPORT_BYTES,
  SAMPLE_US,
  silentMotor,
} from "../../consoles/switch/pads/rumble-codes.ts";
import { FRAME_US } from "../time.ts";
import type { Trace } from "../trace.ts";

export interface Pulse {
  /** Its greatest amplitude on either motor, from 0 to 1. */
  strength: number;
  /** At that moment. */
  pitchHz: number;
}

/** One jolt or hum: from silence or a sharp rise, to silence or the next sharp rise. */
export interface RumbleEvent extends Pulse {
  /** The plan's frame whose edge is nearest to its start. The count goes on before frame 0 and after the last. */
  frame: number;
  /** When it reached the board, which is some frames after its cause. */
  startUs: number;
  endUs: number;
}

/** The most from a cause to its rumble, and so between two of one cause: 80 ms of latency, a poll, and rounding. */
export const JITTER_FRAMES = 6;

/** Anything fainter may be the scene's background, which need not repeat. */
const LEAST_STRENGTH = 0.15;

export const isFaint = ({ strength }: Pulse): boolean => strength < LEAST_STRENGTH;

/** The same rumble, sent twice, differs by less than these ratios. */
const STRENGTH_RATIO = 1.6;
const PITCH_RATIO = 1.19;

const ratio = (a: number, b: number): number => Math.max(a / b, b / a);

export const isAsStrong = (a: Pulse, b: Pulse): boolean => ratio(a.strength, b.strength) < STRENGTH_RATIO;

export const isAlike = (a: Pulse, b: Pulse): boolean => isAsStrong(a, b) && ratio(a.pitchHz, b.pitchHz) < PITCH_RATIO;

/** A shorter silence, or a rise so soon after the start, is part of the same event. */
const SAME_EVENT_US = 25_000;
/** An amplitude this many times the greatest of that time begins another. */
const SHARP_RISE = 2;

/** Of the strongest band of either motor. It holds until the next. */
export interface RumbleSample {
  /** Counted as an event's is. */
  frame: number;
  timeUs: number;
  amplitude: number;
  pitchHz: number;
}

/** A run's rumble from frame 0 on, and what another run's needs to be held against it. */
export interface RunRumble {
  events: RumbleEvent[];
  /** How many were played. */
  frames: number;
  waits: { frame: number; frames: number }[];
}

type RumbleRecords = Pick<Trace, "rumble" | "edges" | "waits">;

/** Finds the events as a trace comes, however it is parted. */
export class RumbleReader {
  readonly events: RumbleEvent[] = [];
  private hasReports = false;
  private readonly waits = new Map<number, number>();
  private readonly motors = MOTOR_OFFSETS.map(silentMotor);
  private readonly bands = this.motors.flat();
  /** The plan's latest edge. */
  private edge?: { frame: number; timeUs: number };
  /** The latest sample, and those that ended shortly before it. */
  private recent: { amplitude: number; fromUs: number; untilUs: number }[] = [];

  /** Samples before the plan's first edge have NaN for their frame. */
  constructor(private readonly onSample?: (sample: RumbleSample) => void) {}

  add({ rumble, edges, waits = [] }: RumbleRecords): this {
    for (const { frame, frames } of waits) this.waits.set(frame, frames);
    let next = 0;
    const passEdges = (untilUs: number): void => {
      for (; next < edges.frame.length && edges.timeUs[next] <= untilUs; next++)
        if (edges.frame[next] >= 0) this.passEdge(edges.frame[next], edges.timeUs[next]);
    };
    if (rumble) {
      const view = new DataView(rumble.reports.buffer, rumble.reports.byteOffset);
      for (const [report, timeUs] of rumble.timeUs.entries()) {
        passEdges(timeUs);
        this.takeWords(
          timeUs,
          MOTOR_OFFSETS.map((offset) => view.getInt32(report * RUMBLE_REPORT_BYTES + offset, true)),
        );
      }
    }
    passEdges(Infinity);
    return this;
  }

  /** Undefined for a pad that gets no rumble. */
  finish(): RunRumble | undefined {
    if (!this.hasReports) return undefined;
    return {
      events: this.events.filter(({ frame }) => frame >= 0),
      frames: (this.edge?.frame ?? -1) + 1,
      waits: Array.from(this.waits, ([frame, frames]) => ({ frame, frames })),
    };
  }

  private passEdge(frame: number, timeUs: number): void {
    if (this.edge) {
      this.edge.frame = frame;
      this.edge.timeUs = timeUs;
      return;
    }
    this.edge = { frame, timeUs };
    for (const event of this.events) event.frame = this.frameAt(event.startUs);
  }

  private frameAt(timeUs: number): number {
    return this.edge ? this.edge.frame + Math.round((timeUs - this.edge.timeUs) / FRAME_US) : NaN;
  }

  private takeWords(reportUs: number, words: readonly number[]): void {
    const { motors, bands } = this;
    const samples = words.map((word) => formOf(word).samples);
    this.hasReports = true;
    for (let sample = 0; sample < samples[0].length || sample < samples[1].length; sample++) {
      for (const [side, motor] of motors.entries()) applySample(motor, words[side], samples[side][sample] ?? []);
      const strongest = bands.reduce((best, { level }, index) => (level > bands[best].level ? index : best), 0);
      const { level, pitch } = bands[strongest];
      // A report may come before the last one's samples have all been played.
      const timeUs = Math.max(this.recent.at(-1)?.fromUs ?? -Infinity, reportUs + sample * SAMPLE_US);
      const [amplitude, pitchHz] = [amplitudeOf(level), hertzOf(strongest % 2, pitch)];
      this.takeSample({ frame: this.frameAt(timeUs), timeUs, amplitude, pitchHz });
    }
  }

  private takeSample(sample: RumbleSample): void {
    const { frame, timeUs, amplitude, pitchHz } = sample;
    this.onSample?.(sample);
    let event = this.events.at(-1);
    const last = this.recent.at(-1);
    if (last) last.untilUs = timeUs;
    if (event && last?.amplitude) event.endUs = timeUs;
    this.recent = this.recent.filter(({ untilUs }) => untilUs > timeUs - SAME_EVENT_US);
    const rises = amplitude > 0 && this.recent.every((each) => amplitude >= SHARP_RISE * each.amplitude);
    this.recent.push({ amplitude, fromUs: timeUs, untilUs: Infinity });
    if (rises && (!event || timeUs - event.startUs >= SAME_EVENT_US)) {
      event = { frame, startUs: timeUs, endUs: timeUs, strength: 0, pitchHz };
      this.events.push(event);
    }
    if (event && amplitude > 0) event.endUs = timeUs + SAMPLE_US;
    if (event && amplitude > event.strength) Object.assign(event, { strength: amplitude, pitchHz });
  }
}

/** In order. Empty when the game did not rumble, or the pad gets no rumble. */
export function rumbleEvents(trace: RumbleRecords): RumbleEvent[] {
  return new RumbleReader().add(trace).events;
}

/** Undefined for a pad that gets no rumble. */
export function runRumble(trace: RumbleRecords): RunRumble | undefined {
  return new RumbleReader().add(trace).finish();
}
