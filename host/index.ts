// `framestick`: the client, and what needs Node. Every value that it exports is named in docs/.

export * from "./client/index.ts";
export { type CompareOptions, compareFiles } from "./node/compare.ts";
export * from "./node/connect.ts";
export { reportHtml } from "./node/report.ts";
export { readScene, readScript } from "./node/scripts.ts";
export { search } from "./node/search.ts";
export { readTrace, saveTrace } from "./node/traces.ts";
export type { VirtualSwitchOptions } from "./virtual/switch/options.ts";
