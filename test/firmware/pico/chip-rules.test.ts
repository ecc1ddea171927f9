import { expect, it } from "vitest";
import { VirtualClock } from "../../../host/virtual/clock.ts";
import { PicoCircuit } from "../../../host/virtual/pico/circuit.ts";
import { PicoMachine } from "../../../host/virtual/pico/machine.ts";
import { SerialWire } from "../../../host/virtual/serial-wire.ts";

const [DMA, DPRAM, USB, UART] = [0x50000000, 0x50100000, 0x50110000, 0x40034000];
const OWNED = 0x20010000;
const FROM_UART = 1 | (21 << 15);

function bareChip({ released = true } = {}) {
  const clock = new VirtualClock();
  const wire = new SerialWire(clock);
  const circuit = new PicoCircuit(clock, wire);
  const machine = new PicoMachine(circuit, new Uint8Array(16), () => 0);
  machine.bus.claim(OWNED, 64);
  const poke = (address, ...words) => {
    for (const [index, word] of words.entries()) machine.bus.write(address + 4 * index, word, 4);
    machine.advanceTo(clock.nanos + 1000);
  };
  if (released) poke(0x4000f000, 0x1ffffff);
  return { clock, wire, circuit, machine, poke, peek: (address) => machine.bus.read(address, 4) };
}

function armIn({ poke }) {
  poke(USB + 0x74, 9, 0xc);
  poke(USB + 0x40, 1);
  poke(USB + 0x4c, 0x10000);
  poke(DPRAM + 8, 0xac000180);
  poke(DPRAM + 0x88, 0x8008);
  poke(DPRAM + 0x88, 0x8408);
}

const afterArming = (act) => (chip) => [armIn(chip), act(chip)];
const whileReceiving = (act) => (chip) => [chip.poke(DMA, UART, OWNED, 8, FROM_UART), act(chip)];

it.each([
  [/armed USB buffer was written/, afterArming(({ poke }) => poke(DPRAM + 0x184, 1))],
  [/armed USB buffer was moved/, afterArming(({ poke }) => poke(DPRAM + 8, 0xac0001c0))],
  [/control word was written/, afterArming(({ poke }) => poke(DPRAM + 0x88, 0))],
  [/AVAILABLE must be set by itself/, ({ poke }) => poke(DPRAM + 0x88, 0x8408)],
  [/no set, clear or XOR alias/, ({ poke }) => poke(DPRAM + 0x2088, 0x400)],
  [/does not own/, ({ poke }) => poke(DMA, OWNED, 0x20030000, 1, 9 | (63 << 15))],
  [/must not read flash/, ({ poke }) => poke(DMA, 0x10000000, OWNED, 1, 9 | (63 << 15))],
  [/two DMA channels serve/, whileReceiving(({ poke }) => poke(DMA + 0x40, UART, OWNED, 8, FROM_UART | (1 << 11)))],
  [/is a DMA channel's/, whileReceiving(({ peek }) => peek(UART))],
  [/erratum E12/, whileReceiving(({ peek }) => peek(DMA + 4))],
  [/while it was busy/, whileReceiving(({ poke }) => poke(DMA + 8, 1))],
  [/has no handler/, ({ poke }) => [poke(0x40054038, 1, 1), poke(0xe000e100, 1)]],
  [/PSM.WDSEL/, ({ poke }) => [poke(0x40058004, 2), poke(0x40058000, 1 << 30)]],
])("stops firmware with %s", (rule, act) => {
  expect(() => act(bareChip())).toThrow(rule);
});

it.each([DMA, UART, 0x50200000, 0x50300000])("holds the block at %i in reset until it is released", (address) => {
  expect(() => bareChip({ released: false }).peek(address)).toThrow(/held in reset/);
  expect(() => bareChip().peek(address)).not.toThrow();
});

it("lets a buffer be taken back once its endpoint is aborted", () => {
  const chip = bareChip();
  armIn(chip);
  chip.poke(USB + 0x60, 4);
  chip.poke(DPRAM + 0x88, 0);
  expect(chip.circuit.in(0, 1)).toBe("nak");
});

it("receives at the divisor's rate, and overruns a FIFO that nobody drains", () => {
  const { poke, wire, machine, circuit, clock } = bareChip();
  poke(UART + 0x24, 67, 52, 0x70, 0x301);
  poke(0x4001400c, 2);
  const sentAt = clock.nanos;
  wire.toBoard.send(new Uint8Array(48));
  machine.advanceTo(sentAt + 4.1e6);
  expect(circuit.chip.uart0.overruns).toBe(0);
  machine.advanceTo(sentAt + 4.2e6);
  expect(circuit.chip.uart0.overruns).toBe(16);
  expect(Math.round(wire.toBoard.receiverBaud)).toBe(115207);
});

it("keeps an interrupt pending after its cause has gone, until that is cleared too", () => {
  const [TIMER_INTF, ISPR, ICPR] = [0x4005403c, 0xe000e200, 0xe000e280];
  const { poke, peek } = bareChip();
  poke(TIMER_INTF, 1);
  poke(ICPR, 1);
  poke(TIMER_INTF, 0);
  expect(peek(ISPR)).toBe(1);
  poke(ICPR, 1);
  expect(peek(ISPR)).toBe(0);
});

it("keeps DEV_SUSPEND set after the suspend, until SUSPENDED is written", () => {
  const chip = bareChip();
  const seen = () => ({ state: chip.peek(USB + 0x50) & 0x10, latch: chip.peek(USB + 0x8c) & 0x4000 });
  armIn(chip);
  chip.circuit.suspend();
  chip.poke(USB + 0x50, 0x10);
  expect(seen()).toEqual({ state: 0x10, latch: 0 });
  chip.circuit.resume();
  expect(seen()).toEqual({ state: 0, latch: 0x4000 });
  chip.poke(USB + 0x50, 0x10);
  expect(seen()).toEqual({ state: 0, latch: 0 });
});
