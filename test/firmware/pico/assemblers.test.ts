import { expect, it } from "vitest";
import { assemblePio, jmp, pushWithoutBlocking, set, thenIdle, waitForPin } from "../../../firmware/pico/native/pio.ts";
import { r0, r1, r2, r3, r7, Thumb } from "../../../firmware/pico/native/thumb.ts";

function hexOf(write) {
  const code = new Thumb();
  write(code);
  return [...new Uint16Array(code.assemble(2048).buffer)].map((half) => half.toString(16).padStart(4, "0")).join(" ");
}

it("encodes Thumb as GNU as does", () => {
  const hex = hexOf((code) => {
    code.label("top");
    code.enterHandler();
    code.address(r7, 64);
    code.set(r0, 200);
    code.set(r1, 0x50110000);
    code.ldr(r2, r1, 0x58);
    code.strb(r2, r1, 31);
    code.ldrhIndexed(r0, r1, r2);
    code.subs(r3, r2, r1);
    code.testBit(r0, r1, 19);
    code.branchIf("cc", "top");
    code.call("top");
    code.branch("end");
    code.return();
    code.label("end");
    code.leaveHandler();
  });
  expect(hex).toBe("b5f0 a70f 20c8 4906 6d8a 77ca 5a88 1a53 0d08 d3f5 f7ff fff4 e000 4770 bdf0 bf00 0000 5011");
});

it("keeps each constant within reach of its load, in code of any length", () => {
  const halfwords = hexOf((code) => {
    for (let routine = 0; routine < 8; routine++) {
      code.set(r0, 0x1000 + routine);
      for (let filler = 0; filler < 100; filler++) code.movs(r1, r2);
      code.return();
    }
  }).split(" ");
  const loaded = halfwords.flatMap((hex, at) =>
    hex.startsWith("48") ? [halfwords[((at + 2) & ~1) + 2 * Number.parseInt(hex.slice(2), 16)]] : [],
  );
  expect(loaded).toEqual(["1000", "1001", "1002", "1003", "1004", "1005", "1006", "1007"]);
});

it("refuses what an instruction cannot hold", () => {
  expect(() => hexOf((code) => code.ldr(r0, r1, 128))).toThrow(/does not fit/);
  expect(() => hexOf((code) => code.ldr(r0, r1, 2))).toThrow(/does not fit/);
  expect(() => hexOf((code) => code.branch("nowhere"))).toThrow(/no label nowhere/);
});

it("encodes PIO as the datasheet's tables do", () => {
  const program = [waitForPin(1), pushWithoutBlocking, set("x", 31), "loop", thenIdle(31, jmp("x--", "loop"))];
  expect(assemblePio(program)).toEqual([0b001_00000_1_01_00000, 0b100_00000_000_00000, 0xe03f, 0b000_11111_010_00011]);
});
