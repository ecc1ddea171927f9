import { readFileSync } from "node:fs";
import { gunzipSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { InputError } from "../../../core/errors.ts";
import { formatTrace, parseTrace } from "../../../core/formats/trace/trace-file.ts";
import { judge, judgeCapture } from "../../../core/verify/index.ts";
import { parseCapture, resultText } from "../../../host/client/index.ts";
import { compareFiles } from "../../../host/node/compare.ts";
import { readScript } from "../../../host/node/scripts.ts";
import { scratchFile } from "../../support/cli.ts";

const script = await readScript("test/fixtures/verify/spin.plan");
const file = readFileSync("test/fixtures/verify/version-1.trace");
const trace = await parseTrace(file, "a.trace");
const vcd = readFileSync("test/fixtures/verify/sigrok.vcd", "utf8");
const RUNS = { seed: 1, numRuns: 300 };

/** What was read, or undefined if it was refused as bad input. */
async function readOrRefuse(read) {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
}

describe("a damaged trace", () => {
  const withOutput = (column, value) => ({
    outputs: { ...trace.outputs, [column]: trace.outputs[column].with(4, value) },
  });

  test.each([
    [{ vsyncUs: trace.vsyncUs.with(0, NaN) }, "the time of VSYNC 1 is NaN"],
    [{ edges: { ...trace.edges, timeUs: trace.edges.timeUs.with(2, Infinity) } }, "the time of edge 3 is Infinity"],
    [withOutput("timeUs", 1e300), "the time of output 5 is 1e+300"],
    [withOutput("frame", -3), "the frame of output 5 is -3"],
    [withOutput("toggle", 2), "the DATA toggle of output 5 is 2"],
    [{ faults: [{ kind: "stopped", frame: -7, timeUs: 0 }] }, "faults.0.frame"],
    [{ delayUs: 1e300 }, "delayUs"],
    [{ clock: "poll" }, "clock: polls pace the N64's pad"],
  ])("is refused by its record and cause (%#)", async (changes, cause) => {
    const read = parseTrace(await formatTrace({ ...trace, ...changes }), "a.trace");
    await expect(read).rejects.toThrow(/^a\.trace: /);
    await expect(read).rejects.toThrow(cause);
  });

  test("is known for a trace though its first line is not whole", async () => {
    for (const bytes of [file.subarray(0, 17), Buffer.concat([Buffer.from("\uFEFF"), file])])
      await expect(compareFiles(script, [scratchFile("a.trace", bytes)])).rejects.toThrow(
        /a\.trace:1: the trace's first line/,
      );
  });

  test.each(["mine", "pro"])("with the stick profile %s is refused by its file", async (profile) => {
    const saved = scratchFile("a.trace", await formatTrace({ ...trace, profile }));
    await expect(compareFiles(script, [saved])).rejects.toThrow(/a\.trace: .*stick profile.*--profile/);
  });

  test("is refused or judged, whatever is written under its checksum", async () => {
    const start = file.indexOf("\n") + 1;
    const body = gunzipSync(file.subarray(start));
    const patch = fc.record({ at: fc.nat(body.length - 1), length: fc.constantFrom(1, 2, 8, 800), byte: fc.nat(255) });
    const property = fc.asyncProperty(fc.array(patch, { minLength: 1, maxLength: 3 }), async (patches) => {
      const damaged = Buffer.from(body);
      for (const { at, length, byte } of patches) damaged.subarray(at, at + length).fill(byte);
      const read = await readOrRefuse(() =>
        parseTrace(Buffer.concat([file.subarray(0, start), gzipSync(damaged)]), "a"),
      );
      if (read)
        expect(resultText(judge(script.plan, { ...read, profile: undefined }), "a")).not.toMatch(
          /NaN|Infinity|undefined/,
        );
    });
    await fc.assert(property, RUNS);
  });
});

describe("a damaged capture", () => {
  test.each([
    [vcd.replace("#8689", "$comment\n#8689"), ':16: "$comment" has no `$end`'],
    [vcd.replace("#8689", "$var\n#8689"), ':16: "$var" cannot follow'],
    [vcd.replace("! 0 $end", "! 0"), ":9: a `$var` needs"],
    [vcd.replace("wire 1 !", "wire one !"), ":9: a `$var` needs"],
    [vcd.replace("1 us", "0 us"), ':7: "0 us" is not a timescale'],
    [vcd.replace("#8689", `#${"9".repeat(400)}`), /:16: the time .* is too large/],
    [`${vcd}b1`, ':157: the file ends before the identifier of "b1"'],
    ["", ":1: the file ends before"],
  ])("is refused by its line and cause (%#)", (text, cause) => {
    expect(() => parseCapture(text, "a.vcd")).toThrow(cause);
  });

  test("is refused or judged, whatever is cut from it or put in", async () => {
    const text = fc.oneof(
      fc.string({ maxLength: 3 }),
      fc.constantFrom(" $end ", " $comment ", "\n#", "00000", " b", "\0"),
    );
    const patch = fc.record({ at: fc.nat(vcd.length), cut: fc.constantFrom(0, 1, 9, 300, 9999), text });
    const channels = fc.constantFrom({}, { marker: "2", vsync: "0" }, { marker: "1" }, { marker: "0", vsync: "2" });
    const property = fc.asyncProperty(fc.array(patch, { maxLength: 3 }), channels, async (patches, named) => {
      const damaged = patches.reduce((all, { at, cut, text }) => all.slice(0, at) + text + all.slice(at + cut), vcd);
      const capture = await readOrRefuse(() => parseCapture(damaged, "a.vcd", named));
      if (!capture) return;
      for (const result of [judgeCapture(script.plan, capture), judge(script.plan, trace, { capture })])
        expect(resultText(result, "a")).not.toMatch(/NaN|Infinity|undefined/);
    });
    await fc.assert(property, RUNS);
  });
});
