// The firmware's own marker pin, sampled as an analyser would, and written as a VCD by sigrok-cli.
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { GPIOPinState } from "rp2040js";
import { describe, expect, it } from "vitest";
import { PicoPin } from "../../../core/boards/pico-pins.ts";
import { judge } from "../../../core/verify/judge.ts";
import { parseCapture } from "../../../host/client/index.ts";
import { scratchFolder } from "../../support/cli.ts";
import { busyPlan, picoRig } from "../../support/rig.ts";

const SAMPLE_HZ = 100_000;
const plan = busyPlan(40);

async function capturedRun(rig, options = {}, markerIsHigh = false) {
  const startNanos = rig.clock.nanos;
  const samples = new Uint8Array(5 * SAMPLE_HZ);
  const now = () => Math.ceil(((rig.clock.nanos - startNanos) * SAMPLE_HZ) / 1e9);
  let [levels, filled] = [markerIsHigh ? 2 : 0, 0];
  function set(bit, high) {
    samples.fill(levels, filled, now());
    [levels, filled] = [high ? levels | bit : levels & ~bit, now()];
  }
  const { onVsync } = rig.console;
  rig.console.onVsync = (high) => [set(1, high), onVsync(high)];
  rig.pico.circuit.onPin = (pin, state) => pin === PicoPin.marker && set(2, state === GPIOPinState.High);
  const { trace } = await rig.run(plan, options);
  rig.simulation.runFor(50);
  rig.console.onVsync = onVsync;
  const file = join(scratchFolder(), "samples.bin");
  writeFileSync(file, samples.subarray(0, filled));
  const input = `binary:numchannels=2:samplerate=${SAMPLE_HZ}`;
  const { stdout } = spawnSync("sigrok-cli", ["-I", input, "-i", file, "-O", "vcd"], { encoding: "utf8" });
  return { trace, capture: parseCapture(stdout, "analyser.vcd") };
}

describe.skipIf(spawnSync("sigrok-cli", ["--version"]).error)("an analyser on the marker pin and VSYNC", () => {
  it("confirms a run to within a sample, and contradicts the trace of a run at another delay", async () => {
    const rig = await picoRig();
    const { trace, capture } = await capturedRun(rig);
    const result = judge(plan, trace, { capture });
    expect(result.verdict).toBe("match");
    expect(result.capture.edges).toBe(41);
    expect(result.capture.disagreementUs).toBeLessThan(15);
    const other = await capturedRun(await picoRig(), { delayUs: trace.delayUs + 300 });
    expect(judge(plan, trace, other).problems).toMatchObject([{ kind: "marker", frame: 0 }]);
  });

  it("confirms a second run, which starts at the other level, on the USB clock", async () => {
    const rig = await picoRig();
    let marker = GPIOPinState.Low;
    rig.pico.circuit.watch(PicoPin.marker, (state) => (marker = state));
    await rig.run(plan);
    expect(marker).toBe(GPIOPinState.High);
    const { trace, capture } = await capturedRun(rig, { vsync: false }, true);
    expect(judge(plan, trace, { capture })).toMatchObject({ problems: [], capture: { edges: 41 } });
  });
});
