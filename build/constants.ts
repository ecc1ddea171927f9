// V8 folds a constant or helper into the code that uses it only if it is a `const` of that code's own module. esbuild
// makes each top-level `const` a `var`, and an imported or exported name is a cell that V8 loads at each use. Undoing
// both makes the simulators a fifth faster.

import { readFile, writeFile } from "node:fs/promises";
import { parse } from "acorn";
import { type Message, transform } from "esbuild";

/** An enum reads its own variable while it is being made. */
const DECLARATION = /^var (\w+) = (?!\/\* @__PURE__ \*\/ \(\()/gm;
/** As esbuild links the chunks of a split bundle. No chunk imports itself, even through others. */
export const CHUNK_IMPORT = /^import \{([^}]*)\} from ("\.\.?\/.*");$/gm;
export const CHUNK_EXPORT = /^export \{([^}]*)\};$/gm;

/** Each `a as b` of an import or export, or `a` alone, as a pair. */
export const namesIn = (list: string): [string, string][] =>
  [...list.matchAll(/([\w$]+)(?: as ([\w$]+))?/g)].map(([, name, alias = name]) => [name, alias]);

async function assignedConstants(code: string): Promise<Set<string | undefined>> {
  const { warnings } = await transform(code, { format: "esm", logLimit: 0 });
  const assignments = warnings.filter(({ id }) => id === "assign-to-constant");
  return new Set(assignments.map(({ text }: Message) => /"(\w+)"/.exec(text)?.[1]));
}

/** A declared function is a variable too. As a constant it is not hoisted, so it moves to the top. */
function withConstantFunctions(code: string): string {
  const functions: string[] = [];
  const rest: string[] = [];
  for (const node of parse(code, { ecmaVersion: "latest", sourceType: "module" }).body) {
    const text = code.slice(node.start, node.end);
    if (node.type === "FunctionDeclaration")
      functions.push(`const ${node.id.name} = ${text.replace(/[\w$]+\(/, "(")};`);
    else rest.push(text);
  }
  return [...functions, ...rest, ""].join("\n");
}

/** For a chunk whose exports are then copied, so that none of them may change. */
export async function withConstants(code: string): Promise<string> {
  const assigned = await assignedConstants(code.replace(DECLARATION, "const $1 = "));
  for (const [, list] of code.matchAll(CHUNK_EXPORT))
    for (const [name] of namesIn(list))
      if (assigned.has(name)) throw new Error(`${name} is exported, so it must be a constant`);
  return withConstantFunctions(
    code.replace(DECLARATION, (head, name) => (assigned.has(name) ? head : `const ${name} = `)),
  );
}

function copiedImports(_: string, list: string, from: string): string {
  const names = namesIn(list);
  const copies = names.map(([, local]) => `const ${local} = ${local}$in;`);
  return [
    `import { ${names.map(([name, local]) => `${name} as ${local}$in`).join(", ")} } from ${from};`,
    ...copies,
  ].join("\n");
}

function copiedExports(_: string, list: string): string {
  const names = namesIn(list);
  const copies = names.map(([local, name]) => `const ${name}$out = ${local};`);
  return [...copies, `export { ${names.map(([, name]) => `${name}$out as ${name}`).join(", ")} };`].join("\n");
}

export async function restoreConstants(file: string): Promise<void> {
  const code = await withConstants(await readFile(file, "utf8"));
  await writeFile(file, code.replace(CHUNK_IMPORT, copiedImports).replace(CHUNK_EXPORT, copiedExports));
}
