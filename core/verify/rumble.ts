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
} from "../consoles/switch/pads/rumble-codes.ts";
import { FRAME_US } from "./time.ts";
import { IDLE_FRAME, type Trace } from "./trace.ts";

/** One jolt or hum: from silence or a sharp rise, to silence or the next sharp rise. */
export interface RumbleEvent {
  /** The plan's frame whose edge is nearest to its start. The count goes on before frame 0 and after the last. */
  frame: number;
  /** When it reached the board, which is some frames after its cause. */
  startUs: number;
  endUs: number;
  /** Its greatest amplitude on either motor, from 0 to 1. */
  strength: number;
  /** At that moment. */
  pitchHz: number;
}

/** A shorter silence, or a rise so soon after the start, is part of the same event. */
const SAME_EVENT_US = 25_000;
/** An amplitude this many times the greatest of that time begins another. */
const SHARP_RISE = 2;

/** Visits each sample, with the amplitude and pitch of its strongest band. They hold until the next. */
export function forEachRumbleSample(
  { timeUs, reports }: NonNullable<Trace["rumble"]>,
  visit: (timeUs: number, amplitude: number, pitchHz: number) => void,
): void {
  const view = new DataView(reports.buffer, reports.byteOffset, reports.length);
  const motors = MOTOR_OFFSETS.map(silentMotor);
  const bands = motors.flat();
  let atUs = -Infinity;
  for (let report = 0; report < timeUs.length; report++) {
    const words = MOTOR_OFFSETS.map((offset) => view.getInt32(report * RUMBLE_REPORT_BYTES + offset, true));
    const samples = words.map((word) => formOf(word).samples);
    for (let sample = 0; sample < samples[0].length || sample < samples[1].length; sample++) {
      for (const side of [0, 1]) applySample(motors[side], words[side], samples[side][sample] ?? []);
      const strongest = bands.reduce((best, { level }, index) => (level > bands[best].level ? index : best), 0);
      const { level, pitch } = bands[strongest];
      // A report may come before the last one's samples have all been played.
      atUs = Math.max(atUs, timeUs[report] + sample * SAMPLE_US);
      visit(atUs, amplitudeOf(level), hertzOf(strongest % 2, pitch));
    }
  }
}

/** Gives the nearest frame to each time, asked in order. */
export function frameFinder({ timeUs, frame }: Trace["edges"]): (atUs: number) => number {
  const isPlanned = (each: number): boolean => each !== IDLE_FRAME;
  let edge = Math.max(0, frame.findIndex(isPlanned));
  return (atUs) => {
    while (edge + 1 < frame.length && isPlanned(frame[edge + 1]) && timeUs[edge + 1] <= atUs + FRAME_US / 2) edge++;
    return (frame[edge] ?? 0) + Math.round((atUs - (timeUs[edge] ?? atUs)) / FRAME_US);
  };
}

/** In order. Empty when the game did not rumble, or the pad has no rumble. */
export function rumbleEvents({ rumble, edges }: Pick<Trace, "rumble" | "edges">): RumbleEvent[] {
  const events: RumbleEvent[] = [];
  if (!rumble) return events;
  const frameAt = frameFinder(edges);
  let recent: { amplitude: number; untilUs: number }[] = [];
  forEachRumbleSample(rumble, (timeUs, amplitude, pitchHz) => {
    let event = events.at(-1);
    const last = recent.at(-1);
    if (last) last.untilUs = timeUs;
    if (event && last?.amplitude) event.endUs = timeUs;
    recent = recent.filter(({ untilUs }) => untilUs > timeUs - SAME_EVENT_US);
    const rises = amplitude > 0 && recent.every((each) => amplitude >= SHARP_RISE * each.amplitude);
    recent.push({ amplitude, untilUs: Infinity });
    if (rises && (!event || timeUs - event.startUs >= SAME_EVENT_US)) {
      event = { frame: frameAt(timeUs), startUs: timeUs, endUs: timeUs, strength: 0, pitchHz };
      events.push(event);
    }
    if (event && amplitude > 0) event.endUs = timeUs + SAMPLE_US;
    if (event && amplitude > event.strength) Object.assign(event, { strength: amplitude, pitchHz });
  });
  return events;
}
