import { parseScript, search } from "framestick";
import { DISTANCE_TOLERANCE, JUMP_PROBLEMS, requestOf, startLines } from "../core/games/odyssey/jump-problems.ts";
import { duration, goal, printTable } from "./table.ts";

/** Two lanes of this many steps take under a second on two cores. */
const STEPS = 100;
const LONG = 5;

const FROM_STANDING = [
  ["2,000 units ahead", [], "y >= 2000"],
  ["A gap of 1,200", ["floor none", "platform y -500 to 600", "platform y 1800 to 2400"], "platform = 2"],
  ["A gap of 3,300", ["floor none", "platform y -500 to 2500", "platform y 5800 to 6400"], "platform = 2"],
  ["A ledge 700 up", ["platform x 200 to 600 y 300 to 800 height 700"], "platform = 1"],
];

/** The time is that of both threads together. */
async function timedSearch(lines, request, steps) {
  const { plan } = await parseScript(["framestick 1", ...lines].join("\n"), "jump.plan");
  const start = process.cpuUsage();
  const result = await search(plan, { ...request, steps, threads: 2 });
  const { user, system } = process.cpuUsage(start);
  return { ...result, ms: (user + system) / 1000 };
}

async function jumpRow(problem) {
  const jump = (steps, request = {}) => timedSearch(startLines(problem), { ...requestOf(problem), ...request }, steps);
  const matches = ({ reached, value }) => reached && value >= problem.distance - DISTANCE_TOLERANCE;
  let first = await jump(5);
  for (let steps = 10; steps < STEPS && !matches(first); steps += 10) first = await jump(steps);
  const ours = await jump(STEPS);
  const padded = await jump(STEPS, { exact: false });
  return {
    Problem: problem.name,
    "Vector Calculator": `${problem.distance.toFixed(2)} in ${duration(1000 * problem.solveSeconds)}`,
    "Matched in": matches(first) ? duration(first.ms) : "",
    Ours: `${ours.value.toFixed(2)} in ${duration(ours.ms)}`,
    "8-bit pad, no shakes": padded.reached ? padded.worstValue.toFixed(2) : "missed",
    Goal: goal("as far as the best known", ours.value >= (problem.bestKnown ?? problem.distance) - DISTANCE_TOLERANCE),
  };
}

export async function jumps() {
  const rows = [];
  for (const problem of JUMP_PROBLEMS) rows.push(await jumpRow(problem));
  printTable("Odyssey's longest jumps: distance, and CPU time.", rows);

  const routes = [];
  for (const [Goal, lines, condition] of FROM_STANDING) {
    const frames = async (steps) => {
      const result = await timedSearch(lines, { goal: [condition], exact: true }, steps);
      return `${result.reached ? result.frames : "missed"} in ${duration(result.ms)}`;
    };
    routes.push({ Goal, Frames: await frames(STEPS), [`With ${LONG}x the steps`]: await frames(LONG * STEPS) });
  }
  printTable("From standing, with no moves given.", routes);
}
