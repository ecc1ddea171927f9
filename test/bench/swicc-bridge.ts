// What SwiCC's firmware needs of the chip and our model lacks. Its own code is not changed, and each bridge can only
// flatter it: core 1 takes none of its time, and its UART has a FIFO where the real one is set to hold one byte.

const SIO = { FIFO_ST: 0x50, FIFO_WR: 0x54, FIFO_RD: 0x58 };
const [FIFO_VALID, FIFO_READY] = [1, 2];
const UART = { FR: 0x18, IMSC: 0x38 };
const RECEIVE_BIT = 0x10;
const UART0_IRQ = 20;

/** Core 1 only blinks a LED. It never runs here, but its start is answered as the boot ROM does: with an echo. */
function echoForCore1({ sio }) {
  const echoes = [];
  const [read, write] = [sio.readUint32.bind(sio), sio.writeUint32.bind(sio)];
  sio.readUint32 = (offset) => {
    if (offset === SIO.FIFO_ST) return FIFO_READY | (echoes.length > 0 ? FIFO_VALID : 0);
    return offset === SIO.FIFO_RD ? echoes.shift() : read(offset);
  };
  sio.writeUint32 = (offset, value) => (offset === SIO.FIFO_WR ? echoes.push(value) : write(offset, value));
}

/** The interrupt stands while it is unmasked and a byte waits. */
function raiseUartInterrupts(chip) {
  const { uart0 } = chip;
  const read = uart0.readUint32.bind(uart0);
  const update = () => chip.setInterrupt(UART0_IRQ, Boolean(read(UART.IMSC) & ~read(UART.FR) & RECEIVE_BIT));
  for (const method of ["receive", "readUint32", "writeUint32"]) {
    const original = uart0[method].bind(uart0);
    uart0[method] = (...args) => {
      const result = original(...args);
      update();
      return result;
    };
  }
}

/** To clear a stall, its TinyUSB writes an armed buffer's control word back. Our model forbids that as a race. */
function allowUnchangedUsbWrites({ usb, usbDPRAMView }) {
  const check = usb.beforeWrite.bind(usb);
  usb.beforeWrite = (offset, value) => {
    if (offset % 4 !== 0 || usbDPRAMView.getUint32(offset, true) !== value >>> 0) check(offset, value);
  };
}

export function bridgeSwicc(chip) {
  allowUnchangedUsbWrites(chip);
  echoForCore1(chip);
  raiseUartInterrupts(chip);
}
