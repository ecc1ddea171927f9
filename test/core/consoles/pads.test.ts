import { describe, expect, it } from "vitest";
import { SwitchButton } from "../../../core/consoles/switch/buttons.ts";
import { horiPad } from "../../../core/consoles/switch/pads/hori.ts";
import { horiUsb } from "../../../core/consoles/switch/pads/hori-usb.ts";
import { proPad } from "../../../core/consoles/switch/pads/pro.ts";
import { answerPro, proStreamsAfter } from "../../../core/consoles/switch/pads/pro-protocol.ts";
import { SWICC_SPELLING, TWICC_SPELLING, upperHex } from "../../../core/consoles/switch/pads/swicc-lines.ts";
import { neutralSwitchFrames } from "../../../core/plan/frames.ts";

const { a, up, down, left, right } = SwitchButton;

function state(pad, buttons, stick = [0, 0], motion = undefined) {
  const frames = { ...neutralSwitchFrames(1), motion };
  frames.buttons[0] = buttons;
  frames.leftStick.set(stick);
  return pad.encode(frames, pad.defaultProfile);
}

describe("states", () => {
  it.each([
    [horiPad, "y b a x l r zl zr minus plus lstick rstick home capture"],
    [proPad, "y x b a - - r zr minus plus rstick lstick home capture - - down up right left - - l zl"],
  ])("$name has each button at its bit, and reads it back", (pad, order) => {
    for (const [bit, name] of order.split(" ").entries())
      if (name !== "-") expect((state(pad, SwitchButton[name])[bit >> 3] >> (bit & 7)) & 1).toBe(1);
    for (const bit of Object.values(SwitchButton))
      expect(pad.decode(state(pad, bit), pad.defaultProfile).buttons[0]).toBe(bit);
    expect(state(pad, 0)).toEqual(pad.neutralState);
  });

  it("have the centre and the ends where the console expects them", () => {
    expect(upperHex(horiPad.neutralState)).toBe("00000880808080");
    expect(upperHex(state(horiPad, 0, [32767, 0]))).toBe("000008FF808080");
    expect(upperHex(state(horiPad, 0, [0, -32768]))).toBe("00000880FF8080");
    expect(SWICC_SPELLING.spell(state(horiPad, a, [0, 32767]), 0)).toBe("00040880008080");
    expect(TWICC_SPELLING.spell(state(proPad, a, [0, 32767]), 0)).toBe("0800000008E0000880");
  });

  it("cancel opposite directions on the hat", () => {
    const presses = [up | right, down | left, up | down, up | down | left, up | down | left | right];
    expect(presses.map((buttons) => state(horiPad, buttons)[2])).toEqual([1, 5, 8, 6, 8]);
  });

  it("carry motion in report 30 only", () => {
    const motion = Int16Array.of(-2, 300, 0, 1, -32768, 32767);
    const moving = state(proPad, a, [0, 0], motion);
    expect(proPad.decode(moving, proPad.defaultProfile).motion).toEqual(motion);
    const report = (id) => [id, 0, 0, ...moving.subarray(0, 9), 0, ...moving.subarray(9), 0, 0, 0];
    const states = proPad.statesOfReports(Uint8Array.from([0x81, 0x30, 0x81, 0x21].flatMap(report)));
    expect([...states]).toEqual([...proPad.neutralState, ...moving, ...moving, ...state(proPad, a)]);
  });

  it("refuse another pad's profile", () => {
    expect(() => horiPad.encode(neutralSwitchFrames(1), proPad.defaultProfile)).toThrow(/12-bit/);
  });
});

it("the HORI pad's descriptors are the real one's", () => {
  expect(upperHex(horiUsb.descriptors[0x100])).toBe("12010002000000400D0F9200000101020001");
  expect(upperHex(horiUsb.descriptors[0x200])).toBe(
    "0902290001010080FA0904000002030000000921110100012256000705020340000507058103400005",
  );
});

describe("the Pro Controller's protocol", () => {
  const mac = [1, 2, 3, 4, 5, 6];
  const subcommand = (...tail) => [1, ...Array(9).fill(0), ...tail];
  const read = (address, length) =>
    upperHex(answerPro(subcommand(0x10, address & 255, address >> 8, 0, 0, length), mac).slice(20));

  it("gives its address in each report's own order, and no reply to rumble", () => {
    expect(upperHex(answerPro([0x80, 1], mac))).toBe("81010003060504030201");
    expect(upperHex(answerPro(subcommand(2), mac).slice(13))).toBe("8202034803020102030405060101");
    for (const packet of [[0, 0], [0x10], [1]]) expect(answerPro(packet, mac), `packet ${packet}`).toBeUndefined();
  });

  it.each([2, 3, 4, 5, 0x91])("answers USB command %i, as working pads do", (command) => {
    expect(answerPro([0x80, command], mac)).toEqual([0x81, command]);
  });

  it("has its calibration in flash, and FF elsewhere", () => {
    expect(read(0x603d, 18)).toBe("000660000880000660000880000660000660");
    expect(read(0x6080, 12)).toBe("50FD0000C60F0F30610630F3");
    expect(read(0x60a8, 4)).toBe("3663FFFF");
    expect(read(0x5fff, 21).slice(-6)).toBe("FF03A0");
    expect(read(0x8010, 255)).toBe("FF".repeat(44));
    expect(answerPro(subcommand(0x10, 0, 0x60, 0, 0, 255), mac)[19]).toBe(255);
  });

  it("streams from 80 04 or report mode 30, and goes on through 80 05", () => {
    const packets = [[0x80, 4], subcommand(3, 0x30), [0x80, 5], [0x80, 2]];
    expect(packets.map((packet) => proStreamsAfter(packet, false))).toEqual([true, true, false, false]);
    expect(packets.map((packet) => proStreamsAfter(packet, true))).toEqual([true, true, true, true]);
  });
});
