import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { compileForEspruino } from "../../build/firmware/compile.ts";
import { checkSize, variablesNeeded } from "../../build/firmware/index.ts";
import { Esp32Memory } from "../../core/boards/paced-boards.ts";
import { readBundle } from "../../host/node/flash/bundles.ts";
import { scratchFolder } from "../support/cli.ts";
import { HAZARDS, inNode, withResult } from "./hazards.ts";
import { plainBoard } from "./plain-board.ts";

function compile(main, others = {}) {
  const folder = scratchFolder();
  for (const [name, text] of Object.entries({ "main.ts": main, ...others })) writeFileSync(join(folder, name), text);
  return compileForEspruino(join(folder, "main.ts"));
}

const resultOf = (code) => plainBoard().espruino.evaluate(`${code};global.took`);

describe("refuses, naming the line,", () => {
  test.each([
    ["const [a, b] = global.x; print(a, b)", "destructuring"],
    ["print(...global.x)", "spread"],
    ["global.f = (a = 1) => a", "a default parameter"],
    ["print(global.x?.y)", "`?.`"],
    ["print(global.x ** 2)", "`**`"],
    ["print({ [global.x]: 1 })", "a computed or private key"],
    ["switch (global.x) { default: print(1); case 2: print(2) }", "`case` after `default`"],
    ["global.f = async () => 1", "an async function"],
    ["global.X = class extends Error {}", "`extends`"],
    ["global.x.length = 0", "setting `length`"],
    ["print(/ab?/.test(global.x))", "a regular expression"],
    ["print(new Map())", "`Map`"],
    ["print(Math.round(global.x))", "`Math.round`"],
    ["print(E.toFlatString(global.x))", "`E.toFlatString`"],
    ["global.x.sort()", "`.sort`"],
    ["global.x.copyWithin(0, 1)", "`.copyWithin`"],
    ["for (let i = 0; i < 3; i++) setTimeout(() => print(i), 1)", "a closure over the loop's variable `i`"],
  ])("%s", async (line, reason) => {
    const module = `interface Erased {}\n\nexport function run(): void {\n  ${line};\n}\n`;
    const error = await compile('import { run } from "./part.ts";\nrun();', { "part.ts": module }).catch(String);
    expect(error).toContain("part.ts:4: ");
    expect(error).toContain(reason);
  });
});

test("code for the host may share a module with code for the board", async () => {
  const shared = "export const twice = (x) => 2 * x; export function forHost(x) { return new Map([...x]) }";
  const code = await compile('import { twice } from "./shared.ts"; print(twice(getTime()))', { "shared.ts": shared });
  expect(code).not.toContain("Map");
});

test("constants, members and pure calls become plain integers", async () => {
  const registers = `export const BASE = 0x50000000; export const Dma = { ctrl: BASE + 12, bits: { on: 1 << 3 } } as const;
    export const channel = (index: number): number => Dma.ctrl + 64 * index;`;
  const main = `import { Dma, channel } from "./registers.ts"; const WAIT = 1000;
    setInterval(() => { poke32(channel(2), Dma.bits.on | WAIT); poke32(Dma.ctrl, WAIT) }, WAIT)`;
  const code = await compile(main, { "registers.ts": registers });
  expect(code).toMatch(/\(1342177420,1000\),\w\(1342177292,1000\)/);
  expect(code).not.toContain("var");
});

test("a static module runs in Node, and leaves only its data", async () => {
  const table = `const squares = new Map([[1, 1], [2, 4]]); export const TOP = Math.max(...squares.values());
    export const BYTES = Uint8Array.of(0, 3, 255); export const LIST = [...squares.keys()];
    export const UNUSED = new Uint8Array(999);`;
  const main = 'import { TOP, BYTES, LIST } from "./t.static.ts"; global.took = [TOP, BYTES[2], LIST.join("")].join()';
  const code = await compile(main, { "t.static.ts": table });
  expect(resultOf(code)).toBe("4,255,12");
  expect(code.length).toBeLessThan(150);
});

test.each(Object.entries(HAZARDS))("%s keeps its meaning", async (_name, body) => {
  expect(resultOf(await compile(withResult(body)))).toBe(inNode(body));
});

test("an operand that a call changes is read first, and no other is", async () => {
  const code = await compile(withResult(HAZARDS["an operand that a call changes"]));
  expect(code).toMatch(/=\[\w\]\[0\]\+/);
  expect(await compile("let x = getTime(); setInterval(() => print(x += peek8(x)), 1)")).not.toContain("[0]");
});

test("a bundle must leave a tenth of its room free", () => {
  expect(() => checkSize("pico", 900, 1000)).not.toThrow();
  expect(() => checkSize("pico", 901, 1000)).toThrow("the pico bundle has 901 bytes, over its budget of 900");
});

test("the build refuses a bundle that would fit in Storage but not in the heap", () => {
  const check = (bytes) => checkSize("esp32", variablesNeeded(bytes, Esp32Memory), Esp32Memory.variables, "variables");
  expect(() => check(readBundle("esp32").length)).not.toThrow();
  expect(() => check(20_000)).toThrow(/variables, over its budget of 2250/);
});
