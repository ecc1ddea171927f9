import { VirtualClock } from "../../host/virtual/clock.ts";
import { PowerLost } from "../../host/virtual/espruino/machine.ts";
import { PICO_ESPRUINO, PICO_FLASH_BYTES } from "../../host/virtual/espruino/pico-spec.ts";
import { VirtualEspruino } from "../../host/virtual/espruino/virtual-espruino.ts";
import { SerialWire } from "../../host/virtual/serial-wire.ts";
import { Simulation } from "../../host/virtual/simulation.ts";
import { virtualConnection } from "../../host/virtual/transport.ts";

export const REGISTER = 0x40000000;

/** A virtual Espruino on a chip with only memory and pins. Writes to other addresses are logged. */
export function plainBoard({
  flash = new Uint8Array(PICO_FLASH_BYTES).fill(255),
  spec = PICO_ESPRUINO,
  ...options
} = {}) {
  const clock = new VirtualClock();
  const ram = new Uint8Array(264 * 1024);
  const view = (address, length) =>
    (address < 0x20000000 ? flash : ram).subarray(address & 0xffffff, (address & 0xffffff) + length);
  const buffer = (address, length) => Buffer.from(view(address, length).buffer, address & 0xffffff, length);
  const chip = {
    clock,
    writes: [],
    claims: [],
    grounded: new Set(),
    maskedWaits: 0,
    maskedNanos: 0,
    resets: 0,
    /** The power fails during this flash operation, counted from 1. */
    cutAtMaskedWait: Infinity,
    cutAt: Infinity,
    bus: {
      view,
      read: (address, bytes) => (address >= REGISTER ? 0 : buffer(address, bytes).readUIntLE(0, bytes)),
      write(address, value, bytes) {
        if (address >= REGISTER) chip.writes.push({ address, value, ms: clock.nanos / 1e6 });
        else buffer(address, bytes).writeUIntLE(value, 0, bytes);
      },
      claim: (address, length) => chip.claims.push({ address, length }),
    },
    pins: { setMode() {}, write() {}, read: (pin) => !chip.grounded.has(pin) },
    advanceTo(nanos, masked) {
      if (masked) chip.maskedNanos += nanos - clock.nanos;
      if ((masked && ++chip.maskedWaits === chip.cutAtMaskedWait) || nanos >= chip.cutAt) throw new PowerLost();
      clock.advanceTo(nanos);
    },
    reset: () => chip.resets++,
  };
  const usb = new SerialWire(clock);
  const espruino = new VirtualEspruino(chip, spec, flash, { usb, ...options });
  const simulation = new Simulation(clock, espruino);
  return { chip, flash, usb, espruino, simulation, connection: virtualConnection(simulation, usb) };
}
