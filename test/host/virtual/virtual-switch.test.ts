import { describe, expect, it } from "vitest";
import { horiUsb } from "../../../core/consoles/switch/pads/hori-usb.ts";
import { proPad } from "../../../core/consoles/switch/pads/pro.ts";
import { VirtualClock } from "../../../host/virtual/clock.ts";
import { HidDevice } from "../../../host/virtual/swicc/hid-device.ts";
import { horiDevice, proDevice } from "../../../host/virtual/swicc/usb-pads.ts";
import { VirtualSwitch } from "../../../host/virtual/switch/virtual-switch.ts";

const hori = () => horiDevice(() => horiUsb.neutralState);
const pro = (clock) => proDevice(clock, () => proPad.neutralState);

function plugged(makeDevice, options = {}) {
  const clock = new VirtualClock();
  const console = new VirtualSwitch(clock, options);
  const device = makeDevice(clock, console);
  const run = (ms) => clock.advanceTo(clock.nanos + ms * 1e6);
  console.plug(device);
  run(2000);
  return { clock, console, device, run };
}

/** A device whose answers to one method pass through `change`. */
const tampered = (make, method, change) => (clock) => {
  const device = make(clock);
  const original = device[method].bind(device);
  device[method] = (address, second, third) => change(() => original(address, second, third), second, address);
  return device;
};
const inPackets = (make, endpoint, change) =>
  tampered(make, "in", (answer, asked) => {
    const packet = answer();
    return asked === endpoint && packet.data ? change(packet) : packet;
  });
const patched = (key, at, value) => () =>
  new HidDevice(
    { ...horiUsb, descriptors: { ...horiUsb.descriptors, [key]: horiUsb.descriptors[key].with(at, value) } },
    { nextReport() {} },
  );

/** A pad that arms one numbered report a frame, a delay after VSYNC. */
const counter = (shiftUs) => (clock, console) => {
  let count = 0;
  let due: Uint8Array | undefined;
  const take = () => {
    const report = due;
    due = undefined;
    return report;
  };
  const device = new HidDevice(horiUsb, { nextReport: take });
  const arm = () => {
    due = Uint8Array.of(++count, 0, 8, 128, 128, 128, 128, 0);
    device.offerReport();
  };
  console.onVsync = (high) => high && clock.after(1000 * (console.idealCalibration().delayUs + shiftUs), arm);
  return device;
};
const steps = (console, fromUs) =>
  [...console.statesRead(fromUs).filter((_, at) => at % 7 === 0)]
    .map((count, at, all) => (count - all[at - 1]) & 255)
    .slice(1);

describe("as a USB host", () => {
  it.each([hori, pro])("takes a good pad through reset, suspend and re-attachment", (make) => {
    const { console, device, run } = plugged(make);
    console.suspend();
    const count = console.collected.timeUs.length;
    run(100);
    expect(console.collected.timeUs).toHaveLength(count);
    for (const event of [() => console.resume(), () => console.busReset(), () => device.setAttached(true)]) {
      event();
      run(1500);
      expect(console.state).toBe("ready");
    }
    expect(console.connections).toHaveLength(3);
    expect(console.errors).toEqual([]);
  });

  it.each([
    [/took more than 500 ms/, tampered(hori, "in", () => "nak")],
    [/nothing answered the setup/, tampered(hori, "setup", (answer, _, address) => (address ? "timeout" : answer()))],
    [/status stage .* more than 50 ms/, tampered(hori, "out", () => "nak")],
    [/came as DATA0/, inPackets(hori, 0, (packet) => ({ ...packet, toggle: 0 }))],
    [/a report came as DATA0/, inPackets(hori, 1, (packet) => ({ ...packet, toggle: 0 }))],
    [/7 bytes/, inPackets(hori, 1, (packet) => ({ ...packet, data: packet.data.subarray(1) }))],
    [/IN endpoint stalled/, inPackets(hori, 1, () => "stall")],
    [/refused for 1000 ms/, tampered(hori, "out", (answer, endpoint) => (endpoint ? "nak" : answer()))],
    [/not as long as it says/, patched(0x200, 2, 42)],
    [/does not declare/, patched(0x2200, 82, 4)],
    [/80 05 got no reply/, inPackets(pro, 1, () => "nak")],
    [
      /another address/,
      inPackets(pro, 1, (packet) => (packet.data[14] === 0x10 ? { ...packet, data: packet.data.fill(0, 15) } : packet)),
    ],
  ])("notices %s", (message, make) => {
    expect(plugged(make).console.errors[0].message).toMatch(message);
  });

  it("ignores unknown devices, and every pad with wired communication off", () => {
    for (const { console } of [plugged(patched(0x100, 10, 0)), plugged(pro, { wiredCommunication: false })]) {
      expect(console.state).toBe("ignored");
      expect(console.connections).toEqual([]);
      expect(console.errors).toEqual([]);
    }
  });

  it("decodes sticks by the calibration that it read", () => {
    const movedCentre = inPackets(pro, 1, (packet) => {
      if (packet.data[14] === 0x10 && packet.data[15] === 0x3d) packet.data[23] = 0x80;
      return packet;
    });
    // 128 steps below the centre, less the dead zone of 6, over a range of 0.95 × 1536 - 6.
    expect([...plugged(movedCentre).console.framesRead(1.9e6).leftStick.subarray(0, 2)]).toEqual([-2751, 0]);
  });
});

describe("its game", () => {
  it.each([1, 2, 3, 4, 5, 6, 7, 8])(
    "reads each frame once at the ideal delay, and not half a frame off (seed %i)",
    (seed) => {
      expect(new Set(steps(plugged(counter(0), { seed }).console, 5e5))).toEqual(new Set([1]));
      expect(new Set(steps(plugged(counter(8333), { seed }).console, 5e5))).toEqual(new Set([0, 1, 2]));
    },
  );

  it("loses a frame to lag", () => {
    const { console, run } = plugged(counter(0));
    console.skipRead(console.nextRead() + 2);
    run(100);
    expect(steps(console, 2e6).slice(0, 3)).toEqual([1, 2, 1]);
  });

  it("changes its polls and VSYNC on request", () => {
    const { console, clock, run } = plugged(hori, { clockErrorPpm: 0 });
    const edges = [];
    console.onVsync = (high) => high && edges.push(clock.nanos / 1e6);
    console.setPollMs(16);
    console.addVsyncEdge(2000);
    run(34);
    console.dropVsyncEdges(30);
    run(1000);
    expect(edges).toHaveLength(33);
    expect(edges[1] - edges[0]).toEqual(expect.closeTo(2));
    expect(console.collected.timeUs.at(-1) - console.collected.timeUs.at(-2)).toBeCloseTo(16_000);
  });
});
