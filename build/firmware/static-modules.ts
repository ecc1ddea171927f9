import { build, type Plugin } from "esbuild";

/** Source text for a value, or undefined for what cannot go to a board, such as a function. */
function literal(value: unknown): string | undefined {
  if (value === undefined || value === null || typeof value === "number") return String(value);
  if (typeof value === "string" || typeof value === "boolean") return JSON.stringify(value);
  if (value instanceof Uint8Array)
    return `/* @__PURE__ */ E.toUint8Array(/* @__PURE__ */ atob("${Buffer.from(value).toString("base64")}"))`;
  if (ArrayBuffer.isView(value)) return `/* @__PURE__ */ new ${value.constructor.name}([${value}])`;
  if (!Array.isArray(value) && Object.getPrototypeOf(value) !== Object.prototype) return undefined;
  const members = Object.entries(value).map(([key, member]) => [JSON.stringify(key), literal(member)]);
  if (members.some(([, text]) => text === undefined)) return undefined;
  return Array.isArray(value) ? `[${members.map(([, text]) => text)}]` : `{${members.map((pair) => pair.join(":"))}}`;
}

async function evaluate(path: string): Promise<Record<string, unknown>> {
  const { outputFiles } = await build({
    entryPoints: [path],
    bundle: true,
    format: "esm",
    platform: "node",
    write: false,
    logLevel: "silent",
  });
  return import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString("base64")}`);
}

/** Runs each `*.static.ts` in Node, and gives the bundle only the data that it exports. */
export const staticModules: Plugin = {
  name: "static-modules",
  setup(bundler): void {
    bundler.onLoad({ filter: /\.static\.ts$/ }, async ({ path }) => {
      const exported = Object.entries(await evaluate(path)).map(([name, value]) => [name, literal(value)]);
      const lines = exported.filter(([, text]) => text).map(([name, text]) => `export const ${name} = ${text};`);
      return { contents: lines.join("\n"), loader: "js" };
    });
  },
};
