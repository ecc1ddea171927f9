import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { writeScript } from "../../core/formats/write.ts";
import { HOUR, scriptPlan } from "./plans.ts";

export const SIZES = { Small: 600, "An hour": HOUR, "Ten hours": 10 * HOUR };

const EXTENSIONS = {
  plan: "plan",
  "nx-tas": "txt",
  "tsv-tas": "tsv",
  swicc: "swicc.txt",
  m64: "m64",
  glams2: "glams2.txt",
  stas: "stas",
  lunakit: "bin",
};

const folder = mkdtempSync(join(tmpdir(), "framestick-bench-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));

export const scratchPath = (name) => join(folder, name);

/** Makes each file once. */
export async function inputFile(name, contents) {
  const path = scratchPath(name);
  if (!existsSync(path)) writeFileSync(path, await contents());
  return path;
}

export const planFile = (name, format, plan) =>
  inputFile(`${name}.${EXTENSIONS[format]}`, async () => (await writeScript(await plan(), format)).data);

export const scriptFile = (frames, format = "nx-tas") => planFile(`script-${frames}`, format, () => scriptPlan(frames));
