import { GPIOPinState } from "rp2040js";
import { PicoPin } from "../../../core/boards/pico-pins.ts";
import { MILLISECOND } from "../clock.ts";
import type { PicoCircuit } from "../pico/circuit.ts";
import { JoybusPort } from "./joybus-port.ts";
import { VirtualN64, type VirtualN64Options } from "./virtual-n64.ts";

/** Longer than any blink of the LED. */
const REACTION = 600 * MILLISECOND;

/** A user who switches the console on once the board's LED is steady, and off when it goes out. */
function attend(circuit: PicoCircuit, n64: VirtualN64): void {
  const reaction = circuit.clock.createAlarm(() => n64.switchOn());
  circuit.watch(PicoPin.led, (state) => {
    if (state === GPIOPinState.High) reaction.schedule(REACTION);
    else {
      reaction.cancel();
      n64.switchOff();
    }
  });
}

/** Plugs a Pico into port 1 of a console that is off. */
export function wireN64(circuit: PicoCircuit, options: VirtualN64Options & { attended?: boolean }): VirtualN64 {
  let port: JoybusPort | undefined;
  const sense = (): void => port?.sense(circuit.chip.gpio[PicoPin.joybus].inputValue);
  port = new JoybusPort(circuit.clock, (high) => {
    circuit.drive(PicoPin.joybus, high);
    sense();
  });
  circuit.watch(PicoPin.joybus, (state) => {
    sense();
    port.setPadDrive(state === GPIOPinState.Low ? "low" : state === GPIOPinState.High ? "high" : "released");
  });
  const n64 = new VirtualN64(circuit.clock, port, options);
  if (options.attended ?? true) attend(circuit, n64);
  return n64;
}
