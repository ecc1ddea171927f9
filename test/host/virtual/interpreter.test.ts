import { crc32 } from "node:zlib";
import { describe, expect, test } from "vitest";
import { BANK_ADDRESS, DATA_ADDRESS } from "../../../core/boards/flash-layout.ts";
import { RuleViolation } from "../../../host/virtual/espruino/machine.ts";
import { plainBoard, REGISTER } from "../../build/plain-board.ts";

const evaluate = (code) => plainBoard().espruino.evaluate(code);
const gaps = (writes) => writes.slice(1).map(({ ms }, index) => ms - writes[index].ms);

describe("globals", () => {
  test.each(["Map", "Promise", "eval", "Math.fround", "Array.from", "[].sort", "''.replace", "E.toFlatString"])(
    "%s is missing",
    (name) => expect(evaluate(`typeof ${name}`)).toBe("undefined"),
  );

  test.each([
    "[]['so' + 'rt']",
    "E.toUint8Array(1).map",
    "[].constructor.from",
    "print.constructor",
    "new ArrayBuffer(1).maxByteLength",
    "this.Map",
    "(function () { return this })().Map",
    "global.Map",
  ])("%s leads to nothing of the host's", (name) => expect(evaluate(`typeof ${name}`)).toBe("undefined"));

  test("an unknown name is an error, and a script's own names reach later scripts but not the host", () => {
    const { espruino } = plainBoard();
    expect(() => espruino.evaluate("Map")).toThrow("Map is not defined");
    espruino.evaluate("var a; let b = 1; function raise() { b++ } leaked = 3");
    expect(espruino.evaluate("raise(); [typeof a, b, leaked, global.leaked].join()")).toBe("undefined,2,3,3");
    expect(globalThis.leaked).toBeUndefined();
    expect(() => plainBoard().espruino.evaluate("leaked")).toThrow("not defined");
  });

  test.each([
    ["var o = { n: 2, map() { return this.n } }; (o /* . */ )['m' + 'ap']() + o.map()", 4],
    ["var t = [Uint8Array]; new t[0](3).length", 3],
    ["E.CRC32('\\xff123')", crc32(Buffer.from("\xff123", "latin1"))],
    ["btoa(new Uint8Array([255, 0, 1, 2]))", "/wABAg=="],
    ["atob('QU!D')", "A@\x03"],
    ["E.toString(65, [66, 'C'], new Uint16Array([0x144]))", "ABCD"],
    ["E.toUint8Array('AB', 7).join()", "65,66,7"],
    ["E.toUint8Array('AB') instanceof Uint8Array", true],
    ["typeof peek8(0x10000000, 1)", "number"],
    ["peek32(0x10000000, 2).join()", "4294967295,4294967295"],
    ["E.getAddressOf(new Uint8Array(8), true)", 0],
    [
      "var n = 0; for (var i = 0; i < 4; i++) if (i == 1) continue; else switch (i) { case 2: n += 5; default: n++ } n",
      8,
    ],
    ["var f = (a) => ({ a }); var k = 0; do k++; while (k < 3); f(k > 2 ? k && 7 : 0).a", 7],
  ])("%s", (code, value) => expect(evaluate(code)).toBe(value));

  test.each([
    "new Uint8Array(4).slice(1)",
    "new Uint8Array(new ArrayBuffer(8), 2, 0)",
    "new Uint8Array(2).set([1, 2, 3])",
    "new DataView(new ArrayBuffer(2)).getUint32(0)",
    "peek32(0x20000002)",
    "poke8(0x20010000, 1)",
    "var a = new Uint8Array(100000), b = new Uint8Array(100000)",
    "for (;;) {}",
  ])("%s breaks a rule, even inside a try", (code) => {
    expect(() => evaluate(`try { ${code} } catch (error) {}`)).toThrow(RuleViolation);
  });

  test("a flat array is claimed on the bus, and guarded at its end", () => {
    const { espruino, chip } = plainBoard();
    const address = espruino.evaluate("var a = new Uint8Array(100000), at = E.getAddressOf(a, true); at");
    expect(chip.claims).toEqual([{ address, length: 100000 }]);
    expect(espruino.evaluate("poke8(at + 99997, 'abc'); E.memoryArea(at + 99998, 2)")).toBe("bc");
    expect(() => espruino.evaluate("poke8(at + 99998, 'abc')")).toThrow(RuleViolation);
  });
});

