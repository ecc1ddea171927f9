// The few ARMv6-M instructions that the interrupt handlers need, encoded as in the Architecture Reference Manual, A6.7.

export type Register = 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7;
export const [r0, r1, r2, r3, r4, r5, r6, r7]: Register[] = [0, 1, 2, 3, 4, 5, 6, 7];

const CONDITIONS = { eq: 0, ne: 1, cs: 2, cc: 3, mi: 4, pl: 5, hi: 8, ls: 9, lt: 11, gt: 12, le: 13 } as const;
const NOP = 0xbf00;

/** A load reaches 1,020 bytes ahead. Once one has waited this long, its constant goes after the next jump. */
const POOL_AFTER_BYTES = 600;

type Halfword = number | ((at: number) => number);

/** `value / unit`, checked to fit a field. */
function field(value: number, bits: number, unit = 1, signed = false): number {
  const scaled = value / unit;
  const least = signed ? -(2 ** (bits - 1)) : 0;
  if (!Number.isInteger(scaled) || scaled < least || scaled >= least + 2 ** bits)
    throw new RangeError(`${value} does not fit ${bits} bits of ${unit}`);
  return scaled & (2 ** bits - 1);
}

/** What an instruction at that offset sees as the word-aligned program counter. */
const literalBase = (at: number): number => (at + 4) & ~3;

/** Builds position-independent code, to be loaded at a word boundary. Arithmetic and `set` change the flags. */
export class Thumb {
  private readonly halfwords: Halfword[] = [];
  private readonly labels = new Map<string, number>();
  /** The constants that have no place yet, and where the first of them is loaded. */
  private literals: number[] = [];
  private firstLoadAt = 0;
  private pools = 0;

  label(name: string): void {
    if (this.labels.has(name)) throw new Error(`label ${name} stands twice`);
    this.labels.set(name, 2 * this.halfwords.length);
  }

  /** Loads any constant. */
  set(to: Register, value: number): void {
    if (value >= 0 && value < 256) {
      this.emit(0x2000 | (to << 8) | value);
      return;
    }
    if (this.literals.length === 0) this.firstLoadAt = 2 * this.halfwords.length;
    if (!this.literals.includes(value)) this.literals.push(value);
    const pool = `pool ${this.pools}`;
    const offset = 4 * this.literals.indexOf(value);
    this.emit((at) => 0x4800 | (to << 8) | field(this.offsetOf(pool) + offset - literalBase(at), 8, 4));
  }

  /** Loads the address that lies `offset` bytes after the start of the code. */
  address(to: Register, offset: number): void {
    this.emit((at) => 0xa000 | (to << 8) | field(offset - literalBase(at), 8, 4));
  }

  readonly ldr = this.withOffset(0x6800, 4);
  readonly str = this.withOffset(0x6000, 4);
  readonly ldrh = this.withOffset(0x8800, 2);
  readonly ldrb = this.withOffset(0x7800, 1);
  readonly strb = this.withOffset(0x7000, 1);
  readonly lsls = this.withOffset(0x0000, 1);
  readonly lsrs = this.withOffset(0x0800, 1);
  readonly adds = this.threeRegisters(0x1800);
  readonly subs = this.threeRegisters(0x1a00);
  readonly strIndexed = this.threeRegisters(0x5000);
  readonly strbIndexed = this.threeRegisters(0x5400);
  readonly ldrIndexed = this.threeRegisters(0x5800);
  readonly ldrhIndexed = this.threeRegisters(0x5a00);
  readonly ldrbIndexed = this.threeRegisters(0x5c00);
  readonly ands = this.twoRegisters(0x4000);
  readonly eors = this.twoRegisters(0x4040);
  readonly lsrsBy = this.twoRegisters(0x40c0);
  readonly orrs = this.twoRegisters(0x4300);
  readonly muls = this.twoRegisters(0x4340);
  readonly mvns = this.twoRegisters(0x43c0);
  readonly rev = this.twoRegisters(0xba00);
  readonly cmp = this.twoRegisters(0x4280);
  readonly movs = this.twoRegisters(0x0000);
  readonly cmpImmediate = this.withImmediate(0x2800);
  readonly addImmediate = this.withImmediate(0x3000);
  readonly subImmediate = this.withImmediate(0x3800);

