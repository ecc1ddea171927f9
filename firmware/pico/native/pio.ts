// PIO instructions, encoded as in the RP2040 datasheet, 3.4. Programs are loaded at address 0.

const JUMPS = { always: 0, "x--": 2, "!y": 3, "y--": 4, "x!=y": 5, pin: 6, "!osre": 7 } as const;
const SOURCES = { pins: 0, x: 1, y: 2, null: 3, isr: 6, osr: 7 } as const;
const MOVE_TARGETS = { x: 1, y: 2, isr: 6, osr: 7 } as const;
const OUT_TARGETS = { null: 3, pindirs: 4 } as const;
const MEMORY_WORDS = 32;

type Source = keyof typeof SOURCES;

export interface Instruction {
  opcode: number;
  target?: string;
}

/** A string is a label. */
export type Line = Instruction | string;

export const jmp = (condition: keyof typeof JUMPS, target: string): Instruction => ({
  opcode: JUMPS[condition] << 5,
  target,
});
export const waitForPin = (level: 0 | 1): Instruction => ({ opcode: 0x2020 | (level << 7) });
/** Clears the flag as it goes on. */
export const waitForFlag = (flag: number): Instruction => ({ opcode: 0x20c0 | flag });
export const raiseFlag = (flag: number): Instruction => ({ opcode: 0xc000 | flag });
export const shiftIn = (source: Source, bits: number): Instruction => ({
  opcode: 0x4000 | (SOURCES[source] << 5) | bits,
});
export const shiftOut = (target: keyof typeof OUT_TARGETS, bits: number): Instruction => ({
  opcode: 0x6000 | (OUT_TARGETS[target] << 5) | bits,
});
export const push: Instruction = { opcode: 0x8020 };
export const pushWithoutBlocking: Instruction = { opcode: 0x8000 };
export const pull: Instruction = { opcode: 0x80a0 };
/** With the FIFO empty, it takes x. */
export const pullWithoutBlocking: Instruction = { opcode: 0x8080 };
export const move = (target: keyof typeof MOVE_TARGETS, source: Source): Instruction => ({
  opcode: 0xa000 | (MOVE_TARGETS[target] << 5) | SOURCES[source],
});
export const moveInverted = (target: keyof typeof MOVE_TARGETS, source: Source): Instruction => ({
  opcode: move(target, source).opcode | 0x8,
});
export const nop = move("y", "y");
export const set = (target: "x" | "y", value: number): Instruction => ({
  opcode: 0xe000 | (MOVE_TARGETS[target] << 5) | value,
});

/** Idles for up to 31 cycles after the instruction, or 7 in a program that uses `sideSet`. */
export const thenIdle = (cycles: number, instruction: Instruction): Instruction => ({
  ...instruction,
  opcode: instruction.opcode | (cycles << 8),
});

/** For a machine with one optional side-set bit. */
export const sideSet = (value: 0 | 1, instruction: Instruction): Instruction => ({
  ...instruction,
  opcode: instruction.opcode | 0x1000 | (value << 11),
});

const isInstruction = (line: Line): line is Instruction => typeof line !== "string";

export function addressOf(label: string, lines: Line[]): number {
  if (!lines.includes(label)) throw new Error(`there is no label ${label}`);
  return lines.slice(0, lines.indexOf(label)).filter(isInstruction).length;
}

export function assemblePio(lines: Line[]): number[] {
  const program = lines.filter(isInstruction);
  if (program.length > MEMORY_WORDS) throw new RangeError(`${program.length} instructions do not fit a PIO block`);
  return program.map(({ opcode, target }) => opcode | (target ? addressOf(target, lines) : 0));
}
