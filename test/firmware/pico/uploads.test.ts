import { crc32 } from "node:zlib";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { PADS } from "../../../core/consoles/index.ts";
import { sealPacket } from "../../../core/link/packet.ts";
import { seededRandom } from "../../../core/random.ts";
import { LINE_BYTES, RECEIVE_RING_BYTES } from "../../../firmware/pico/memory-map.ts";
import { LINK_ROUTINES, LinkEntry } from "../../../firmware/pico/native/link.static.ts";
import { VirtualClock } from "../../../host/virtual/clock.ts";
import { PicoCircuit } from "../../../host/virtual/pico/circuit.ts";
import { PicoMachine } from "../../../host/virtual/pico/machine.ts";
import { SerialWire } from "../../../host/virtual/serial-wire.ts";
import { noisePlan } from "../../bench/plans.ts";
import { picoRig, statesOf } from "../../support/rig.ts";

describe("the native routines", () => {
  const [CODE, RING, BUFFER] = [0x20001000, 0x20002000, 0x20008000];
  const clock = new VirtualClock();
  const machine = new PicoMachine(new PicoCircuit(clock, new SerialWire(clock)), new Uint8Array(16), seededRandom(1));
  const { bus } = machine;
  bus.claim(CODE, LINK_ROUTINES.length);
  bus.claim(BUFFER, LINE_BYTES);
  bus.view(CODE, LINK_ROUTINES.length).set(LINK_ROUTINES);
  const seeded = { seed: 3, numRuns: 100 };

  function open(line, place = RECEIVE_RING_BYTES - 20) {
    const ring = bus.view(RING, RECEIVE_RING_BYTES);
    for (const [index, byte] of Buffer.from(line, "latin1").entries()) ring[(place + index) % ring.length] = byte;
    const lengths = machine.callNative(CODE + LinkEntry.open + 1, [place, line.length, RING, BUFFER]);
    const json = Buffer.from(bus.view(BUFFER, lengths & 0xffff));
    const data = Buffer.from(bus.view(BUFFER + json.length, lengths >> 16)).toString("base64");
    return lengths ? { fields: JSON.parse(json.toString()), data } : undefined;
  }

  it("give zlib's CRC", () => {
    const holds = fc.property(fc.uint8Array({ size: "medium" }), (bytes) => {
      bus.view(RING, bytes.length).set(bytes);
      expect(machine.callNative(CODE + LinkEntry.crc + 1, [RING, bytes.length])).toBe(crc32(bytes) | 0);
    });
    fc.assert(holds, seeded);
  });

  it("open any packet, anywhere in the ring", () => {
    const anyFields = fc.oneof(fc.nat(), fc.record({ number: fc.integer(), name: fc.string() }));
    const holds = fc.property(anyFields, fc.uint8Array({ size: "medium" }), fc.nat(), (fields, bytes, place) => {
      const data = Buffer.from(bytes).toString("base64");
      expect(open(sealPacket(fields, data, crc32), place)).toEqual({ fields, data });
    });
    fc.assert(holds, seeded);
  });

  it("open a packet after any noise, and none that is cut short or has a character of its own changed or lost", () => {
    const packet = { fields: { number: 5, name: 'a|b "//fs:c"' }, data: "//fsAA8=" };
    const line = sealPacket(packet.fields, packet.data, crc32);
    for (let cut = 0; cut < line.length - 1; cut++) {
      expect(open(`\x03\xff|${line.slice(0, cut)}${line}`)).toEqual(packet);
      expect(open(`${line.slice(0, cut)}\n`)).toBeUndefined();
    }
    for (let at = line.search(/\d/); at < line.length - 1; at++)
      for (const other of ["", String.fromCharCode(line.charCodeAt(at) ^ 2)])
        expect(open(line.slice(0, at) + other + line.slice(at + 1)), `character ${at}`).toBeUndefined();
  });

  it("may not be other code than ours, or change their caller's registers", () => {
    const [setR4, back] = [0x2400, 0x4770];
    bus.view(BUFFER, 4).set(new Uint8Array(Uint16Array.of(setR4, back).buffer));
    expect(() => machine.callNative(BUFFER + 1, [])).toThrow(/changed its caller's registers/);
    expect(() => machine.callNative(BUFFER, [])).toThrow(/Thumb code of ours/);
    expect(() => machine.callNative(RING + 1, [])).toThrow(/Thumb code of ours/);
  });
});

describe("an upload in parts", () => {
  const plan = noisePlan(3000);
  const states = statesOf(plan);

  /** Has `act` see each reply to a part, with its count, and decide what is sent in its place. */
  function onPartReply({ wire }, act) {
    const send = wire.toHost.send.bind(wire.toHost);
    const seen = { replies: 0 };
    wire.toHost.send = (bytes) =>
      send(/^\d{6,10}\n$/.test(Buffer.from(bytes).toString()) ? act(bytes, ++seen.replies) : bytes);
    return seen;
  }

  it.each([
    ["lost", () => new Uint8Array()],
    ["damaged", (bytes) => bytes.with(5, bytes[5] ^ 1)],
    ["doubled", (bytes) => Buffer.concat([bytes, bytes])],
  ])("takes each part once when its reply is %s", async (_fault, spoil) => {
    const rig = await picoRig();
    const seen = onPartReply(rig, (bytes, count) => (count % 3 === 1 ? spoil(bytes) : bytes));
    await rig.board.storage.save("noise", PADS.hori, states);
    expect(Buffer.from((await rig.board.storage.load("noise")).states).equals(states)).toBe(true);
    expect((await rig.run(plan)).verdict).toBe("match");
    expect(seen.replies, "five parts to flash, and one to the queue").toBeGreaterThanOrEqual(6);
  });

  it("writes no flash once the button has begun a run, and says so", async () => {
    const rig = await picoRig();
    await rig.board.storage.save("old", PADS.hori, statesOf(noisePlan(600)));
    for (const held of [true, false]) {
      rig.pico.holdButton(held);
      rig.simulation.runFor(120);
    }
    // The countdown ends in the middle of the upload.
    rig.simulation.runFor(3000);
    await expect(rig.board.storage.save("new", PADS.hori, statesOf(noisePlan(12000)))).rejects.toThrow(/it is playing/);
    expect((await rig.board.storage.list()).plans.map(({ name }) => name)).toEqual(["old"]);
    expect(rig.complaints()).toEqual([]);
  });

  it("fails, and stores nothing, when the board restarts between two parts", async () => {
    const rig = await picoRig();
    onPartReply(rig, (bytes, count) => {
      if (count === 2) rig.after(20, () => [rig.pico.cutPower(), rig.pico.restorePower()]);
      return bytes;
    });
    await expect(rig.board.storage.save("noise", PADS.hori, states)).rejects.toThrow(/no upload is under way/);
    expect((await rig.board.storage.list()).plans).toEqual([]);
  });
});
