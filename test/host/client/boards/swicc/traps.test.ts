import { describe, expect, it } from "vitest";
import { createRig } from "../../../../../host/virtual/rig.ts";

/** Writes text, lets time pass, and gives what came back. */
function terminal(name, options) {
  const { wire, simulation } = createRig({ board: name, console: options });
  wire.setHostBaudRate(name === "swicc" ? 115200 : 460800);
  let heard = "";
  wire.toHost.onData = (bytes) => {
    heard += Buffer.from(bytes).toString();
  };
  return (text, ms = 100) => {
    heard = "";
    wire.toBoard.send(Buffer.from(text));
    simulation.runFor(ms);
    return heard;
  };
}

const recorded = (say) => [...say("+GR 0\n").matchAll(/\+R (\w+)x/g)].map((match) => match[1]);

describe("the virtual SwiCC", () => {
  it("loses the first state after IMM", () => {
    const say = terminal("swicc");
    say("+IMM 000008\n+REC 1\n+Q 000108\n+Q 000208\n+Q 000308\n");
    expect(recorded(say).map((state) => state[3])).toEqual(["0", "2", "3"]);
  });

  it("wraps to empty at the 256th waiting state", () => {
    const say = terminal("swicc", { vsync: false });
    say("+VSYNC 1\n");
    expect(say(`${"+Q 000108\n".repeat(255)}+GQF \n`, 500)).toBe("+GQF 00FF\r\n");
    expect(say("+Q 000108\n+GQF \n")).toBe("+GQF 0000\r\n");
  });

  it("holds its last state for ever", () => {
    const say = terminal("swicc");
    say("+Q 00040880008080\n", 60_000);
    say("+REC 1\n");
    expect(recorded(say)).toEqual(["00040880008080"]);
  });

  it("centres sticks that are in lower case or cut short", () => {
    const say = terminal("swicc");
    say("+REC 1\n+Q 000108ffffffff\n+Q 000208FFFF\n");
    expect(recorded(say).slice(1)).toEqual(["00010880808080", "00020880808080"]);
  });

  it("ignores a command without its space, and one sent while it replies", () => {
    const say = terminal("swicc");
    expect(say("+ID\n")).toBe("");
    expect(say("+ID \n+VER \n")).toBe("+SwiCC \r\n");
  });

  it("plays nothing when the delay is longer than a frame", () => {
    const say = terminal("swicc");
    say("+VSD 4200\n+VSYNC 1\n");
    say("+Q 000108\n", 500);
    expect(say("+GQF \n")).toBe("+GQF 0001\r\n");
  });
});

describe("the virtual 2wiCC", () => {
  it("keeps only the newest state until it is told to buffer", () => {
    const say = terminal("2wicc");
    say("+REC 1\n+QD 010000\n+QD 020000\n+QD 030000\n");
    expect(recorded(say).map((state) => state[1])).toEqual(["0", "3"]);
  });

  it("repeats the last state 21 times on underrun, then goes neutral and stops buffering", () => {
    const say = terminal("2wicc");
    say("+REC 1\n+SPM BUF\n+QD 010000\n", 1000);
    expect(say("+GR 0\n")).toMatch(/\+R 010000000880000880x16\r\n\+R 000000000880000880x/);
    say("+REC 1\n+QD 020000\n+QD 030000\n");
    expect(recorded(say).map((state) => state[1])).toEqual(["0", "3"]);
  });

  it("plays ff as 1F", () => {
    const say = terminal("2wicc");
    say("+REC 1\n+QD ff0000\n");
    expect(recorded(say)[1]).toBe("1F0000000880000880");
  });

  it("drops states when full, and restarts after 500 ms without VSYNC", () => {
    const say = terminal("2wicc", { vsync: false });
    expect(say("+GQR \n")).toBe("+GQR 03FE\r\n");
    say("+SPM BUF\n+VSYNC 1\n", 30);
    expect(say(`${"+QD 010000\n".repeat(1100)}+GQR \n`, 300)).toBe("+GQR 0000\r\n");
    expect(say("", 300)).toBe("+ERR WATCHDOG\r\n");
  });
});
