import { sm64Plan } from "../../core/games/sm64/plan.ts";
import { randomMovie } from "../firmware/n64/bench.ts";
import { inputFile, planFile, SIZES, scratchPath, scriptFile, tasdFile, yuzuFile } from "./files.ts";
import { timeCommand, timeLibraryCall, timeSplitting, timeStartUp } from "./measure.ts";
import { HOUR, wanderingPlan } from "./plans.ts";
import { cost, figure, goal, printTable } from "./table.ts";

export const AS_BUTTONS = ["--shake-keys", "buttons"];

/** A row with a cell for each size. `limited` rows have the goal for an hour. */
export async function sizedRow(what, measure, limited = false) {
  const costs = {};
  for (const [size, frames] of Object.entries(SIZES)) costs[size] = await measure(frames);
  const { "An hour": hour, "Ten hours": ten } = costs;
  const holds =
    hour.ms <= 1000 && hour.megabytes <= 200 && ten.ms <= 10 * hour.ms && ten.megabytes <= 10 * hour.megabytes;
  const cells = Object.entries(costs).map(([size, each]) => [size, cost(each)]);
  return { What: what, ...Object.fromEntries(cells), ...(limited && { Goal: goal("1 s, 200 MB, linear", holds) }) };
}

export const splittingRow = () =>
  sizedRow("Baseline: read and split the nx-TAS file", async (frames) => timeSplitting(await scriptFile(frames)));

const command =
  (name, format, ...options) =>
  async (frames) =>
    timeCommand([name, await scriptFile(frames, format), ...(format === "nx-tas" ? AS_BUTTONS : []), ...options]);

export function startUp() {
  const baseline = timeStartUp();
  const rows = [
    "--help",
    "simulate examples/spin-rotate.plan",
    "simulate examples/sm64/long-jump.plan",
    "explain examples/near-miss.plan",
    "convert examples/spin-rotate.plan --to nx-tas",
    "run examples/spin-rotate.plan",
    "upload examples/spin-rotate.plan",
    `studio examples/spin-rotate.plan -o ${scratchPath("studio.html")}`,
    "press a",
    "doctor",
  ].map((line) => {
    const result = timeCommand(line.split(" "), { statuses: line.includes("near-miss") ? [0, 1] : [0] });
    const ratio = result.ms / baseline.ms;
    const Goal = line.startsWith("simulate") ? goal("2x", ratio <= 2) : "";
    return {
      Command: `\`${line.replace(scratchPath(""), "")}\``,
      Cost: cost(result),
      "Against the baseline": `${figure(ratio)}x`,
      Goal,
    };
  });
  printTable("Commands on the examples.", [{ Command: "Baseline: `node -e 0`", Cost: cost(baseline) }, ...rows]);
}

export async function simulate() {
  printTable("`simulate` and `explain`, from start to exit.", [
    await splittingRow(),
    await sizedRow("`simulate`", command("simulate", "nx-tas"), true),
    await sizedRow("`simulate`, LunaKit", command("simulate", "lunakit"), true),
    await sizedRow("`explain`", command("explain", "nx-tas"), true),
    await sizedRow("`simulate --report`", command("simulate", "nx-tas", "--report", scratchPath("report.html"))),
    await sizedRow("`simulate --csv`", command("simulate", "nx-tas", "--csv", scratchPath("frames.csv"))),
  ]);
}

export async function convert() {
  const rows = [await splittingRow()];
  for (const [from, to] of [
    ["nx-tas", "plan"],
    ["plan", "tsv-tas"],
    ["tsv-tas", "swicc"],
    ["swicc", "nx-tas"],
    ["glams2", "stas"],
    ["stas", "lunakit"],
    ["lunakit", "glams2"],
  ])
    rows.push(await sizedRow(`${from} to ${to}`, command("convert", from, "--to", to), true));
  for (const [name, to, file] of [
    ["yuzu", "plan", yuzuFile],
    ["tasd", "m64", tasdFile],
  ]) {
    const measure = async (frames) => timeCommand(["convert", await file(frames), "--to", to]);
    rows.push(await sizedRow(`${name} to ${to}`, measure, true));
  }
  for (const [from, to] of [
    ["m64", "plan"],
    ["plan", "m64"],
  ]) {
    const movie = (frames) => planFile(`movie-${frames}`, from, () => sm64Plan(randomMovie(frames).frames));
    const measure = async (frames) => timeCommand(["convert", await movie(frames), "--to", to]);
    rows.push(await sizedRow(`${from} to ${to}, random N64 samples`, measure, true));
  }
  printTable("`convert`, from start to exit.", rows);
}

export async function library() {
  const rows = [await splittingRow()];
  for (const name of ["readScript", "simulateOdyssey", "explainSpins", "writeScript", "reportHtml", "reportCsv"])
    rows.push(await sizedRow(`\`${name}\``, async (frames) => timeLibraryCall(name, await scriptFile(frames))));
  for (const format of ["plan", "nx-tas", "tsv-tas", "swicc"]) {
    const measure = async (frames) => timeLibraryCall("editScript", await scriptFile(frames, format));
    rows.push(await sizedRow(`\`editScript\`, ${format}`, measure));
    const replace = async (frames) => {
      const file = await planFile(`wandering-${frames}`, format, () => wanderingPlan(frames, -1.6, 1.6));
      return timeLibraryCall("replaceAll", file);
    };
    rows.push(await sizedRow(`\`editScript\`, ${format}, every frame`, replace));
  }
  printTable("The library: the first call in a new process, and that process's peak memory.", rows);
}

/** Inputs that are as hard as we could make them. */
export async function worstCases() {
  const wandering = await planFile("wandering", "nx-tas", () => wanderingPlan(HOUR, -1.6, 1.6));
  const circling = await planFile("circling", "nx-tas", () => wanderingPlan(HOUR, 0, 0.33));
  const arithmetic = await inputFile("arithmetic.tsv", () => {
    const rows = Array.from(
      { length: HOUR },
      (_, row) => `1\tls($angle + ${row % 3600} / 10)\trs(0.5; ${row} * 2 - $angle)`,
    );
    return ["$angle = 45", ...rows].join("\n");
  });
  const tooLong = await inputFile("too-long.tsv", () => "5000000\tls(! + 1)\tm-uu\n5000000\tb\n");
  const cases = [
    ["`simulate`, a stick that wanders widely", ["simulate", wandering]],
    ["`explain`, a stick that wanders widely", ["explain", wandering]],
    ["`explain`, a stick that always nearly spins", ["explain", circling]],
    ["`convert`, a new stick on every frame, to plan", ["convert", wandering, "--to", "plan"]],
    ["`convert`, TSV-TAS with arithmetic on every frame", ["convert", arithmetic, "--to", "nx-tas"]],
    ["Refusing a script that passes the frame limit after a huge row", ["simulate", tooLong], [2]],
  ];
  const rows = cases.map(([What, args, statuses]) => {
    const result = timeCommand(args, { statuses, budgetMs: 3500 });
    const Goal = goal("1 s, 200 MB", result.ms <= 1000 && result.megabytes <= 200);
    return { What, Cost: cost(result), "Baseline: read and split": cost(timeSplitting(args[1])), Goal };
  });
  printTable("Worst cases, an hour each.", rows);
}
