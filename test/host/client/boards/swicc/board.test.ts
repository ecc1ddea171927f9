import { describe, expect, it } from "vitest";
import { restingMotion } from "../../../../../core/consoles/switch/motion.ts";
import { horiPad } from "../../../../../core/consoles/switch/pads/hori.ts";
import { proPad } from "../../../../../core/consoles/switch/pads/pro.ts";
import { neutralSwitchFrames } from "../../../../../core/plan/frames.ts";
import { detectSwicc } from "../../../../../host/client/boards/swicc/detect.ts";
import { from, hex, playedStates } from "../../../../support/playback.ts";
import { busyStates, openRig } from "./rig.ts";

/** Spoils one character: the first that the pattern finds in a burst. */
function damageOnce(lane, matches) {
  lane.corrupt = (bytes) => {
    const at = Buffer.from(bytes).toString().search(matches);
    if (at < 0) return bytes;
    lane.corrupt = undefined;
    return Uint8Array.from(bytes, (byte, index) => (index === at ? 0x7e : byte));
  };
}

describe.each(["swicc", "2wicc"])("a %s", (name) => {
  it("is found after junk, and silence is not", async () => {
    const { serial, wire } = await openRig(name);
    serial.write("AAb+Q9+IMM/zz==\n+GR");
    const board = await detectSwicc(serial);
    expect(board.name).toBe(name);
    expect((await board.status()).firmware).toMatch(/^(SwiCC 2\.2|2wiCC 1\.5)$/);
    wire.toBoard.cut = true;
    await serial.setBaudRate(9600);
    expect(await detectSwicc(serial)).toBeUndefined();
    expect(serial.baudRate).toBe(9600);
  });

  it("gives the game every frame once, twice over, and traces them", async () => {
    // A report waits up to 16 ms for its poll, so the game must read late.
    const { board, pad, console, clock, isNeutral } = await openRig(name, { readOffsetUs: 15_000 });
    const states = busyStates(pad, 1500);
    for (const leadInFrames of [72, 0]) {
      const startUs = clock.nanos / 1000;
      const { trace } = await board.play(pad, states, { delayUs: 9300, leadInFrames });
      expect(trace).toMatchObject({ clock: "vsync", observes: "recorded", faults: [] });
      expect(hex(playedStates(pad, trace))).toBe(hex(states));
      expect(hex(console.statesRead(startUs)).includes(hex(states))).toBe(true);
      expect(isNeutral()).toBe(true);
    }
    expect(console.errors).toEqual([]);
  });

  it("keeps neutral frames at both ends, and uses its own clock without VSYNC", async () => {
    const { board, pad, console } = await openRig(name, { vsync: false });
    const still = pad.encode(neutralSwitchFrames(300), pad.defaultProfile);
    const states = Buffer.concat([still, busyStates(pad, 5), still]);
    const { trace } = await board.play(pad, states);
    expect(trace).toMatchObject({ clock: "internal", faults: [] });
    expect(hex(playedStates(pad, trace))).toBe(hex(states));
    expect(console.connections).toHaveLength(1);
  });

  it("stops at once, neutral", async () => {
    const { board, pad, isNeutral } = await openRig(name);
    const states = busyStates(pad, 3000);
    const controller = new AbortController();
    const { trace } = await board.play(pad, states, {
      signal: controller.signal,
      ...from(100, () => controller.abort()),
    });
    const [{ kind, frame }] = trace.faults;
    expect(kind).toBe("stopped");
    expect(frame).toBeGreaterThanOrEqual(100);
    expect(frame).toBeLessThan(180);
    expect(hex(playedStates(pad, trace))).toBe(hex(states.subarray(0, frame * pad.stateBytes)));
    expect(isNeutral()).toBe(true);
  });

  it("rides out a 500 ms stall, and names the frame of an underrun", async () => {
    const { board, pad, simulation, isNeutral } = await openRig(name);
    const states = busyStates(pad, 2000);
    expect(
      (
        await board.play(
          pad,
          states,
          from(100, () => simulation.runFor(500)),
        )
      ).trace.faults,
    ).toEqual([]);
    const { trace } = await board.play(
      pad,
      states,
      from(100, () => simulation.runFor(20_000)),
    );
    const [{ kind, frame }] = trace.faults;
    expect(kind).toBe("underrun");
    expect(Math.max(...trace.outputs.frame)).toEqual(frame - 1);
    expect(isNeutral()).toBe(true);
  });

  it.each([
    ["vsync-lost", (rig) => rig.console.setVsync(false)],
    ["vsync-lost", (rig) => rig.console.dropVsyncEdges(12)],
    ["suspended", (rig) => rig.console.unplug()],
  ])("reports %s, with no restart", async (kind, cause) => {
    const rig = await openRig(name);
    const { trace } = await rig.board.play(
      rig.pad,
      busyStates(rig.pad, 2000),
      from(100, () => cause(rig)),
    );
    expect(trace.faults.map((fault) => fault.kind)).toEqual([kind]);
    expect(trace.faults[0].frame).toBeGreaterThanOrEqual(100);
    expect(rig.console.connections).toHaveLength(1);
    expect(rig.isNeutral()).toBe(true);
  });

  it.each([
    ["restarts", (rig) => rig.swicc.restart()],
    ["falls silent", (rig) => Object.assign(rig.wire.toHost, { cut: true })],
  ])("is lost when it %s", async (_, cause) => {
    const rig = await openRig(name);
    const { trace } = await rig.board.play(
      rig.pad,
      busyStates(rig.pad, 2000),
      from(100, () => cause(rig)),
    );
    expect(trace.faults.map((fault) => fault.kind)).toEqual(["board-lost", "trace-full"]);
    expect(rig.isNeutral()).toBe(true);
  });

  it("shows a state damaged on the way in, and reads a damaged recording again", async () => {
    const { board, pad, wire } = await openRig(name);
    const states = busyStates(pad, 1500);
    const first = await board.play(
      pad,
      states,
      from(100, () => damageOnce(wire.toBoard, /(?<=\+QF? )[1-9A-F]|(?<=\+Q )0/)),
    );
    expect(hex(playedStates(pad, first.trace))).not.toBe(hex(states));
    const second = await board.play(
      pad,
      states,
      from(100, () => damageOnce(wire.toHost, /x/)),
    );
    expect(hex(playedStates(pad, second.trace))).toBe(hex(states));
    expect((await board.status()).linkErrors).toBe(1);
  });

  it("never lets its recording overwrite itself", async () => {
    const { board, pad } = await openRig(name);
    const states = busyStates(pad, 18_000);
    const { trace } = await board.play(pad, states);
    const traced = trace.faults[0]?.frame ?? 18_000;
    expect(trace.faults.map((fault) => fault.kind)).toEqual(name === "swicc" ? ["trace-full"] : []);
    expect(traced).toBeGreaterThan(15_000);
    expect(hex(playedStates(pad, trace)) === hex(states.subarray(0, traced * pad.stateBytes))).toBe(true);
  });

  it("refuses the wrong pad, an impossible delay and a missing console", async () => {
    const { board, pad, console } = await openRig(name);
    await expect(board.play(pad === horiPad ? proPad : horiPad, new Uint8Array())).rejects.toThrow(/only be the pad/);
    await expect(board.play(pad, new Uint8Array(), { delayUs: 17_000 })).rejects.toThrow(/takes a delay/);
    console.unplug();
    await expect(board.play(pad, new Uint8Array())).rejects.toThrow(/Wired Communication/);
  });
});

it("a 2wiCC refuses motion, naming the frame", async () => {
  const { board } = await openRig("2wicc");
  const frames = { ...neutralSwitchFrames(9), motion: restingMotion(9) };
  frames.motion[6 * 7] = 100;
  await expect(board.play(proPad, proPad.encode(frames, proPad.defaultProfile))).rejects.toThrow(/frame 7 has motion/);
});
