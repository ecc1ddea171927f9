import { EspruinoPicoMemory } from "../../../core/boards/paced-boards.ts";
import { MICROSECOND, MILLISECOND } from "../clock.ts";
import { RuleViolation } from "../espruino/machine.ts";
import { bytesOf, type Runtime } from "../espruino/runtime.ts";
import type { EspruinoSpec, FlashSpec } from "../espruino/spec.ts";
import { makeUsbCable } from "../espruino/usb-serial.ts";
import { VirtualEspruino } from "../espruino/virtual-espruino.ts";
import { BufferedPort, type PortSpec } from "../paced/buffered-port.ts";
import {
  ESTIMATED_TIME_SHARE,
  installedFiles,
  type PacedOptions,
  type Peripherals,
  pacedMachine,
  scaledCosts,
  storageImage,
} from "../paced/machine.ts";
import { SerialWire } from "../serial-wire.ts";
import type { Simulation } from "../simulation.ts";
import { VirtualComputer } from "./computer.ts";
import { VirtualTim2 } from "./tim2.ts";

/** The times are the STM32F401's typical ones. */
export const ESPRUINO_PICO_FLASH: FlashSpec = {
  address: 0x08004000,
  storageAddress: 0x08004000,
  storageBytes: EspruinoPicoMemory.storageBytes,
  pageBytes: 16384,
  eraseNanos: 250 * MILLISECOND,
  blockBytes: 4,
  programNanos: 16 * MICROSECOND,
};

/** From usbd_cdc_hid.c: 63 bytes go out in each USB frame, and input waits while its buffer is three quarters full. */
const PORT: PortSpec = {
  sendBufferBytes: 128,
  nanosPerByteSent: MILLISECOND / 63,
  batchBytes: 64,
  quietNanos: MILLISECOND,
  inputBufferBytes: 832,
};

/** An estimate of how fast `getTime` runs, on a real-time clock that has only an RC oscillator. */
const RTC_RATE = 1.01;

export interface VirtualEspruinoPico {
  wire: SerialWire;
  flash: Uint8Array;
  espruino: VirtualEspruino;
  computer: VirtualComputer;
}

function boardGlobals({ meter, machine, spec }: Runtime, computer: VirtualComputer): Record<string, unknown> {
  const native =
    <Value>(action: (value: Value) => unknown) =>
    (value: Value): unknown => {
      meter.pay(spec.costs.methodCall);
      return action(value);
    };
  return {
    getTime: native(() => (RTC_RATE * machine.clock.nanos) / 1e9),
    E: {
      setUSBHID: native((options: { reportDescriptor: unknown }) => {
        computer.offeredDescriptor = bytesOf(options.reportDescriptor);
      }),
      sendUSBHID: native((report) => computer.send(bytesOf(report))),
    },
  };
}

function noPins(): never {
  throw new RuleViolation("the Espruino Pico's model has no pins");
}

/** Makes an Espruino Pico the simulation's processor, plugged into a computer that reads its gamepad. */
export function connectVirtualEspruinoPico(simulation: Simulation, options: PacedOptions = {}): VirtualEspruinoPico {
  const { seed, timeShare = ESTIMATED_TIME_SHARE, collectEveryMs } = options;
  const { clock } = simulation;
  const { variables, bytesPerVariable } = EspruinoPicoMemory;
  const [computer, timer, wire] = [new VirtualComputer(clock), new VirtualTim2(clock), new SerialWire(clock)];
  makeUsbCable(wire);
  const spec: EspruinoSpec = {
    board: "PICO_R1_3",
    version: "2v29",
    commit: "release",
    heap: { address: 0x20001000, variables, bytesPerVariable },
    flash: ESPRUINO_PICO_FLASH,
    costs: scaledCosts(timeShare),
  };
  const peripherals: Peripherals = {
    ...{ setMode: noPins, read: noPins, write: noPins },
    readRegister: (address) => timer.read(address),
    writeRegister: (address, value) => timer.write(address, value),
    reset(): void {
      timer.reset();
      computer.replug();
    },
  };
  const flash =
    options.flash ?? storageImage(ESPRUINO_PICO_FLASH, options.blank ? {} : installedFiles("espruino-pico"));
  const port = new BufferedPort(clock, wire, PORT);
  const espruino = new VirtualEspruino(pacedMachine(clock, peripherals), spec, flash, {
    port,
    extraGlobals: (runtime) => boardGlobals(runtime, computer),
    seed,
    collectEveryMs,
  });
  simulation.processor = espruino;
  return { wire, flash, espruino, computer };
}
