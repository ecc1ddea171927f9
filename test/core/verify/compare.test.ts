import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { parseScript } from "../../../core/formats/read.ts";
import { formatTrace, parseTrace } from "../../../core/formats/trace/trace-file.ts";
import { stickProfile, throughProfile } from "../../../core/games/odyssey/library.ts";
import { neutralSwitchFrames } from "../../../core/plan/frames.ts";
import { judge, judgeCapture, judgeRecording } from "../../../core/verify/index.ts";
import { parseCapture, runPlan } from "../../../host/client/index.ts";
import { readScript } from "../../../host/node/scripts.ts";
import { saveTrace } from "../../../host/node/traces.ts";
import { framestick, scratchFile, scratchFolder } from "../../support/cli.ts";
import { ModelBoard } from "./model-board.ts";

const PLAN = "test/fixtures/verify/spin.plan";
const TRACE = "test/fixtures/verify/version-1.trace";
const VCD = "test/fixtures/verify/sigrok.vcd";
const { plan } = await readScript(PLAN);
const trace = await parseTrace(readFileSync(TRACE), TRACE);
const vcd = readFileSync(VCD, "utf8");

describe("trace files", () => {
  test("a version 1 file is judged offline", () => {
    const { status, stdout } = framestick("compare", PLAN, TRACE, "--json");
    expect(status).toBe(0);
    expect(JSON.parse(stdout).observed.validations).toEqual([{ frame: 30, direction: "ccw" }]);
  });

  test("a trace comes back as it was saved, with its stick profile", async () => {
    const run = await runPlan(plan, new ModelBoard(), { profile: stickProfile("8-bit-127") });
    const saved = { ...run.trace, faults: [{ kind: "stopped", frame: 900, timeUs: NaN }] };
    const read = await parseTrace(await formatTrace(saved), "a.trace");
    expect(read).toEqual(saved);
    expect(judge(plan, read)).toMatchObject({ verdict: "match", profile: "8-bit-127" });
  });

  test("a newer, cut or damaged file is refused", async () => {
    const bytes = readFileSync(TRACE);
    const rewritten = (from, to) => {
      const body = gunzipSync(bytes.subarray(19)).toString("latin1").replace(from, to);
      return parseTrace(Buffer.concat([bytes.subarray(0, 19), gzipSync(Buffer.from(body, "latin1"))]), "a");
    };
    await expect(parseTrace(Buffer.from("framestick-trace 3\n"), "a")).rejects.toThrow(/version 3.*update/);
    await expect(parseTrace(bytes.subarray(0, -9), "a")).rejects.toThrow(/cut short/);
    await expect(rewritten('"vsyncs":', '"vsyncs":99999')).rejects.toThrow(/fewer records/);
    await expect(rewritten('"hori"', '"wheel"')).rejects.toThrow(/header is not valid: pad/);
    for (let at = 29; at < bytes.length; at += 37) {
      const flipped = Uint8Array.from(bytes, (byte, index) => (index === at ? byte ^ 16 : byte));
      await expect(parseTrace(flipped, "a")).rejects.toThrow(/damaged/);
    }
  });

  test("saving never overwrites an input", async () => {
    const file = scratchFile("a.plan", "framestick 1\n");
    await expect(saveTrace(file, trace, [file])).rejects.toThrow(/overwrite/);
  });
});

describe("recordings", () => {
  /** The frames at those indices; -1 is neutral. */
  function recordingOf({ frames }, indices, profile = undefined) {
    const sticks = profile ? throughProfile(frames.leftStick, stickProfile(profile)) : frames.leftStick;
    const recording = neutralSwitchFrames(indices.length);
    indices.forEach((from, to) => {
      recording.buttons[to] = frames.buttons[from] ?? 0;
      if (from >= 0) recording.leftStick.set(sticks.subarray(2 * from, 2 * from + 2), 2 * to);
    });
    return recording;
  }
  const range = (from, to) => Array.from({ length: to - from }, (_, index) => from + index);
  const wait = (frames) => new Array(frames).fill(-1);
  const planOf = async (text) => (await parseScript(`framestick 1\n${text}`, "test.plan")).plan;
  const { length } = plan.frames;

  test("the alignment is found, through the command too", () => {
    const file = join(scratchFolder(), "recording.txt");
    const lines = framestick("convert", PLAN, "--to", "nx-tas").stdout;
    writeFileSync(file, `3 KEY_A 0;0 0;0\n${lines.replace(/^\d+/gm, (frame) => `${Number(frame) + 500}`)}`);
    const { status, stdout } = framestick("compare", PLAN, file);
    expect(status).toBe(0);
    expect(stdout).toContain("frame 0 is frame 500 of the recording");
  });

  test("a frame that the game skipped is named, with the spin that it cost", () => {
    const result = judgeRecording(plan, recordingOf(plan, [...wait(90), ...range(0, 22), ...range(23, length)]));
    expect(result).toMatchObject({ verdict: "mismatch", recording: { offset: 90 } });
    expect(result.problems[0].frame).toBe(22);
    expect(result.observed.simulation.validations).toEqual([]);
  });

  test("a plan that repeats itself aligns on its true start", async () => {
    const mash = await planOf("repeat 100\n1 a\n1 wait\nend\n1 b");
    const recording = recordingOf(mash, [...range(0, 120), ...wait(7), ...range(0, 201)]);
    expect(judgeRecording(mash, recording)).toMatchObject({ verdict: "match", recording: { offset: 127 } });
  });

  test("sticks that went through a pad match under its profile, and others are unverified", async () => {
    const turn = await planOf("40 stick 10 step 37");
    const recording = recordingOf(turn, range(0, 40), "8-bit-128");
    expect(judgeRecording(turn, recording)).toMatchObject({ verdict: "match", profile: "8-bit-128" });
    recording.leftStick[10] += 60;
    expect(judgeRecording(turn, recording).doubts).toMatchObject([{ kind: "sticks" }]);
  });

  test("stick motion before the plan counts toward its spin", () => {
    const recording = recordingOf(plan, [...range(0, 29), ...range(0, length)]);
    expect(judgeRecording(plan, recording).problems).toMatchObject([{ kind: "history" }]);
  });

  test("an unrelated recording has no alignment", () => {
    const result = judgeRecording(plan, neutralSwitchFrames(300));
    expect(result.verdict).toBe("mismatch");
    expect(result.recording.offset).toBeUndefined();
  });
});

