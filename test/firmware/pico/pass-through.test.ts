import { describe, expect, it } from "vitest";
import { PADS } from "../../../core/consoles/index.ts";
import { SwitchButton } from "../../../core/consoles/switch/buttons.ts";
import { writePlan } from "../../../core/formats/plan/write.ts";
import { parseScript } from "../../../core/formats/read.ts";
import { switchPlan } from "../../../core/plan/plan.ts";
import { PassThroughRecorder, passThrough } from "../../../host/client/pass-through.ts";
import { createRig } from "../../../host/virtual/rig.ts";
import { mean } from "../../bench/table.ts";
import {
  holding,
  immLatencies,
  padInput,
  passThroughLatencies,
  stepping,
  stopAfter,
} from "../../support/pass-through.ts";
import { busyPlan, picoRig, statesOf } from "../../support/rig.ts";

const nowUs = (rig) => 1000 * rig.simulation.nowMs();

/** How long after `fromUs` the game last read a button. */
const heldMs = (rig, fromUs) => (rig.console.framesRead(fromUs).buttons.findLastIndex(Boolean) + 1) * 16.67;

describe("pass-through", () => {
  it.each(["hori", "pro"])(
    "records what the game read, around a script too, and replays it, as the %s pad",
    async (name) => {
      const [rig, pad] = [await picoRig({ pico: { collectEveryMs: 197 } }), PADS[name]];
      const recorder = new PassThroughRecorder();
      const onTrace = (part) => recorder.add(part);
      const input = padInput(rig, stepping(busyPlan(97).frames, 13));
      expect(await passThrough(rig.board, input, { pad, onTrace, signal: stopAfter(rig, 5000) })).toMatchObject({
        kind: "stopped",
      });
      expect((await rig.run(busyPlan(40, 2), { pad, onTrace })).verdict).toBe("match");
      await passThrough(rig.board, input, { pad, onTrace, signal: stopAfter(rig, 1500) });

      const recorded = switchPlan(recorder.frames());
      expect(recorded.frames.length).toBeGreaterThan(300);
      expect(recorder.wasInStep).toBe(true);
      expect(rig.gameRead(statesOf(recorded, pad), pad)).toBe(true);
      expect((await rig.board.status()).linkErrors).toBe(0);

      const replay = await picoRig({ seed: 2 });
      const { plan } = await parseScript(writePlan(recorded).data, "recording.plan");
      expect((await replay.run(plan, { pad })).verdict).toBe("match");
      expect(replay.gameRead(statesOf(recorded, pad), pad)).toBe(true);
    },
  );

  it("reaches the game no later than a SwiCC does, whatever the interpreter is doing", async () => {
    const rig = await picoRig({ pico: { collectEveryMs: 97 } });
    const ours = await passThroughLatencies(rig, rig.board, 120);
    const theirs = await immLatencies(createRig({ board: "swicc" }), 120);
    expect(Math.max(...theirs)).toBeLessThan(40);
    expect(Math.max(...ours)).toBeLessThan(Math.max(...theirs));
    expect(mean(ours)).toBeLessThan(mean(theirs));
  });

  it.each([
    ["the pad is no longer read", () => undefined, "link-lost"],
    ["the serial cable is cut", (rig) => rig.cutSerial(), "board-lost"],
  ])("lets go in a quarter of a second when %s", async (_, cut, kind) => {
    const rig = await picoRig();
    let cutUs = 0;
    rig.after(1000, () => {
      cutUs = nowUs(rig);
      cut(rig);
    });
    const input = padInput(rig, () => (cutUs && kind === "link-lost" ? undefined : holding(SwitchButton.zl)));
    expect(await passThrough(rig.board, input)).toMatchObject({ kind });
    expect(heldMs(rig, cutUs)).toBeGreaterThan(150);
    expect(heldMs(rig, cutUs)).toBeLessThan(300);
    rig.cutSerial(false);
    expect((await rig.run(busyPlan(30))).verdict).toBe("match");
  });

  it("ends, and keeps its link, when the pad comes back after too long a pause", async () => {
    const rig = await picoRig();
    const pauseMs = rig.simulation.nowMs() + 1000;
    const moving = stepping(busyPlan(97).frames, 4);
    const input = padInput(rig, (ms) => (ms > pauseMs && ms < pauseMs + 300 ? undefined : moving(ms)));
    expect(await passThrough(rig.board, input)).toMatchObject({ kind: "link-lost" });
    expect((await rig.board.status()).linkErrors).toBe(0);
  });

  it("never plays a damaged state", async () => {
    const rig = await picoRig();
    const { toBoard } = rig.wire;
    const send = toBoard.send.bind(toBoard);
    let packets = 0;
    toBoard.send = (bytes) => {
      if (bytes[0] !== 0xff || packets++ % 2) return send(bytes);
      const at = (packets >> 1) % bytes.length;
      send(packets % 3 ? bytes.with(at, bytes[at] ^ (1 << (packets % 7))) : bytes.filter((_, index) => index !== at));
    };
    const { frames } = busyPlan(11);
    const fromUs = nowUs(rig);
    await passThrough(rig.board, padInput(rig, stepping(frames, 5)), { signal: stopAfter(rig, 4000) });
    const split = (states) =>
      states
        .toString()
        .match(/(\d+,?){7}/g)
        .map((state) => state.replace(/,$/, ""));
    const sent = [...split(statesOf({ frames })), PADS.hori.neutralState.toString()];
    expect(new Set(split(rig.console.statesRead(fromUs)))).toEqual(new Set(sent));
  });

  it("says that a recording with no calibration may not be what the game read", async () => {
    const rig = await picoRig({ calibrated: false });
    const recorder = new PassThroughRecorder();
    const options = { onTrace: (part) => recorder.add(part), signal: stopAfter(rig, 800) };
    await passThrough(
      rig.board,
      padInput(rig, () => holding(SwitchButton.b)),
      options,
    );
    expect(recorder).toMatchObject({ wasInStep: false });
    expect(new Set(recorder.frames().buttons)).toEqual(new Set([SwitchButton.b]));
  });

  it("is refused by a board that cannot do it", async () => {
    const { board } = await picoRig({ board: "esp32" });
    await expect(passThrough(board, () => () => {})).rejects.toThrow("the esp32 board cannot pass a pad through");
  });
});
