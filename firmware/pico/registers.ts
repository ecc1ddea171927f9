// The RP2040's registers, named as in its datasheet and the Pico SDK's hardware_regs.

/** Added to a register's address, they flip, set or clear the written bits atomically. USB's DPRAM has none. */
export const XOR = 0x1000;
export const SET = 0x2000;
export const CLEAR = 0x3000;

/** The Pico SDK's default, and so Espruino's. The PIO programs count on it. */
export const SYSTEM_HZ = 125000000;
export const CHIP_ID = 0x40000000;
export const CHIP_ID_REVISION_LSB = 28;
export const SIO_GPIO_IN = 0xd0000004;
export const SIO_GPIO_OUT_XOR = 0xd000001c;
export const IO_BANK0_CTRL = 0x40014004;
/** Each pin has a STATUS and a CTRL register. */
export const IO_BANK0_PIN_BYTES = 8;
export const PinFunction = { UART: 2, PIO1: 7 } as const;
/** Beside a function: whatever that asks for, the pin is never driven high. */
export const OUTOVER_LOW = 0x200;

export const Resets = { RESET: 0x4000c000, DONE: 0x4000c008 } as const;
export const Block = { DMA: 0x4, PIO0: 0x400, PIO1: 0x800, UART0: 0x400000, USBCTRL: 0x1000000 } as const;

/** The frequency counter in CLOCKS. MIN_KHZ, MAX_KHZ, DELAY, INTERVAL and SRC follow REF_KHZ. */
export const Fc0 = {
  REF_KHZ: 0x40008080,
  STATUS: 0x40008098,
  RESULT: 0x4000809c,
  DONE: 0x10,
  RUNNING: 0x100,
  NO_MINIMUM: 0,
  NO_MAXIMUM: 0x1ffffff,
  RESULT_KHZ_LSB: 5,
} as const;
export const ClockSource = { SYS: 0x9, PERI: 0xa } as const;

export const Psm = { WDSEL: 0x40010008, ALL_BUT_OSCILLATORS: 0x1fffc } as const;
export const Watchdog = { CTRL: 0x40058000, LOAD: 0x40058004, SCRATCH0: 0x4005800c, ENABLE: 0x40000000 } as const;

export const Nvic = {
  ISER: 0xe000e100,
  ICER: 0xe000e180,
  ISPR: 0xe000e200,
  IPR: 0xe000e400,
  VTOR: 0xe000ed08,
} as const;
/** The SDK has timer alarm 3, and Espruino claims alarm 0 when it needs one. Only software raises 26 to 31. */
export const Irq = { TIMER_1: 1, TIMER_2: 2, USBCTRL: 5, DMA_0: 11, SOFTWARE: 26 } as const;

export const TIMER = 0x40054000;
export const Timer = { ALARM1: 0x14, ALARM2: 0x18, TIMERAWL: 0x28, INTR: 0x34, INTE: 0x38 } as const;
export const ALARM1_BIT = 2;
export const ALARM2_BIT = 4;

export const Uart = {
  DR: 0x40034000,
  FR: 0x40034018,
  IBRD: 0x40034024,
  CR: 0x40034030,
  DMACR: 0x40034048,
  FBRD_BITS: 6,
  FBRD_MASK: 0x3f,
  FR_BUSY: 0x8,
  LCR_H_8_BITS_WITH_FIFO: 0x70,
  CR_ENABLE_BOTH_WAYS: 0x301,
  DMACR_BOTH_WAYS: 0x3,
} as const;

export const DMA = 0x50000000;
export const Dma = {
  CHANNEL_BYTES: 0x40,
  TRANS_COUNT: 0x8,
  AL1_CTRL: 0x10,
  AL1_TRANS_COUNT_TRIG: 0x1c,
  INTE0: 0x404,
  INTS0: 0x40c,
} as const;
export const DmaCtrl = {
  EN: 0x1,
  HIGH_PRIORITY: 0x2,
  WORDS: 0x8,
  INCR_READ: 0x10,
  INCR_WRITE: 0x20,
  RING_SIZE_LSB: 6,
  RING_ON_WRITE: 0x400,
  CHAIN_TO_LSB: 11,
  TREQ_SEL_LSB: 15,
} as const;
export const Dreq = { PIO0_RX0: 4, UART0_TX: 20, UART0_RX: 21, PERMANENT: 63 } as const;
/** Espruino uses no DMA, so the channels are ours to give out. */
export const Channel = { uartReceive: 0, uartSend: 1, pioEvent: 2, stamp: 3 } as const;

