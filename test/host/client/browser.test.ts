// The client as a page gets it: bundled for a browser, and run where none of Node's globals exist.

import { createContext, runInContext } from "node:vm";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { zlibGzip } from "../../../host/node/traces.ts";
import { createRig } from "../../../host/virtual/rig.ts";

const WEB_GLOBALS = `TextEncoder TextDecoder Blob CompressionStream DecompressionStream atob btoa
  AbortController AbortSignal performance setTimeout clearTimeout structuredClone`.split(/\s+/);

/** `wire` is the far end of the cable. Replies come in odd pieces, as they do from an adapter. */
const PAGE = `(async () => {
  const transport = {
    async open({ baudRate, onData, onDisconnect }) {
      const split = (bytes) => {
        for (let at = 0; at < bytes.length; at += 61) onData(Uint8Array.from(bytes.subarray(at, at + 61)));
      };
      const port = await wire.open({ baudRate, onData: split, onDisconnect });
      return { write: (bytes) => port.write(bytes), setBaudRate: (rate) => port.setBaudRate(rate), close: () => port.close() };
    },
  };
  const { plan } = await client.parseScript("framestick 1\\npattern rotate 90 ccw\\n30 stick 90", "spin.plan");
  const board = await client.openBoard({ path: "cable", transport, clock, evidence: "virtual board" });
  const result = await client.runPlan(plan, board);
  await client.storePlan(plan, board, "spin");
  const stored = await board.storage.load("spin");
  await board.close();
  const file = await client.formatTrace(result.trace);
  return {
    nodeGlobals: ["Buffer", "process", "require", "setImmediate"].filter((name) => name in globalThis),
    text: client.resultText(result, "spin.plan"),
    json: client.resultJson(result, "spin.plan"),
    storedFrames: stored.plan.frames - plan.frames.length,
    file,
    reread: client.judge(plan, await client.parseTrace(file, "spin.trace")).verdict,
    damaged: await client.parseTrace(file.subarray(0, -3), "cut.trace").catch((error) => error.message),
  };
})()`;

test("a page plays a plan to a verdict through its own transport", async () => {
  const { outputFiles } = await build({
    entryPoints: ["host/client/index.ts"],
    bundle: true,
    platform: "browser",
    globalName: "client",
    write: false,
  });
  const { transport: wire, clock } = createRig({}).connection;
  const page = createContext({
    wire,
    clock,
    ...Object.fromEntries(WEB_GLOBALS.map((name) => [name, globalThis[name]])),
  });
  // In a browser, the platform's functions give arrays of the page's own kind.
  Object.assign(page, { Uint8Array, ArrayBuffer });
  runInContext(outputFiles[0].text, page);
  const seen = await runInContext(PAGE, page);
  expect(seen.nodeGlobals).toHaveLength(0);
  expect(seen.text).toMatch(/^match: /m);
  expect(seen.json.verdict).toBe("match");
  expect(seen.storedFrames).toBe(0);
  expect(seen.reread).toBe("match");
  expect(seen.damaged).toMatch(/cut\.trace: the trace is damaged or cut short/);
  const body = await zlibGzip.decompress(seen.file.subarray("framestick-trace 2\n".length + 4), 1e6);
  expect(Buffer.from(body).toString()).toContain('"board":"pico"');
});
