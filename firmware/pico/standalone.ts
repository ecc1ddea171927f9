// Play with no host. A long press pairs; one click plays the newest stored plan, and two to four a built-in pattern.
// An N64 needs no pairing and has no patterns: there a long press plays at once, even a movie that waits for power-on.

import { PAGE_BYTES } from "../../core/boards/flash-layout.ts";
import { PicoPin } from "../../core/boards/pico-pins.ts";
import { buttonPattern, PATTERN_PREFIX } from "../../core/games/odyssey/button-patterns.ts";
import { PATTERN_NAMES } from "../../core/games/odyssey/patterns.ts";
import { type AboutPlan, type AboutTrace, Ending, type RunSetup, SAVED_TRACE } from "../../core/link/messages.ts";
import { fileCheck, type StoredFile } from "../../core/link/stored-file.ts";
import { WaitCode } from "../../core/link/tape.ts";
import { storedCalibration, storedSpans } from "../commands.ts";
import { type Player, type SpanSource, unpackBlock } from "../player.ts";
import type { Store } from "../store.ts";
import { BUILT_IN } from "./built-in.static.ts";
import { watchButton } from "./button.ts";
import { loopedSpans } from "./loop.ts";
import { driver, resumeWait } from "./output.ts";

const BLINK_MS = 250;
/** Three slow blinks, a second each, before a run; a flutter when it cannot begin. */
const COUNTDOWN = [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0];
const REFUSAL = [1, 0, 1, 0, 1, 0, 1, 0, 1, 0];
const REFUSAL_BLINK_MS = 80;

let blinking = 0;

function stopBlinking(): void {
  if (blinking) clearInterval(blinking);
  blinking = 0;
  digitalWrite(PicoPin.led, 0);
}

function blink(levels: number[], ms: number, then?: () => void): void {
  let step = 0;
  stopBlinking();
  blinking = setInterval(() => {
    if (step < levels.length) digitalWrite(PicoPin.led, levels[step++]);
    else {
      stopBlinking();
      if (then) then();
    }
  }, ms);
}

function once(spans: ArrayBuffer): SpanSource {
  const left = [spans];
  return () => left.pop();
}

function patternSpans(index: number, states: Uint8Array[]): SpanSource {
  const sticks = buttonPattern(index);
  const sign = (value: number): number => Math.max(-1, Math.min(1, value));
  const size = states[0].length + 1;
  // The span that is left as zeros ends the plan.
  const spans = new Uint8Array((sticks.length / 2 + 1) * size);
  for (let frame = 0; 2 * frame < sticks.length; frame++) {
    spans[frame * size] = 1;
    spans.set(states[3 * sign(sticks[2 * frame + 1]) + sign(sticks[2 * frame]) + 4], frame * size + 1);
  }
  return once(spans.buffer);
}

function planSpans(store: Store, file: StoredFile<AboutPlan>): SpanSource {
  return file.entry.about.loop ? loopedSpans(store, file) : storedSpans(store, file);
}

/** With no host to read it, the ring holds the trace from its start, and the rest was never recorded. */
function saveTrace(player: Player, store: Store, plan: string, setup: RunSetup): void {
  const output = player.output;
  store.remove("trace", SAVED_TRACE);
  const about: AboutTrace = Object.assign(output.progress(), setup, { plan });
  const bytes = Math.min(about.traced, store.freeBytes());
  if (bytes <= 0) return;
  about.traceFull = about.traceFull || bytes < about.traced;
  const crc = fileCheck(bytes, (from, length) => E.CRC32(output.readTrace(from, length)));
  store.create({ kind: "trace", name: SAVED_TRACE, bytes, crc, about });
  // A page at a time, so that USB is served in between.
  const writePage = (from: number): void => {
    if (player.run !== 0 || player.playing || !store.isCreating(about)) return;
    store.append(output.readTrace(from, Math.min(PAGE_BYTES, bytes - from)));
    setTimeout(() => writePage(from + PAGE_BYTES), 0);
  };
  writePage(0);
}

function play(player: Player, store: Store | undefined, source: SpanSource, leadInFrames: number, plan?: string): void {
  player.prepare(0);
  const options = { vsync: !!plan, leadInFrames };
  digitalWrite(PicoPin.led, 1);
  const setup = player.start(options, storedCalibration(store), source, () => {
    if (player.output.progress().ending === Ending.finished) stopBlinking();
    else blink(REFUSAL, REFUSAL_BLINK_MS);
    if (plan && store) saveTrace(player, store, plan, setup);
  });
}

function countDownTo(clicks: number, player: Player, store?: Store): void {
  const file = store && clicks <= 1 ? store.find<AboutPlan>("plan") : undefined;
  const pattern = Math.max(0, clicks - 2);
  const pad = file ? file.entry.about.pad : driver.status().pad;
  if (pad !== driver.status().pad) {
    // A long press joins a game that is under way, and no game is using another pad.
    if (!clicks) throw new Error("wrong pad");
    player.output.setPad(pad);
  }
  const source = file ? planSpans(store as Store, file) : patternSpans(pattern, BUILT_IN[pad].sticks);
  const name = file ? file.entry.name : PATTERN_PREFIX + PATTERN_NAMES[pattern];
  const stored = file ? file.entry.about.leadInFrames : undefined;
  const leadInFrames = clicks ? (stored ?? driver.leadInFrames) : (driver.joinFrames as number);
  const waitsForConsole = clicks && driver.joinFrames;
  blink(COUNTDOWN, BLINK_MS, () => {
    const ready = waitsForConsole || driver.status().console === "ready";
    if (player.playing || !ready) blink(REFUSAL, REFUSAL_BLINK_MS);
    else play(player, store, source, leadInFrames, name);
  });
}

export function serveButton(player: Player, store?: Store): void {
  pinMode(PicoPin.led, "output");
  /** A press that ends a wait begins nothing. Held on, it stops the run, which may soon be waiting again. */
  let hasResumed = false;
  const onPress = (): boolean => {
    // A run that the button began has no keyboard, so the button stands in for it.
    if (resumeWait(WaitCode.button, WaitCode.button) || (!player.run && resumeWait(WaitCode.key, WaitCode.button))) {
      hasResumed = true;
      return false;
    }
    const busy = hasResumed || player.playing || blinking !== 0;
    hasResumed = false;
    stopBlinking();
    player.output.stop(Ending.stopped);
    return busy;
  };
  watchButton(onPress, (clicks) => {
    if (hasResumed) {
      hasResumed = false;
      if (!clicks) player.output.stop(Ending.stopped);
      return;
    }
    try {
      if (player.playing) return;
      if (clicks || driver.joinFrames) countDownTo(clicks, player, store);
      else play(player, store, once(unpackBlock(E.toString(BUILT_IN[driver.status().pad].pairing))), 0);
    } catch {
      // A damaged plan, or a gesture that means nothing for this pad.
      blink(REFUSAL, REFUSAL_BLINK_MS);
    }
  });
}
