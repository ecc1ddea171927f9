import { expect } from "vitest";
import { parseScript } from "../../core/formats/read.ts";
import { WAKE_EARLY_US } from "../../firmware/pico/memory-map.ts";

export const NOISY = { backgroundRumble: true, lostRumble: 0.1, strayRumble: 10 };

/** A ground pound every 100 frames. Each lands on frame 38 of its hundred. */
export const poundsText = (count) => `framestick 1\nrepeat ${count}\n  8 b\n  1 zl\n  91 wait\nend\n`;

export const poundsPlan = async (count) => (await parseScript(poundsText(count), "pounds.plan")).plan;

/** Each output report that the console offers from now on, and what the pad answered. */
export function watchOutputs({ pico: { circuit }, clock }) {
  const sent = [];
  const out = circuit.out.bind(circuit);
  circuit.out = (address, endpoint, packet) => {
    const answer = out(address, endpoint, packet);
    if (endpoint > 0) sent.push({ timeUs: clock.nanos / 1000, bytes: Buffer.concat([packet.data], 12), answer });
    return answer;
  };
  return sent;
}

/** The trace must hold an unbroken stretch of what was sent, none refused, and each stamped at once. Gives its words. */
export function expectEveryReportKept({ rumble, edges }, sent) {
  const kept = Buffer.from(rumble.reports);
  const first = Buffer.concat(sent.map(({ bytes }) => bytes)).indexOf(kept) / 12;
  expect(first, "where the trace's reports lie among those sent").toBeGreaterThanOrEqual(0);
  const stretch = sent.slice(first, first + rumble.timeUs.length);
  expect(stretch.filter(({ answer }) => answer !== "ack")).toEqual([]);
  const lags = stretch.map(({ timeUs }, index) => rumble.timeUs[index] - timeUs);
  // A stamp can wait for a frame edge, for which the handler watches the timer.
  expect(Math.max(...lags) - Math.min(...lags)).toBeLessThan(2 * WAKE_EARLY_US);
  expect(rumble.timeUs.at(-1) - rumble.timeUs[0]).toBeGreaterThan(edges.timeUs.at(-1) - edges.timeUs[0] - 1e6);
  return stretch.flatMap(({ bytes }) => [bytes.readInt32LE(2), bytes.readInt32LE(6)]);
}
