import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { writeScript } from "../../core/formats/write.ts";
import { seededRandom } from "../../core/random.ts";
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

/** As an older recorder writes it: a `;` after every key, and sticks with fractions. */
export const yuzuFile = (frames) =>
  inputFile(`yuzu-${frames}.txt`, async () =>
    readFileSync(await scriptFile(frames), "utf8")
      .replace(/(KEY_\w+) /g, "$1; ")
      .replace(/ (-?[12]\d{4});/g, " $1.25;"),
  );

/** Random samples for port 1, in one chunk. */
export const tasdFile = (frames) =>
  inputFile(`movie-${frames}.tasd`, () => {
    const random = seededRandom(1);
    const head = Buffer.from("TASD\0\x01\x02\0\x01\x01\x01\x03\xfe\x01\x04size\x01", "latin1");
    head.writeUInt32BE(1 + 4 * frames, head.indexOf("size"));
    return Buffer.concat([head, new Uint8Array(4 * frames).map((_, at) => (at % 4 === 1 ? 64 : 256) * random())]);
  });
