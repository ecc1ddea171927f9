import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Metafile } from "esbuild";

/** Our licence, then that of each package with code in these bundles. */
export async function licencesOf(...bundles: Metafile[]): Promise<string> {
  const outputs = bundles.flatMap((bundle) => Object.values(bundle.outputs));
  const inputs = outputs.flatMap((output) => Object.keys(output.inputs));
  const packages = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  const licences = [".", ...[...packages].sort()].map(async (folder) => {
    const file = (await readdir(folder)).find((name) => /^licen[cs]e/i.test(name));
    if (!file) throw new Error(`${folder} is bundled, and has no licence file`);
    const { name } = JSON.parse(await readFile(join(folder, "package.json"), "utf8"));
    return `${name}\n\n${(await readFile(join(folder, file), "utf8")).trim()}`;
  });
  return (await Promise.all(licences)).join("\n\n\n");
}
