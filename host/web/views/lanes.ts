// The timeline: a lane for Mario's state on each side, and one for each button that is ever pressed.
import type { Column, Quantity } from "../../../core/plots.ts";
import { type Buckets, bucketsOf, stretchesOf } from "./buckets.ts";
import { drawStretch } from "./lines.ts";
import type { Frames } from "./playhead.ts";
import type { Area, PlotSpec } from "./plot.tsx";
import { sidesOf } from "./view.ts";

const STATE_HEIGHT = 24;
const BUTTON_HEIGHT = 13;

function drawStates(area: Area, state: Quantity, column: Column, buckets: Buckets, top: number): void {
  const { words = [], families } = state;
  const { starts } = buckets;
  const wordAt = (bucket: number): string => words[column[(starts[bucket] + starts[bucket + 1]) >> 1]] ?? "unknown";
  for (const stretch of stretchesOf(buckets, wordAt)) {
    const family = families?.[words.indexOf(stretch.value)] ?? "unknown";
    drawStretch(area, stretch, top + 1, STATE_HEIGHT - 3, `state-${family}`);
  }
}

/** The buttons that are pressed on any of these frames. */
function pressedIn(column: Column, first: number, end: number): number {
  let bits = 0;
  for (let frame = first; frame < end && frame < column.length; frame++) bits |= column[frame];
  return bits;
}

function drawButtons(area: Area, buttons: Quantity, bits: number[], buckets: Buckets, top: number): void {
  for (const side of sidesOf(buttons)) {
    const { starts } = buckets;
    const chords = stretchesOf(buckets, (bucket) =>
      pressedIn(buttons[side] as Column, starts[bucket], starts[bucket + 1]),
    );
    const changes = { starts: [...chords.map(({ first }) => first), starts[starts.length - 1]], isExact: false };
    const height = side === "predicted" ? BUTTON_HEIGHT - 4 : 3;
    for (const [lane, bit] of bits.entries())
      for (const stretch of stretchesOf(changes, (chord) => chords[chord].value & bit))
        if (stretch.value) {
          const y = top + lane * BUTTON_HEIGHT + (BUTTON_HEIGHT - height) / 2;
          drawStretch(area, { ...stretch, value: "" }, y, height, side);
        }
  }
}

/** Undefined when there is neither a state nor a button to show. */
export function lanesSpec(state: Quantity, buttons: Quantity, frames: Frames): PlotSpec | undefined {
  const sides = sidesOf(state);
  const ever = sidesOf(buttons).reduce((all, side) => all | pressedIn(buttons[side] as Column, 0, Infinity), 0);
  const used = Object.entries(buttons.bits ?? {}).filter(([, bit]) => ever & bit);
  const buttonsTop = sides.length * STATE_HEIGHT;
  const height = buttonsTop + used.length * BUTTON_HEIGHT;
  if (height === 0) return undefined;
  const middles = [
    ...sides.map((_, lane) => (lane + 0.5) * STATE_HEIGHT),
    ...used.map((_, lane) => buttonsTop + (lane + 0.5) * BUTTON_HEIGHT),
  ];
  const labels = [...(sides.length === 1 ? ["Mario"] : sides), ...used.map(([name]) => name)];
  return {
    height,
    series: [{}],
    dataFor: () => [[frames.first], [null]],
    range: () => [-height, 0],
    labels: new Map(labels.map((label, lane) => [-middles[lane], label])),
    backdrop(area): void {
      const buckets = bucketsOf(frames, area.width);
      for (const [lane, side] of sides.entries())
        drawStates(area, state, state[side] as Column, buckets, lane * STATE_HEIGHT);
      const bits = used.map(([, bit]) => bit);
      drawButtons(area, buttons, bits, buckets, buttonsTop);
    },
  };
}
