import { describe, expect, test } from "vitest";
import { EventKind } from "../../../../core/link/events.ts";
import { joinParts } from "../../../../core/verify/parts/trace-parts.ts";
import { BOARD_NAMES, IDLE_FRAME } from "../../../../core/verify/trace.ts";
import { sleep } from "../../../../host/client/boards/connection.ts";
import { EventReader } from "../../../../host/client/boards/framestick/trace.ts";
import { hex, playedStates } from "../../../support/playback.ts";
import { busyStates, openRig } from "./rigs.ts";

const kinds = (list) => list.map(({ kind }) => kind);

describe.each(BOARD_NAMES)("the %s board", (name) => {
  test("plays parts that come late, and gives its trace in parts", async () => {
    const { board, pad, simulation } = await openRig(name);
    const states = busyStates(pad, 240);
    async function* late() {
      for (let frame = 0; frame < 240; frame += 120) {
        await sleep(simulation, 1200);
        yield states.subarray(frame * pad.stateBytes, (frame + 120) * pad.stateBytes);
      }
    }
    const parts = [];
    const { trace } = await board.play(pad, late(), { onTrace: (part) => void parts.push(part) });
    expect(trace.outputs.frame).toHaveLength(0);
    expect(joinParts(parts).faults).toEqual([]);
    expect(hex(playedStates(pad, joinParts(parts)))).toBe(hex(states));
  });

  test("plays an endless source until it is stopped, or the source throws", async () => {
    const rig = await openRig(name);
    const { board, pad } = rig;
    let failure: Error | undefined;
    function* endless() {
      while (!failure) yield busyStates(pad, 200);
      throw failure;
    }
    const past =
      (frames, act) =>
      ({ phase, done }) =>
        phase === "play" && done > frames && act();
    const stopper = new AbortController();
    const { trace } = await board.play(pad, endless(), {
      signal: stopper.signal,
      onProgress: past(30, () => stopper.abort()),
    });
    expect(kinds(trace.faults)).toEqual(["stopped"]);
    const onProgress = past(0, () => (failure = new Error("no more")));
    await expect(board.play(pad, endless(), { onProgress })).rejects.toThrow("no more");
    expect(rig.isNeutral()).toBe(true);
  });
});

test("frames and times go on past their wraps, however the events are split", () => {
  const WRAP = 2 ** 24;
  const frames = [0, 2 ** 22, 2 ** 23 - 1, 2 ** 23, 3 * 2 ** 22, WRAP - 2, WRAP - 1, WRAP, WRAP + 1, IDLE_FRAME];
  const times = frames.map((_, index) => 2 ** 32 - 5 + index * 2 ** 30);
  const words = frames.flatMap((frame, index) => [times[index], (frame << 8) | EventKind.emitted, 0, 0]);
  const bytes = new Uint8Array(Uint32Array.from(words).buffer);
  for (const size of [1, 7, bytes.length]) {
    const reader = new EventReader({ board: "esp32" }, { pad: "analog", clock: "internal", observes: "emitted" });
    const parts = [];
    for (let at = 0; at < bytes.length; at += size) parts.push(reader.read(bytes.subarray(at, at + size)));
    const { edges, outputs } = joinParts(parts);
    expect([...outputs.frame]).toEqual(frames);
    expect([...edges.frame]).toEqual(frames);
    expect([...outputs.timeUs]).toEqual(times);
  }
});
