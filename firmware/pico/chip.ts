import {
  CHIP_ID,
  CHIP_ID_REVISION_LSB,
  CLEAR,
  DMA,
  Dma,
  DmaCtrl,
  Fc0,
  IO_BANK0_CTRL,
  IO_BANK0_PIN_BYTES,
  Nvic,
  Resets,
  SET,
} from "./registers.ts";

const FIRST_IRQ_VECTOR = 16;
export const THUMB_BIT = 1;
const B2_REVISION = 2;
const CRYSTAL_KHZ = 12000;
/** As the SDK has them: a count takes about a millisecond. */
const COUNT_DELAY = 1;
const COUNT_INTERVAL = 10;

export const OLD_CHIP_LIMIT = "its RP2040 is revision B0 or B1, which can only be the N64 pad; a Switch pad needs B2";

/** B0 and B1 cannot take a USB buffer back (erratum E2), and can hang in reset behind the dock's hub (E5). */
export function hasSoundUsb(): boolean {
  return peek32(CHIP_ID) >>> CHIP_ID_REVISION_LSB >= B2_REVISION;
}

/** Counts a `ClockSource` against the crystal. */
export function measureKhz(source: number): number {
  while (peek32(Fc0.STATUS) & Fc0.RUNNING);
  poke32(Fc0.REF_KHZ, [CRYSTAL_KHZ, Fc0.NO_MINIMUM, Fc0.NO_MAXIMUM, COUNT_DELAY, COUNT_INTERVAL, source]);
  while (!(peek32(Fc0.STATUS) & Fc0.DONE));
  return peek32(Fc0.RESULT) >> Fc0.RESULT_KHZ_LSB;
}

/** Puts hardware blocks in their power-on state, and out of reset. */
export function resetBlocks(blocks: number): void {
  poke32(Resets.RESET + SET, blocks);
  poke32(Resets.RESET + CLEAR, blocks);
  while ((peek32(Resets.DONE) & blocks) !== blocks);
}

export function setPinFunction(pin: number, pinFunction: number): void {
  poke32(IO_BANK0_CTRL + IO_BANK0_PIN_BYTES * pin, pinFunction);
}

/** The SDK keeps the vector table in RAM. The handler gets the highest priority, above all of Espruino's. */
export function enableInterrupt(irq: number, handlerAddress: number): void {
  poke32(peek32(Nvic.VTOR) + 4 * (FIRST_IRQ_VECTOR + irq), handlerAddress | THUMB_BIT);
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