  /** Shifts one bit of a register into the carry flag. */
  testBit(scratch: Register, from: Register, bit: number): void {
    this.lsrs(scratch, from, bit + 1);
  }

  branch(label: string): void {
    this.jump((at) => 0xe000 | field(this.distance(label, at), 11, 2, true));
  }

  branchIf(condition: keyof typeof CONDITIONS, label: string): void {
    this.emit((at) => 0xd000 | (CONDITIONS[condition] << 8) | field(this.distance(label, at), 8, 2, true));
  }

  call(label: string): void {
    this.emit((at) => 0xf000 | (field(this.distance(label, at), 22, 2, true) >> 11));
    this.emit((at) => 0xf800 | (field(this.distance(label, at - 2), 22, 2, true) & 0x7ff));
  }

  /** `bx lr` */
  return(): void {
    this.jump(0x4770);
  }

  /** `push {lr}`, for a routine that calls another. */
  enterRoutine(): void {
    this.emit(0xb500);
  }

  /** `pop {pc}` */
  leaveRoutine(): void {
    this.jump(0xbd00);
  }

  push(register: Register): void {
    this.emit(0xb400 | (1 << register));
  }

  pop(register: Register): void {
    this.emit(0xbc00 | (1 << register));
  }

  /** `push {r4-r7, lr}`: the processor has saved the rest. */
  enterHandler(): void {
    this.emit(0xb5f0);
  }

  /** `pop {r4-r7, pc}` */
  leaveHandler(): void {
    this.jump(0xbdf0);
  }

  assemble(maxBytes: number): Uint8Array {
    this.placeLiterals();
    const image = Uint16Array.from(this.halfwords, (halfword, index) =>
      typeof halfword === "number" ? halfword : halfword(2 * index),
    );
    if (image.byteLength > maxBytes) throw new RangeError(`${image.byteLength} bytes of code exceed ${maxBytes}`);
    return new Uint8Array(image.buffer);
  }

  private emit(halfword: Halfword): void {
    this.halfwords.push(halfword);
  }

  /** An instruction that never goes on to the next, so that constants can follow it. */
  private jump(halfword: Halfword): void {
    this.emit(halfword);
    if (this.literals.length > 0 && 2 * this.halfwords.length - this.firstLoadAt > POOL_AFTER_BYTES)
      this.placeLiterals();
  }

  private placeLiterals(): void {
    if (this.halfwords.length % 2) this.emit(NOP);
    this.label(`pool ${this.pools++}`);
    this.halfwords.push(...this.literals.flatMap((word) => [word, word >>> 16]));
    this.literals = [];
  }

  private offsetOf(label: string): number {
    const target = this.labels.get(label);
    if (target === undefined) throw new Error(`there is no label ${label}`);
    return target;
  }

  private distance(label: string, at: number): number {
    return this.offsetOf(label) - at - 4;
  }

  private withOffset(opcode: number, unit: number): (value: Register, base: Register, offset: number) => void {
    return (value, base, offset) => this.emit(opcode | (field(offset, 5, unit) << 6) | (base << 3) | value);
  }

  private threeRegisters(opcode: number): (value: Register, first: Register, second: Register) => void {
    return (value, first, second) => this.emit(opcode | (second << 6) | (first << 3) | value);
  }

  private twoRegisters(opcode: number): (first: Register, second: Register) => void {
    return (first, second) => this.emit(opcode | (second << 3) | first);
  }

  private withImmediate(opcode: number): (register: Register, value: number) => void {
    return (register, value) => this.emit(opcode | (register << 8) | field(value, 8));
  }
}
