import { describe, expect, test } from "vitest";
import { horiPad } from "../../../../core/consoles/switch/pads/hori.ts";
import { findSpins } from "../../../../core/games/odyssey/library.ts";
import { SPIN_PROBES } from "../../../../core/games/odyssey/probes.ts";
import { FRAME_US, wrap } from "../../../../core/verify/time.ts";
import { calibrate, diagnose, runPlan } from "../../../../host/client/index.ts";
import { countingPlan, gameReadEveryFrame, ModelBoard } from "../../../core/verify/model-board.ts";

const SEEDS = 12;

function watcher(board, wrongOn) {
  let sinceUs = board.nowUs;
  return async ({ number }) => {
    const spun = findSpins(board.console.framesRead(sinceUs).leftStick).length > 0;
    sinceUs = board.nowUs;
    return spun !== (number === wrongOn);
  };
}

async function isClean(board, delayUs) {
  const [plan, sinceUs] = [countingPlan(13), board.nowUs];
  const { verdict } = await runPlan(plan, board, { delayUs, leadInFrames: 30 });
  const clean = gameReadEveryFrame(board.console, sinceUs, plan);
  expect(verdict === "match" && !clean).toBe(false);
  return clean;
}

/** The middle of the delays that the console's own record shows to be clean, as a mean round the circle. */
async function cleanMiddleUs(board) {
  let [x, y] = [0, 0];
  for (let delayUs = 0; delayUs < FRAME_US; delayUs += FRAME_US / 50)
    if (await isClean(board, Math.min(16400, Math.max(200, delayUs)))) {
      x += Math.cos((2 * Math.PI * delayUs) / FRAME_US);
      y += Math.sin((2 * Math.PI * delayUs) / FRAME_US);
    }
  return (Math.atan2(y, x) / (2 * Math.PI)) * FRAME_US;
}

test("the control always spins, and the probe only when every frame is read once", async () => {
  const board = new ModelBoard({ seed: 3 }, false);
  const outcomes = new Set();
  for (let delayUs = 200; delayUs < 16400; delayUs += 170) {
    const spins = async (frames) => {
      const ask = watcher(board);
      await board.play(horiPad, horiPad.encode(frames, horiPad.defaultProfile), { delayUs });
      return ask({ number: 0 });
    };
    const clean = await isClean(board, delayUs);
    outcomes.add(clean);
    expect(await spins(SPIN_PROBES.control())).toBe(true);
    expect(await spins(SPIN_PROBES.timing(delayUs / 10))).toEqual(clean);
  }
  expect(outcomes.size).toBe(2);
});

test.each([
  ["true answers", () => undefined],
  ["one wrong answer", (seed) => 1 + (seed % 12)],
])("with %s it lands within 1 ms of the middle in 20 probes", async (_, wrongOn) => {
  for (let seed = 1; seed <= SEEDS; seed++) {
    const board = new ModelBoard({ seed, readOffsetUs: (FRAME_US * seed) / SEEDS }, false);
    const { calibration, probes } = await calibrate(board, { ask: watcher(board, wrongOn(seed)) });
    const errorUs = Math.abs(
      wrap(calibration.delayUs - (await cleanMiddleUs(board)) + FRAME_US / 2, FRAME_US) - FRAME_US / 2,
    );
    expect(errorUs, `seed ${seed}`).toBeLessThan(1000);
    expect(probes).toBeLessThanOrEqual(20);
    expect((await runPlan(countingPlan(30), board)).verdict).toBe("match");
    board.reconnect();
    expect(await isClean(board, undefined)).toBe(true);
  }
});

describe("a calibration from another connection", () => {
  function moved(seed, byUs) {
    const board = new ModelBoard({ seed, readOffsetUs: 9000 + byUs }, false);
    const old = new ModelBoard({ seed, readOffsetUs: 9000 }).calibration;
    board.calibration = { ...old, connectionId: 99 };
    return board;
  }

  test("is confirmed in five probes on the same console, and refined by calibrating again", async () => {
    for (let seed = 1; seed <= 4; seed++) {
      const board = moved(seed, 0);
      expect(await calibrate(board, { ask: watcher(board) })).toMatchObject({ confirmed: true, probes: 5 });
      expect((await runPlan(countingPlan(30), board)).verdict).toBe("match");
      if (seed > 1) continue;
      const { confirmed, calibration } = await calibrate(board, { ask: watcher(board) });
      expect(confirmed).toBe(false);
      expect(calibration.uncertaintyUs).toBeLessThan(500);
    }
  });

  test("gives a clean match on any other console, with any one answer wrong", async () => {
    const outcomes = new Set();
    for (let seed = 1; seed <= 18; seed++) {
      const board = moved(seed, (FRAME_US * seed) / 18 - 9000);
      const { confirmed, probes } = await calibrate(board, { ask: watcher(board, seed % 9) });
      outcomes.add(confirmed);
      expect(probes).toBeLessThanOrEqual(20);
      expect((await runPlan(countingPlan(30), board)).verdict, `seed ${seed}`).toBe("match");
      expect(await isClean(board, undefined), `seed ${seed}`).toBe(true);
    }
    expect(outcomes.size).toBe(2);
  });

  test("is not confirmed by a yes to everything", async () => {
    const board = moved(1, 0);
    await expect(calibrate(board, { ask: async () => true })).rejects.toThrow(/answers/);
    expect(board.calibration.connectionId).toBe(99);
  });
});

describe("it stores nothing", () => {
  test.each([
    [{ pollMs: 16 }, watcher, /no usable safe window/],
    [{ vsync: false }, watcher, /needs VSYNC/],
    [{}, () => async () => false, /a probe that works at any delay/],
    [{}, () => async () => true, /answers/],
    [
      {},
      () =>
        async ({ number }) =>
          number === 1,
      /answers/,
    ],
  ])("for %o, case %#", async (options, answerer, reason) => {
    const board = new ModelBoard(options, false);
    await expect(calibrate(board, { ask: answerer(board) })).rejects.toThrow(reason);
    expect(board.calibration).toBeUndefined();
  });
});

describe("doctor", () => {
  const troubles = async (board) => (await diagnose(board)).filter(({ status }) => status !== "ok");

  test("measures a healthy set-up", async () => {
    const checks = await diagnose(new ModelBoard());
    expect(checks.every(({ status }) => status === "ok")).toBe(true);
    expect(checks.map(({ found }) => found).join("\n")).toMatch(
      /every 8\.00 ms\n60\.001 Hz, 0 missed.*\n8\.67 ms wide/,
    );
  });

  test.each([
    [{ vsync: false }, "VSYNC", /pin 14/],
    [{ vsyncHz: 50 }, "VSYNC", /60 Hz/],
    [{ pollMs: 16 }, "Polls", /Switch 2/],
    [{ wiredCommunication: false }, "Console", /Pro Controller Wired Communication/],
  ])("names the cure for %o", async (options, name, advice) => {
    expect(await troubles(new ModelBoard(options))).toMatchObject([{ name, advice: expect.stringMatching(advice) }]);
  });

  test("counts missed edges, and asks for a calibration", async () => {
    const board = new ModelBoard({}, false);
    board.clock.after(1e9, () => board.console.dropVsyncEdges(3));
    expect(await troubles(board)).toMatchObject([
      { status: "fault", found: expect.stringContaining("3 missed and 0 extra") },
      { status: "warning", advice: expect.stringContaining("Calibrate") },
    ]);
  });
});
