// Ways to hang a Pico from outside, under either interpreter.

const [RAM, VTOR, NVIC_ICER, SOFTWARE_VECTOR] = [0x20000000, 0xe000ed08, 0xe000e180, 4 * (16 + 26)];
const BRANCH_TO_ITSELF = 0xe7fe;
const [UART_FLAGS, UART_BUSY] = [0x40034018, 0x8];

export const HANGS = {
  /** The firmware waits for the UART before it goes back to its base rate, which it does once the host is silent. */
  "the interpreter is in an endless loop": ({ pico, wire }) => {
    const { chip } = pico.circuit;
    const read = chip.readUint32.bind(chip);
    chip.readUint32 = (address) => (address === UART_FLAGS ? UART_BUSY : read(address));
    wire.toBoard.cut = true;
    pico.circuit.clock.after(1.5e9, () => {
      wire.toBoard.cut = false;
    });
  },
  "the handler is in an endless loop": ({ pico }) => {
    const { chip } = pico.circuit;
    const handler = chip.readUint32(chip.readUint32(VTOR) + SOFTWARE_VECTOR) & ~1;
    chip.sramView.setUint16(handler - RAM, BRANCH_TO_ITSELF, true);
  },
  "the handler is no longer entered": ({ pico }) => pico.circuit.chip.writeUint32(NVIC_ICER, 0x4000824),
};
