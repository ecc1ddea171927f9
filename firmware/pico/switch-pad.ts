// Starts and stops the hardware that makes the Pico a Switch pad.

import { PicoPin } from "../../core/link/pico-pins.ts";
import { ARENA, FIELDS } from "./arena.ts";
import { channelAddress, dmaControl, enableInterrupt, resetBlocks } from "./chip.ts";
import { Field } from "./memory-map.ts";
import { SWITCH_HANDLER, VSYNC_PROGRAM } from "./native/switch.static.ts";
import {
  ALARM2_BIT,
  Block,
  Channel,
  DMA,
  Dma,
  DmaCtrl,
  Dreq,
  Irq,
  Nvic,
  PIO0,
  Pio,
  SET,
  TIMER,
  Timer,
} from "./registers.ts";
import { attachUsb, detachUsb } from "./usb-device.ts";

/** Time for the interpreter to finish setting up before the first edge. */
const FIRST_EDGE_US = 50000;

/** Each word that PIO pushes starts one channel, which starts another to copy the timer and interrupt. */
export function startStamping(): void {
  const flags = DmaCtrl.WORDS | DmaCtrl.HIGH_PRIORITY;
  const stamper = channelAddress(Channel.stamp);
  poke32(stamper, [TIMER + Timer.TIMERAWL, FIELDS + Field.stamp, 1]);
  poke32(stamper + Dma.AL1_CTRL, dmaControl(Dreq.PERMANENT, Channel.pioEvent, flags));
  poke32(DMA + Dma.INTE0, 1 << Channel.stamp);
  const control = dmaControl(Dreq.PIO0_RX0, Channel.stamp, flags);
  poke32(channelAddress(Channel.pioEvent), [PIO0 + Pio.RXF0, FIELDS + Field.pioWord, 1, control]);
}

export function watchVsync(): void {
  // The pull-down keeps an unwired pin quiet.
  pinMode(PicoPin.vsync, "input_pulldown");
  poke32(PIO0 + Pio.INSTR_MEM0, VSYNC_PROGRAM);
  poke32(PIO0 + Pio.SM0_EXECCTRL, (VSYNC_PROGRAM.length - 1) << Pio.WRAP_TOP_LSB);
  poke32(PIO0 + Pio.SM0_PINCTRL, PicoPin.vsync << Pio.IN_BASE_LSB);
  poke32(PIO0 + Pio.CTRL, 1);
}

export function becomeSwitchPad(name: "hori" | "pro"): void {
  // The handler reads the controller, so it must not run while that is in reset.
  poke32(Nvic.ICER, (1 << Irq.TIMER_2) | (1 << Irq.USBCTRL) | (1 << Irq.DMA_0));
  detachUsb();
  resetBlocks(Block.USBCTRL);
  attachUsb(name);
  poke8(ARENA, SWITCH_HANDLER);
  poke32(FIELDS + Field.nextEdge, (peek32(TIMER + Timer.TIMERAWL) + FIRST_EDGE_US) | 0);
  poke32(TIMER + SET + Timer.INTE, ALARM2_BIT);
  for (const irq of [Irq.TIMER_2, Irq.USBCTRL, Irq.DMA_0]) enableInterrupt(irq, ARENA);
  // Entered once by hand, the handler sets its own alarm from then on.
  poke32(Nvic.ISPR, 1 << Irq.DMA_0);
}
