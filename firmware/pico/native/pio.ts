// PIO instructions, encoded as in the RP2040 datasheet, 3.4. Programs are loaded at address 0 and use no side-set.

const JUMPS = { always: 0, "x--": 2 } as const;
const SET_TARGETS = { x: 1 } as const;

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
export const pushWithoutBlocking: Instruction = { opcode: 0x8000 };
export const set = (target: keyof typeof SET_TARGETS, value: number): Instruction => ({
  opcode: 0xe000 | (SET_TARGETS[target] << 5) | value,
});

/** Idles for up to 31 cycles after the instruction. */
export const thenIdle = (cycles: number, instruction: Instruction): Instruction => ({
  ...instruction,
  opcode: instruction.opcode | (cycles << 8),
});

export function assemblePio(lines: Line[]): number[] {
  const isInstruction = (line: Line): line is Instruction => typeof line !== "string";
  const addressOf = (label: string): number => {
    if (!lines.includes(label)) throw new Error(`there is no label ${label}`);
    return lines.slice(0, lines.indexOf(label)).filter(isInstruction).length;
  };
  return lines.filter(isInstruction).map(({ opcode, target }) => opcode | (target ? addressOf(target) : 0));
}
