// esbuild turns a bundle's top-level `const` into `var`, which V8 must load and check at each use. Turning them back
// lets it fold constants and helpers into the code that uses them, and makes the simulators a fifth faster.

import { readFile, writeFile } from "node:fs/promises";
import { type Message, transform } from "esbuild";

/** An enum reads its own variable while it is being made. */
const DECLARATION = /^var (\w+) = (?!\/\* @__PURE__ \*\/ \(\()/gm;

async function assignedConstants(code: string): Promise<Set<string | undefined>> {
  const { warnings } = await transform(code, { format: "esm" });
  const assignments = warnings.filter(({ id }) => id === "assign-to-constant");
  return new Set(assignments.map(({ text }: Message) => /"(\w+)"/.exec(text)?.[1]));
}

export async function restoreConstants(file: string): Promise<void> {
  const code = await readFile(file, "utf8");
  const assigned = await assignedConstants(code.replace(DECLARATION, "const $1 = "));
  await writeFile(
    file,
    code.replace(DECLARATION, (head, name) => (assigned.has(name) ? head : `const ${name} = `)),
  );
}
