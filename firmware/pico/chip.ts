import { CLEAR, DMA, Dma, DmaCtrl, IO_BANK0_CTRL, Nvic, Resets, SET } from "./registers.ts";

const FIRST_IRQ_VECTOR = 16;

/** Puts hardware blocks in their power-on state, and out of reset. */
export function resetBlocks(blocks: number): void {
  poke32(Resets.RESET + SET, blocks);
  poke32(Resets.RESET + CLEAR, blocks);
  while ((peek32(Resets.DONE) & blocks) !== blocks);
}

export function setPinFunction(pin: number, pinFunction: number): void {
  poke32(IO_BANK0_CTRL + 8 * pin, pinFunction);
}

/** The SDK keeps the vector table in RAM. The handler gets the highest priority, above all of Espruino's. */
export function enableInterrupt(irq: number, handlerAddress: number): void {
  poke32(peek32(Nvic.VTOR) + 4 * (FIRST_IRQ_VECTOR + irq), handlerAddress | 1);
  const priorities = Nvic.IPR + (irq & ~3);
  poke32(priorities, peek32(priorities) & ~(0xff << (8 * (irq & 3))));
  poke32(Nvic.ISER, 1 << irq);
}

export function channelAddress(channel: number): number {
  return DMA + channel * Dma.CHANNEL_BYTES;
}

/** A channel that is chained to itself starts no other. */
export function dmaControl(dreq: number, chainTo: number, flags: number): number {
  return DmaCtrl.EN | (dreq << DmaCtrl.TREQ_SEL_LSB) | (chainTo << DmaCtrl.CHAIN_TO_LSB) | flags;
}