describe("logic analyser captures", () => {
  const capture = parseCapture(vcd, VCD);
  const edited = (column, edit) => ({ ...capture, [column]: edit(capture[column]) });
  const without = (index) => (times) => times.filter((_, at) => at !== index);

  test("a file that sigrok-cli wrote confirms the trace, and alone is unverified", () => {
    const both = framestick("compare", PLAN, TRACE, VCD, "--json");
    expect(both.status).toBe(0);
    expect(JSON.parse(both.stdout).capture.edges).toEqual(plan.frames.length + 1);
    expect(JSON.parse(both.stdout).capture.disagreementUs).toBeLessThan(2);
    expect(framestick("compare", PLAN, VCD).status).toBe(3);
  });

  test("a missing marker edge, a missing VSYNC and a board that misreports each fail at their frame", () => {
    expect(judgeCapture(plan, edited("markerUs", without(12))).problems[0]).toMatchObject({ kind: "late", frame: 12 });
    const firstVsync = capture.vsyncUs.findLastIndex((time) => time < capture.markerUs[0]);
    const lost = judgeCapture(plan, edited("vsyncUs", without(firstVsync + 7)));
    expect(lost.problems[0]).toMatchObject({ kind: "vsync-lost", frame: 7 });
    const moved = edited("markerUs", (times) => times.map((time, frame) => time + (frame === 9 ? 300 : 0)));
    expect(judge(plan, trace, { capture: moved }).problems).toMatchObject([{ kind: "marker", frame: 9 }]);
  });

  test("a capture that stops early is incomplete, not wrong", () => {
    const short = { ...edited("markerUs", (times) => times.slice(0, 20)), endUs: capture.markerUs[19] + 100 };
    expect(judge(plan, trace, { capture: short })).toMatchObject({ problems: [], doubts: [{ kind: "incomplete" }] });
  });

  test("other writers' layouts read the same", () => {
    const [head, changes] = vcd.split("$enddefinitions $end");
    const spread = changes.replace(/#(\d+)/g, "#$1000").replace(/ ([01])(\S)/g, "\r\nb$1 $2");
    const other = `${head.replace("1 us", "\n1ns\n")}$var wire 8 % bus $end $enddefinitions $end $dumpvars x! b1x %  $end${spread}`;
    const read = parseCapture(other, "other.vcd");
    expect(read.markerUs.map(Math.round)).toEqual(capture.markerUs);
    expect(read.vsyncUs.map(Math.round)).toEqual(capture.vsyncUs);
  });

  test("faults in the file are located", () => {
    expect(() => parseCapture(`${vcd}#5 1!\n`, "a.vcd")).toThrow(/^a\.vcd:\d+: the time "#5" is earlier/);
    expect(() => parseCapture(vcd.replace(/\$timescale.*/, ""), "a.vcd")).toThrow(/no `\$timescale`/);
    expect(() => parseCapture(vcd, "a.vcd", { marker: "D9" })).toThrow(/no channel "D9"; the channels are/);
  });

  test.skipIf(spawnSync("sigrok-cli", ["--version"]).error)("the installed sigrok-cli's rewrite reads the same", () => {
    const { stdout } = spawnSync("sigrok-cli", ["-I", "vcd", "-i", scratchCopy(), "-O", "vcd"], { encoding: "utf8" });
    expect(parseCapture(stdout, "rewritten.vcd").markerUs).toEqual(capture.markerUs);
  });

  /** Without the `META` line, which sigrok-cli writes but cannot read. */
  function scratchCopy() {
    return scratchFile("plain.vcd", vcd.slice(vcd.indexOf("$")));
  }
});