export const PIO0 = 0x50200000;
export const PIO1 = 0x50300000;
export const Pio = {
  CTRL: 0x0,
  FSTAT: 0x4,
  TXF0: 0x10,
  TXF1: 0x14,
  RXF0: 0x20,
  RXF1: 0x24,
  INSTR_MEM0: 0x48,
  SM0_CLKDIV: 0xc8,
  SM0_EXECCTRL: 0xcc,
  SM0_SHIFTCTRL: 0xd0,
  SM0_INSTR: 0xd8,
  SM0_PINCTRL: 0xdc,
  SM1_CLKDIV: 0xe0,
  SM1_PINCTRL: 0xf4,
  /** The bits of CTRL's SM_ENABLE. */
  SM0_ENABLE: 0x1,
  SM1_ENABLE: 0x2,
  TXEMPTY0_BIT: 24,
  WRAP_BOTTOM_LSB: 7,
  WRAP_TOP_LSB: 12,
  JMP_PIN_LSB: 24,
  /** SIDE_EN and SIDE_PINDIR. */
  OPTIONAL_SIDE_PINDIR: 0x60000000,
  FJOIN_TX: 0x40000000,
  SIDESET_BASE_LSB: 10,
  IN_BASE_LSB: 15,
  OUT_COUNT_LSB: 20,
  SIDESET_COUNT_LSB: 29,
} as const;

export const USBCTRL = 0x50110000;
export const Usb = {
  ADDR_ENDP: 0x0,
  MAIN_CTRL: 0x40,
  SOF_RD: 0x48,
  SIE_CTRL: 0x4c,
  SIE_STATUS: 0x50,
  BUFF_STATUS: 0x58,
  EP_ABORT: 0x60,
  EP_ABORT_DONE: 0x64,
  EP_STALL_ARM: 0x68,
  MUXING: 0x74,
  INTE: 0x90,
  INTS: 0x98,
} as const;
export const UsbBits = {
  CONTROLLER_EN: 0x1,
  PULLUP_EN: 0x10000,
  EP0_INT_1BUF: 0x20000000,
  TO_PHY_WITH_SOFTCON: 0x9,
  FORCE_VBUS_DETECT: 0xc,
  /** BUFF_STATUS, and each `UsbInterrupt`. */
  INTERRUPTS: 0x15010,
} as const;
/** Bit numbers in INTS. Each stays set until its bit in SIE_STATUS is written. */
export const UsbInterrupt = { BUS_RESET: 12, DEV_SUSPEND: 14, SETUP_REQ: 16 } as const;
/** Also a bit number in INTS, but one that a read of SOF_RD clears. */
export const DEV_SOF = 17;
export const SOF_NUMBER_BITS = 11;
/** SUSPENDED reads as the bus's present state, while writing it clears DEV_SUSPEND, which latches a change of that. */
export const SieStatus = { SUSPENDED: 0x10, SETUP_REC: 0x20000, BUS_RESET: 0x80000 } as const;

export const DPRAM = 0x50100000;
export const Dpram = {
  ENDPOINT_CONTROL: 0x0,
  BUFFER_CONTROL: 0x80,
  /** In both of those tables, each endpoint has an IN register and then an OUT register. */
  ENDPOINT_BYTES: 8,
  OUT_OFFSET: 4,
  EP0_BUFFER: 0x100,
  BYTES_TO_CLEAR: 0x100,
} as const;
export const IN_BUFFER = 0x180;
export const OUT_BUFFER = 0x1c0;
/** Enabled, an interrupt for each buffer, and the interrupt transfer type. */
export const INTERRUPT_ENDPOINT = 0xac000000;
export const BufferControl = { LENGTH: 0x3ff, AVAILABLE: 0x400, STALL: 0x800, DATA1: 0x2000, FULL: 0x8000 } as const;
export const PACKET_BYTES = 64;
