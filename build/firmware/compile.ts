import { originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import type { AnyNode, Program } from "acorn";
import { build } from "esbuild";
import { type CompressOptions, type MinifyOptions, minify } from "terser";
import { ESPRUINO_GLOBALS } from "../../core/boards/espruino-built-ins.ts";
import { FramestickError, InputError } from "../../core/errors.ts";
import { inlineConstants } from "./constants.ts";
import { checkDialect } from "./dialect.ts";
import { flattenBlockScopes, lowerTemplates } from "./lowering.ts";
import { repair } from "./repairs.ts";
import { staticModules } from "./static-modules.ts";
import { contains, parseProgram, type Refuse, visit } from "./syntax-tree.ts";

const COMPRESS: CompressOptions = {
  ecma: 5,
  passes: 3,
  hoist_funs: true,
  pure_getters: true,
  pure_funcs: ["atob", "E.toUint8Array"],
  // Espruino reads a function's whole text at each call, so a function moved into its caller slows every call.
  reduce_funcs: false,
  inline: false,
  // These would bring in evaluation orders and `switch` layouts that Espruino gets wrong.
  collapse_vars: false,
  switches: false,
  typeofs: false,
  negate_iife: false,
};

/** Passed in as parameters, where they are found first; as globals they are found after every other name. */
const HOT_GLOBALS = ["peek32", "poke32", "peek8", "poke8", "peek16", "poke16", "E"];

/** terser reads a standard syntax tree too, though its types do not say so. */
async function print(program: Program, options: MinifyOptions): Promise<{ code: string; map: string }> {
  const { code, map } = await minify(program as never, { ...options, parse: { spidermonkey: true } as never });
  return { code: code ?? "", map: map as string };
}

async function bundle(entry: string): Promise<{ code: string; map: string }> {
  const { outputFiles } = await build({
    entryPoints: [entry],
    outfile: "bundle.js",
    write: false,
    bundle: true,
    format: "esm",
    platform: "neutral",
    sourcemap: "external",
    logLevel: "silent",
    // Espruino's own `require` loads its built-in modules.
    define: { require: "espruinoRequire" },
    supported: { "optional-catch-binding": false },
    tsconfigRaw: { compilerOptions: { useDefineForClassFields: false } },
    plugins: [staticModules],
  });
  const [map, code] = outputFiles.map(({ text }) => text);
  return { code, map };
}

/** Collects refusals, each located in the TypeScript through `maps`, the latest step's first. */
function refusals(faults: Set<string>, ...maps: string[]): Refuse {
  return (node: AnyNode, reason: string): void => {
    let { line, column } = node.loc?.start ?? { line: 1, column: 0 };
    let file = "";
    for (const map of maps) {
      const original = originalPositionFor(new TraceMap(map), { line, column });
      [file, line, column] = [original.source ?? file, original.line ?? line, original.column ?? column];
    }
    faults.add(new InputError({ file, line }, reason).message);
  };
}

function wrapInFunction(program: Program): Program {
  const used = (name: string): boolean => contains(program, (node) => node.type === "Identifier" && node.name === name);
  const hot = HOT_GLOBALS.filter(used);
  const wrapper = parseProgram(`(function(${hot}){})(${hot})`);
  visit(wrapper, (node) => {
    if (node.type === "BlockStatement") Object.assign(node, { body: program.body, end: program.end });
  });
  return wrapper;
}

/** Compiles TypeScript to one minified IIFE for Espruino. `extraGlobals` are the board's own, as `name` or `E.name`. */
export async function compileForEspruino(entry: string, extraGlobals: readonly string[] = []): Promise<string> {
  const faults = new Set<string>();
  const bundled = await bundle(entry);
  const source = parseProgram(bundled.code);
  lowerTemplates(source);
  inlineConstants(source);
  flattenBlockScopes(source, refusals(faults, bundled.map));

  // The dialect is checked after unused code has gone, so that a module of core may also hold code for the host.
  const compress = { ...COMPRESS, toplevel: true, global_defs: { "@espruinoRequire": "require" } };
  const reduced = await print(source, { compress, mangle: false, sourceMap: true });
  const checked = parseProgram(reduced.code);
  checkDialect(checked, [...ESPRUINO_GLOBALS, ...extraGlobals], refusals(faults, reduced.map, bundled.map));
  if (faults.size > 0) throw new FramestickError([...faults].join("\n"));

  const program = wrapInFunction(checked);
  repair(program);
  const format = { ascii_only: true, keep_numbers: true, wrap_iife: true, ecma: 5 } as const;
  return (await print(program, { compress: false, mangle: { reserved: ["of"] }, format })).code;
}
