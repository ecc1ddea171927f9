// What differs between the consoles, and what both need of the interrupt handler.

import type { PadName } from "../../core/consoles/pad.ts";
import { Ending, type RunProgress } from "../../core/link/messages.ts";
import type { Output } from "../output.ts";
import { ARENA, FIELDS } from "./arena.ts";
import { channelAddress, dmaControl, enableInterrupt, resetBlocks } from "./chip.ts";
import { Field, Initial, Tracing } from "./memory-map.ts";
import { Block, Channel, DMA, Dma, DmaCtrl, Dreq, Irq, Nvic, PIO0, Pio, TIMER, Timer } from "./registers.ts";
import { detachUsb } from "./usb-device.ts";

/** A DMA channel's TRANS_COUNT, which follows its READ_ADDR and WRITE_ADDR. */
const ONE_TRANSFER = 1;

export interface PadDriver extends Pick<Output, "status" | "start" | "finish"> {
  /** A USB pad times its own frames; any other is paced by the console's polls. */
  isUsb: boolean;
  /** The console's default lead-in. */
  leadInFrames: number;
  /** Only on a console whose runs wait for power-on: the lead-in for a game that is already under way. */
  joinFrames?: number;
  /** Sets up the hardware as that pad, in place of the last. */
  attach(pad: PadName): void;
  /** Called every few milliseconds. */
  serve(): void;
  tick(ms: number): void;
  waitsFor(): RunProgress["waitsFor"];
}

/** Each word that PIO0's first machine pushes starts one channel, which starts another to copy the timer and interrupt. */
export function startStamping(): void {
  const flags = DmaCtrl.WORDS | DmaCtrl.HIGH_PRIORITY;
  const stamper = channelAddress(Channel.stamp);
  poke32(stamper, [TIMER + Timer.TIMERAWL, FIELDS + Field.stamp, ONE_TRANSFER]);
  poke32(stamper + Dma.AL1_CTRL, dmaControl(Dreq.PERMANENT, Channel.pioEvent, flags));
  poke32(DMA + Dma.INTE0, 1 << Channel.stamp);
  const control = dmaControl(Dreq.PIO0_RX0, Channel.stamp, flags);
  poke32(channelAddress(Channel.pioEvent), [PIO0 + Pio.RXF0, FIELDS + Field.pioWord, ONE_TRANSFER, control]);
}

/** Takes the last pad off its console, and leaves its handler and both PIO blocks idle. */
export function retirePad(): void {
  poke32(
    Nvic.ICER,
    (1 << Irq.TIMER_1) | (1 << Irq.TIMER_2) | (1 << Irq.USBCTRL) | (1 << Irq.DMA_0) | (1 << Irq.SOFTWARE),
  );
  detachUsb();
  resetBlocks(Block.PIO0 | Block.PIO1);
  poke32(DMA + Dma.INTS0, 1 << Channel.stamp);
}

export function installHandler(image: Uint8Array, irqs: number[]): void {
  poke8(ARENA, image);
  for (const irq of irqs) enableInterrupt(irq, ARENA);
}

export function wakeHandler(): void {
  poke32(Nvic.ISPR, 1 << Irq.SOFTWARE);
}

/** Lets the handler play and trace. */
export function beginRun(leadInFrames: number): void {
  poke32(FIELDS + Field.frame, [
    -leadInFrames,
    Initial.traceWritten,
    Tracing.on,
    Initial.spansRead,
    Initial.repeats,
    Ending.none,
  ]);
}

/** The first reason stays. */
export function endRun(ending: number): void {
  if (!peek32(FIELDS + Field.ending)) poke32(FIELDS + Field.ending, ending);
  wakeHandler();
}
