import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { PADS } from "../../../core/consoles/index.ts";
import { formatTrace, parseTrace, TraceEncoder } from "../../../core/formats/trace/trace-file.ts";
import { judge } from "../../../core/verify/judge.ts";
import { START, sliceTrace, withoutRecords } from "../../../core/verify/parts/trace-parts.ts";
import { readScript, readScriptToPlay } from "../../../host/node/scripts.ts";
import { readTrace, TraceWriter, zlibGzip } from "../../../host/node/traces.ts";
import { countingPlan, traceOf, vsyncOf } from "../../core/verify/rules/traces.ts";
import { framestick, scratchFile } from "../../support/cli.ts";

const plan = countingPlan(40);
const parse = (...chunks) => parseTrace(Buffer.concat(chunks), "a.trace", zlibGzip);

/** Its VSYNC lags behind its edges, as an ESP32's does. The last part is empty. */
async function encodedParts(trace) {
  const places = [START, ...[20, 40].map((at) => ({ outputs: at, edges: at, timeUs: vsyncOf(at - 12) }))];
  const parts = [...places.map((from, index) => sliceTrace(trace, from, places[index + 1])), withoutRecords(trace)];
  const encoder = new TraceEncoder(zlibGzip);
  return Promise.all(parts.map((part) => encoder.encode(part, part === parts.at(-1))));
}

describe("a trace file", () => {
  test("of many parts comes back whole, with its rumble and each fault once", async () => {
    const rumble = { timeUs: Float64Array.of(vsyncOf(3), vsyncOf(8400)), reports: new Uint8Array(24).fill(7) };
    const faults = [{ kind: "dropped", frame: 8300, timeUs: 5 }];
    const trace = traceOf(countingPlan(8500), { pad: PADS.pro, rumble, faults });
    const read = await parse(await formatTrace(trace, zlibGzip));
    expect(JSON.stringify({ ...trace, ...read })).toBe(JSON.stringify(trace));
    expect(Object.keys(read).sort()).toEqual(Object.keys(trace).sort());
  });

  test("that is cut anywhere after its first part is incomplete, and never a match or a mismatch", async () => {
    const parts = await encodedParts(traceOf(plan));
    const bytes = Buffer.concat(parts);
    expect(judge(plan, await parse(bytes)).verdict).toBe("match");
    await expect(parse(parts[0].subarray(0, -1))).rejects.toThrow(/a\.trace: .*cut short/);
    for (let end = bytes.length - 1; end >= parts[0].length; end -= 41) {
      const { verdict, doubts } = judge(plan, await parse(bytes.subarray(0, end)));
      expect(verdict).toBe("unverified");
      expect(doubts[0].message).toMatch(/file ends at frame (12|32|40),/);
    }
    const cutAgain = await parse(await formatTrace(await parse(parts[0], new Uint8Array(500))));
    expect(judge(plan, cutAgain).verdict).toBe("unverified");
  });

  test("that is cut still shows what went wrong before that", async () => {
    const [first] = await encodedParts(traceOf(plan, { edit: (at) => (at(5).report[3] ^= 1) }));
    expect(judge(plan, await parse(first)).problems).toMatchObject([{ kind: "wrong", frame: 5 }]);
  });

  test("is refused with a part missing, damaged, from another run, or after the last", async () => {
    const parts = await encodedParts(traceOf(plan));
    const other = await encodedParts(traceOf(plan, { delayUs: 2001 }));
    await expect(parse(...parts.toSpliced(1, 1))).rejects.toThrow(/part 2 is missing/);
    await expect(parse(...parts.with(1, other[1]))).rejects.toThrow(/from another run/);
    await expect(parse(...parts.with(1, parts[1].with(90, ~parts[1][90])))).rejects.toThrow(/damaged/);
    await expect(parse(...parts, ...parts)).rejects.toThrow(/more follows its last part/);
  });

  test("is not lost to a run that never began", async () => {
    const file = scratchFile("a.trace", "an earlier run");
    const leadIn = sliceTrace(traceOf(plan), START, { outputs: 8, edges: 8, timeUs: vsyncOf(-1) });
    const writer = new TraceWriter(file);
    await writer.add(leadIn);
    expect(await writer.close()).toBe(false);
    expect(readFileSync(file, "utf8")).toBe("an earlier run");
  });
});

describe("a run", () => {
  const scriptOf = (frames) => scratchFile("a.plan", `framestick 1\ngame none\n${frames} a\n`);
  const expectIncomplete = (script, trace) => {
    const { status, stdout } = framestick("compare", script, trace);
    expect(stdout).toMatch(/unverified: the trace's file ends at frame \d+/);
    expect(status).toBe(3);
  };

  test("that is killed leaves its trace so far", async () => {
    const script = scriptOf(500_000);
    const trace = `${script}.trace`;
    const child = spawn(process.execPath, ["dist/cli.js", "run", script, "--trace", trace], { stdio: "ignore" });
    onTestFinished(() => child.kill("SIGKILL"));
    await vi.waitUntil(() => existsSync(trace), { timeout: 30_000, interval: 20 });
    child.kill("SIGKILL");
    await once(child, "exit");
    expect((await readTrace(trace)).outputs.frame).toContain(0);
    expectIncomplete(script, trace);
  });

  test.skipIf(process.platform === "win32")("whose disk fills plays on, gives its verdict, and then says so", () => {
    const script = scriptOf(1500);
    const trace = `${script}.trace`;
    const command = `trap '' XFSZ; ulimit -f 8; "${process.execPath}" dist/cli.js run "${script}" --trace "${trace}"`;
    const { status, stdout, stderr } = spawnSync("sh", ["-c", command], { encoding: "utf8" });
    expect(stdout).toMatch(/^match: .* all 1500 frames/m);
    expect(stderr).toMatch(/a\.plan\.trace cannot be written: .*only the start of the run/);
    expect(status).toBe(2);
    expectIncomplete(script, trace);
  });
});

test.each(["\r\n", "\r"])("a long script with line ends %j is read in pieces as it is whole", async (end) => {
  const pad = " ".repeat(400);
  const lines = Array.from({ length: 10_000 }, (_, frame) => `${frame} KEY_A ${frame};0 0;0${pad}`);
  const file = scratchFile("long.txt", `\uFEFF${lines.join(end)}`);
  const [whole, pieces] = [await readScript(file), await readScriptToPlay(file)];
  expect(pieces.source).toBeUndefined();
  expect(JSON.stringify(pieces.plan)).toBe(JSON.stringify(whole.plan));
  writeFileSync(file, lines.with(9876, "9876 KEY_Q 0;0 0;0").join(end));
  await expect(readScriptToPlay(file)).rejects.toThrow(/long\.txt:9877/);
});
