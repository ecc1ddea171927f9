import { describe, expect, it } from "vitest";
import { PADS } from "../../../core/consoles/index.ts";
import { formatTrace, parseTrace } from "../../../core/formats/trace/trace-file.ts";
import { resultJson } from "../../../core/results/json.ts";
import { judge } from "../../../core/verify/index.ts";
import { diagnose, runConfirmed, runConfirmedSeries } from "../../../host/client/index.ts";
import { busyPlan, picoRig, statesOf, usbEdgePhases } from "../../support/rig.ts";
import { phaseTrial } from "./phase-campaign.ts";

const bareRig = (console = {}) => picoRig({ console: { vsync: false, ...console } });
const plan = busyPlan(60);

describe("with no VSYNC, frame edges", () => {
  it.each([
    ["hori", 200, { clockErrorPpm: 50 }],
    ["pro", 16400, { clockErrorPpm: -50, sofLossRate: 0.3 }],
    ["hori", 9000, { usbClockPpm: 1000 }],
  ])("keep their place on the USB clock from run to run: %s pad, delay %i, %o", async (name, delayUs, options) => {
    const rig = await bareRig(options);
    const phasesUs = usbEdgePhases(rig);
    for (let run = 0; run < 2; run++) {
      const result = await rig.run(busyPlan(100), { pad: PADS[name], delayUs });
      expect(result).toMatchObject({ verdict: "unverified", doubts: [{ kind: "no-vsync" }], trace: { clock: "usb" } });
      // Longer than the frame numbers take to wrap.
      rig.simulation.runFor(2500);
    }
    expect(phasesUs).toHaveLength(202);
    expect(Math.max(...phasesUs) - Math.min(...phasesUs)).toBeLessThan(4);
    expect(rig.complaints()).toEqual([]);
  });

  it("bridge 60 ms with no start-of-frame packet", async () => {
    const rig = await bareRig();
    rig.onFrame(20, () => rig.console.sofs.drop(60));
    expect((await rig.run(plan)).problems).toEqual([]);
  });

  it.each([
    ["stop", (sofs) => sofs.drop(200), 26],
    ["skip a number", (sofs) => sofs.skipNumbers(1), 21],
  ])("end the run, neutral, when the packets %s", async (_, fault, frame) => {
    const rig = await bareRig();
    rig.onFrame(20, () => fault(rig.console.sofs));
    const { verdict, problems } = await rig.run(plan);
    expect(verdict).toBe("mismatch");
    expect(problems[0].kind).toBe("usb-clock-lost");
    expect(problems[0].frame).toBeLessThanOrEqual(frame + 1);
    expect(rig.staysNeutral()).toBe(true);
    rig.onFrame(-1);
    expect((await rig.run(plan)).problems).toEqual([]);
  });
});

describe("a confirmed run", () => {
  const confirmed = (rig, options = {}) => runConfirmed(plan, rig.board, { answerer: rig.answerer(), ...options });

  it("is a match with no VSYNC, also from its saved trace; the next run is not, and a jump between runs is found", async () => {
    const rig = await bareRig();
    const result = await confirmed(rig);
    expect(result.verdict).toBe("match");
    expect(rig.gameRead(statesOf(plan))).toBe(true);
    const saved = await parseTrace(await formatTrace(result.trace), "a.trace");
    expect(resultJson(judge(plan, saved), "a")).toEqual({ ...resultJson(result, "a"), upload: undefined });
    expect((await rig.run(plan)).verdict).toBe("unverified");

    rig.console.jumpPhase(7000);
    const sinceUs = rig.clock.nanos / 1000;
    expect((await confirmed(rig)).verdict).toBe("match");
    expect(rig.gameRead(statesOf(plan), PADS.hori, sinceUs)).toBe(true);

    rig.console.setVsync(true);
    rig.simulation.runFor(200);
    expect((await rig.run(plan)).doubts).toMatchObject([{ kind: "no-calibration" }]);
  });

  it.each([
    ["the video jumps", (rig) => rig.console.jumpPhase(-6000), /moved/],
    ["the console reconnects", (rig) => rig.console.busReset(), /reconnected/],
  ])("is unverified if %s before the last probes", async (_, fault, message) => {
    const rig = await bareRig();
    let stages = 0;
    const answerer = (work) => {
      if (++stages === 2) fault(rig);
      return rig.answerer()(work);
    };
    const { verdict, doubts } = await confirmed(rig, { answerer });
    expect(verdict).toBe("unverified");
    expect(doubts).toMatchObject([{ kind: "unconfirmed", message: expect.stringMatching(message) }]);
  });

  it.each(["before", "after"])(
    "takes more probes, and is still a match, with a wrong answer %s it",
    async (wrongIn) => {
      const rig = await bareRig();
      const erring = (ask) => async (question) =>
        (await ask(question)) !== (question.stage === wrongIn && question.number === 1);
      const answerer = (work) => rig.answerer()(({ ask }) => work({ ask: erring(ask) }));
      expect((await confirmed(rig, { answerer })).verdict).toBe("match");
    },
  );

  it("renews a calibration that was made with VSYNC, and gives no match if that fails", async () => {
    const rig = await picoRig();
    const answerer = (work) => work({ ask: async () => false });
    expect((await confirmed(rig, { answerer })).doubts).toMatchObject([{ kind: "unconfirmed" }]);
    rig.console.busReset();
    rig.simulation.runFor(1000);
    expect(await confirmed(rig)).toMatchObject({ verdict: "match", trace: { confirmation: { probes: 5 } } });
  });

  it("may be a series, whose attempts get their verdicts together", async () => {
    const rig = await bareRig();
    const events = [];
    const options = { repeat: 2, onAttempt: ({ result }) => void events.push(result.verdict) };
    const confirming = { answerer: rig.answerer(), onHeld: () => events.push("held") };
    expect((await runConfirmedSeries(plan, rig.board, options, confirming)).verdict).toBe("match");
    expect(events).toEqual(["held", "held", "match", "match"]);
  });

  it("is never a false match, through seeded drift, jumps and misleading rumble", async () => {
    const trials = [];
    for (const seed of [10, 528]) trials.push(await phaseTrial(seed));
    expect(trials.flatMap(({ broken }) => broken)).toEqual([]);
    expect(trials.map(({ outcome }) => outcome)).toContain("match");
    expect(trials.map(({ misread }) => misread)).toContain(true);
  });
});

it.each([0, -5, 1000])("doctor measures a USB clock that is %i ppm from the video's", async (usbClockPpm) => {
  const rig = await picoRig({ console: { usbClockPpm } });
  const { ratio, found } = (await diagnose(rig.board)).find(({ name }) => name === "USB clock");
  expect(ratio.uncertaintyPpm).toBeLessThan(1.5);
  expect(Math.abs(ratio.ppm - usbClockPpm)).toBeLessThan(ratio.uncertaintyPpm);
  expect(found).toMatch(usbClockPpm ? /slip a frame/ : /no drift/);
});
