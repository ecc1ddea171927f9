import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { parseScript, predict, reportCsv } from "../../../host/index.ts";
import { example, planOf } from "../../support/plans.ts";
import { played, polled, sabotaged } from "../../support/runs.ts";

const csvOf = (subject) => [...reportCsv(subject)].join("");
const rowsOf = (subject) => parse(csvOf(subject), { columns: true });

test("a prediction has a row for each frame, whose floats read back exactly", async () => {
  const prediction = predict((await example("spin-rotate")).plan);
  const rows = rowsOf(prediction);
  expect(rows.map(({ frame }) => Number(frame))).toEqual([...Array(123).keys()]);
  expect(rows[30]).toMatchObject({ stick_x: "0", stick_y: "32767", area: "5", events: "Spin, ccw" });
  expect(rows[31]).toMatchObject({ state: "spin", move: "spin", speed: "0.5", height: "0", certainty: "known" });
  const speeds = Float32Array.from(rows, ({ speed }) => (speed === "" ? NaN : Number(speed)));
  expect(speeds).toEqual(prediction.predicted.simulation.mario.speed);
});

test("assumed speeds are marked, and unknown ones stay empty", async () => {
  const rows = rowsOf(predict(await planOf("start speed 14\nstick 90\nstick 90 camera 0\nplus")));
  expect(rows.map(({ certainty }) => certainty)).toEqual(["known", "assumed", "unknown"]);
  expect(rows.map(({ speed }) => speed)).toEqual(["14", "14", ""]);
});

test("the cap has a place only while it is out", async () => {
  const rows = rowsOf(predict(await planOf("1 y", "80 wait")));
  expect([5, 40, 80].map((frame) => rows[frame].cap_y)).toEqual(["", "678", ""]);
});

test("nothing is given for the frames after a Super Mario 64 simulation stops", async () => {
  const { scene } = await example("sm64/wall-kick");
  const { plan } = await parseScript("framestick 1\ngame sm64\n20 wait\n1 start\n379 wait", "test.plan");
  const prediction = predict(plan, { scene });
  const { frame } = prediction.predicted.simulation.stop;
  const rows = rowsOf(prediction);
  expect(rows[frame - 1].speed).not.toBe("");
  expect(rows[frame]).toMatchObject({ action: "", x: "", speed: "", events: "Simulation stopped" });
});

test("a run's rows agree with its verdict's timing", async () => {
  const result = await played((await example("spin-rotate")).plan);
  const rows = rowsOf(result);
  const column = (name) => rows.map((row) => Number(row[`observed_${name}`]));
  expect(Math.min(...column("margin_ms"))).toBeCloseTo(result.margin.worstUs / 1000, 2);
  const waits = column("collected_ms").map((ms, frame) => ms - column("edge_ms")[frame]);
  expect(waits.reduce((sum, ms) => sum + ms) / waits.length).toBeCloseTo(result.timing.meanLatencyMs, 1);
});

test("every fault of a run is on its row, beside what was observed there", async () => {
  const { plan } = await example("spin-rotate");
  const faults = { 25: { skip: true }, 60: { lateUs: 14_000 }, 100: { lateUs: 14_000 } };
  const rows = rowsOf(await sabotaged(plan, (frame) => faults[frame]));
  expect(rows[25]).toMatchObject({ observed_stick_x: rows[24].stick_x, observed_collected_ms: "" });
  expect(rows[25].stick_x).not.toBe(rows[24].stick_x);
  expect(rows[25].events).toContain("dropped");
  expect(rows[30].events).toContain("Spin lost");
  expect(rows[60].events).toContain("Mismatch: window");
  expect(rows[100].events).toContain("Outside the safe window");
  expect(Number(rows[100].observed_margin_ms)).toBeLessThan(0);
});

test("lag shows in the gaps between an N64's polls", async () => {
  const rows = rowsOf(polled(await example("sm64/wall-kick"), [5, 9]));
  expect(rows.filter(({ events }) => events.includes("Lag")).map(({ frame }) => frame)).toEqual(["5", "9"]);
  expect(rows.slice(4, 7).map((row) => row.observed_poll_gap_ms)).toEqual(["33.366", "50.049", "33.366"]);
});

test("comments stay text, under any separator", async () => {
  const formulas = ["=1+1", "+1", "-2+3", "@SUM(A1)", "＝1", "a;=1+1", "a\t=1", 'a;"=1"'];
  const plain = ['say "hi", twice', "スピン 90° - fast"];
  const plan = await planOf([...formulas, ...plain].map((text) => `# ${text}\n1 wait`).join("\n"));
  const comments = rowsOf(predict(plan)).map(({ comment }) => comment);
  expect(comments.map((text) => text.replace("'", ""))).toEqual([...formulas, ...plain]);
  expect(comments.slice(formulas.length)).toEqual(plain);
  for (const cell of comments.flatMap((text) => text.split(/[;\t]/))) expect(cell).not.toMatch(/^"*[=+\-@＝]/);
});
