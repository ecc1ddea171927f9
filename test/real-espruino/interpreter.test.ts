import { beforeAll, describe, expect, test } from "vitest";
import { compileForEspruino } from "../../build/firmware/compile.ts";
import { HAZARDS, inNode, withResult } from "../build/hazards.ts";
import { plainBoard } from "../build/plain-board.ts";
import { scratchFile } from "../support/cli.ts";
import { images, promptOf, realBoard } from "./boards.ts";
import { runFromFlash, timed, WORKLOADS } from "./workloads.ts";

describe.skipIf(!images)("on real Espruino", () => {
  let repl: unknown;
  let scripts = 0;
  const run = (script) => runFromFlash(repl, `script${scripts++}`, script);
  beforeAll(async () => {
    repl = await promptOf(realBoard());
  });

  test.each(Object.entries(HAZARDS))("%s keeps its meaning", async (_name, body) => {
    const entry = scratchFile("main.ts", withResult(body));
    expect(await run(await compileForEspruino(entry))).toBe(inNode(body));
  });

  test.each([
    'btoa(atob("QU!DQQ=="))',
    'btoa(atob("QUJDRA"))',
    'E.CRC32("\\xff123")',
    'E.toString(65,[66,"C"],new Uint16Array([324]))',
    "typeof peek8(268435456,1)",
    "E.getAddressOf(new Uint8Array(64),true)%4",
    "new Uint8Array(4).subarray(2,2).length",
    '"abc".substr(1,0)+"abc".slice(2,1)+"a,b,".split(",").length',
    '["b".padStart(3,"0")," a ".trim(),"ab".repeat(2),"abab".lastIndexOf("a"),"ab".indexOf("b",2)]',
    '[parseInt("ffffffff",16),(4294967295).toString(36),parseInt("1z141z3",36)]',
    'JSON.stringify({a:undefined,b:"x\\n\\"",c:[1,null]})',
    'JSON.parse(JSON.stringify({a:"\\xe9\\x01|",b:4294967295,c:-2147483648})).a.length',
    "JSON.parse('[4294967295,-2147483648,\"\\\\u00e9\"]').map(function(x){return x.length||x})",
    "[process.version,process.env.BOARD,process.memory().total,process.memory().blocksize]",
  ])("%s is as in the virtual interpreter", async (expression) => {
    const virtual = plainBoard().espruino.evaluate(`JSON.stringify(${expression})`);
    expect(await repl.evaluate(expression)).toEqual(JSON.parse(virtual));
  });

  test.each(Object.entries(WORKLOADS))("%s takes about as long as in the virtual interpreter", async (_name, body) => {
    const virtual = plainBoard().espruino.evaluate(`${timed(body)};global.took`);
    const ratio = virtual / (await run(timed(body)));
    expect(ratio).toBeGreaterThan(0.75);
    expect(ratio).toBeLessThan(2);
  });
});