describe("time", () => {
  test("work is paid for before the side effect that follows it", () => {
    const { espruino, chip } = plainBoard();
    espruino.evaluate(`poke32(${REGISTER}, 1); for (var i = 0; i < 100; i++); poke32(${REGISTER}, 2)`);
    expect(gaps(chip.writes)[0]).toBeGreaterThan(10);
    expect(gaps(chip.writes)[0]).toBeLessThan(30);
  });

  test("an interval is cut to whole microseconds and keeps its phase", () => {
    const { espruino, chip, simulation } = plainBoard();
    espruino.evaluate(`setInterval(function () { poke32(${REGISTER}, 0) }, 1000 / 60)`);
    simulation.runFor(10_100);
    expect(chip.writes[600].ms - chip.writes[0].ms).toBeCloseTo(600 * 16.666, 3);
  });

  test("forced collections delay callbacks, which then catch up", () => {
    const { espruino, chip, simulation } = plainBoard({ collectEveryMs: 100 });
    espruino.evaluate(`setInterval(function () { poke32(${REGISTER}, 0) }, 4)`);
    simulation.runFor(4000);
    expect(Math.max(...gaps(chip.writes))).toBeGreaterThan(13);
    expect(chip.writes.length).toBeGreaterThan(995);
  });

  test("closures bring collections on, and plain code does not", () => {
    const collections = (body) => {
      const { espruino, simulation } = plainBoard();
      espruino.evaluate(`setInterval(function () { ${body} }, 4)`);
      simulation.runFor(10_000);
      return espruino.collections;
    };
    expect(collections("var f = function () {}")).toBeGreaterThan(0);
    expect(collections("getTime()")).toBe(0);
  });

  test("an uncaught exception is recorded, and the interval goes on", () => {
    const { espruino, simulation } = plainBoard();
    espruino.evaluate("setInterval(function () { clearTimeout(undefined) }, 10)");
    simulation.runFor(25);
    expect(espruino.uncaught.map(String)).toEqual(Array(2).fill("Error: clearTimeout(undefined) not allowed"));
  });
});

describe("flash", () => {
  const FLASH = 'require("Flash")';

  test("is written with interrupts masked, only in Storage, and only from 1 to 0", () => {
    const { espruino, chip } = plainBoard();
    espruino.evaluate(`${FLASH}.erasePage(${DATA_ADDRESS}); ${FLASH}.write("ab", ${DATA_ADDRESS + 255})`);
    expect(chip.maskedNanos).toBe(45.8e6);
    expect(() => espruino.evaluate(`${FLASH}.write("c", ${DATA_ADDRESS + 255})`)).toThrow("verification failed");
    expect(() => espruino.evaluate(`${FLASH}.erasePage(${BANK_ADDRESS - 1})`)).toThrow("outside saved flash");
  });

  test("a power cut tears a write, cannot be caught, and is followed by a boot from the same flash", () => {
    const { espruino, chip, simulation, flash } = plainBoard();
    const write = `try { ${FLASH}.write(new Uint8Array(512), ${DATA_ADDRESS}) } catch (e) { poke32(${REGISTER}, 9) }`;
    espruino.evaluate(`require("Storage").write(".boot0", "poke32(${REGISTER}, 1)"); setTimeout('${write}', 1)`);
    chip.cutAtMaskedWait = chip.maskedWaits + 2;
    simulation.runFor(100);
    const [whole, torn] = [0, 256].map(
      (at) => new Set(flash.subarray((DATA_ADDRESS & 0xffffff) + at).subarray(0, 256)),
    );
    expect([...whole]).toEqual([0]);
    expect(torn.size).toBeGreaterThan(2);
    expect(chip.writes).toEqual([]);
    espruino.boot();
    simulation.runFor(500);
    expect(chip.writes.map(({ value }) => value)).toEqual([1]);
  });

  test("Storage gives real addresses, and refuses to compact", () => {
    const { espruino } = plainBoard();
    espruino.evaluate('var s = require("Storage"); s.write("a", "hello", 0, 200000)');
    expect(espruino.evaluate('E.getAddressOf(s.read("a", 1, 2), true)')).toBe(BANK_ADDRESS + 33);
    expect(() => espruino.evaluate('s.write("a", "again", 0, 200000)')).toThrow(RuleViolation);
  });
});

describe("console", () => {
  function terminal() {
    const board = plainBoard();
    let output = "";
    board.simulation.runFor(500);
    board.usb.onOpenChange(true);
    board.usb.toHost.onData = (bytes) => {
      output += Buffer.from(bytes).toString("latin1");
    };
    const type = (text) => {
      output = "";
      board.usb.toBoard.send(Buffer.from(text, "latin1"));
      board.simulation.runFor(100);
      return output;
    };
    return { ...board, type };
  }

  test("echoes, unless the line starts with 0x10", () => {
    const { type } = terminal();
    expect(type("[1,\n2]\n")).toBe("[1,\r\n:2]\r\n=[1,2]\r\n>");
    expect(type("\x10print(3)\n")).toBe("3\r\n");
  });

  test("eats control bytes", () => {
    expect(terminal().type('\x10print("a\x00\x01\x04\x05\x15\x17bx\x08\x1bxc")\n')).toBe("abc\r\n");
  });

  test("Ctrl-C breaks into running code", () => {
    const { type, usb, chip } = terminal();
    chip.clock.after(50e6, () => usb.toBoard.send(Uint8Array.of(3)));
    expect(type("\x10for(;;){try{getTime()}catch(e){}}\n")).toContain("Execution Interrupted");
    expect(type("\x10print(1)\n")).toContain("1\r\n");
  });

  test("once the console has moved away, a listener gets every byte", () => {
    const { type } = terminal();
    type('\x10E.setConsole(null,{force:true});USB.on("data",function(d){USB.write(d.length+d)})\n');
    expect(type("\x03\x00\xff")).toBe("3\x03\x00\xff");
  });
});
