// The OUT endpoint. Rumble comes up to every poll, and each report builds on the last, so none may wait for JavaScript.

import { PRO_OUTPUT_RUMBLE, PRO_OUTPUT_SUBCOMMAND } from "../../../core/consoles/switch/pads/pro-protocol.ts";
import {
  CODE_BITS,
  FAINTEST_LEVEL,
  FULL_LEVEL,
  keepsLevel,
  levelOfCode,
  levelOfCommand,
  MOTOR_OFFSETS,
  RUMBLE_FORMS,
  RUMBLE_REPORT_BYTES,
} from "../../../core/consoles/switch/pads/rumble-codes.ts";
import { EventKind } from "../../../core/link/events.ts";
import { Field, REQUEST, REQUEST_BYTES, RUMBLE_LEVELS, RUMBLE_TABLES, RUMBLE_TABLES_BYTES } from "../memory-map.ts";
import { BufferControl, DPRAM, OUT_BUFFER, PACKET_BYTES, TIMER, Timer } from "../registers.ts";
import { increment, load, pointTo, store, storeConstant, test } from "./span-routines.ts";
import { r0, r1, r2, r3, r4, r5, r6, type Thumb } from "./thumb.ts";

const FULL_BIT = 15;
const LENGTH_BITS = 10;
const WORD_BYTES = 4;

/** A form is its mask and its bits, then a byte for each code that bears on a level, then a zero. */
const FORM_BYTES = 16;
const Step = { atBits: 5, highBandBit: 5, levelBit: 6, present: 0x80 } as const;
/** After the forms, a halfword for each command and each 7-bit level: what it adds, above a bit for "to the old level". */
const EFFECTS = RUMBLE_FORMS.length * FORM_BYTES;
const COMMANDS = 1 << CODE_BITS.command;
/** Keeps what an effect adds positive. */
const BIAS = 4;

export function rumbleTables(): Uint8Array {
  const effects = [
    ...Array.from({ length: COMMANDS }, (_, each) => ((levelOfCommand(each) + BIAS) << 1) | Number(keepsLevel(each))),
    ...Array.from({ length: 1 << CODE_BITS.level }, (_, each) => (levelOfCode(each) + BIAS) << 1),
  ];
  const tables = new Uint8Array(RUMBLE_TABLES_BYTES);
  for (const [index, { mask, bits, samples }] of RUMBLE_FORMS.entries()) {
    const steps = samples
      .flat()
      .filter(({ kind }) => kind !== "pitch")
      .map(({ kind, band, at }) => (Number(kind === "level") << Step.levelBit) | (band << Step.highBandBit) | at);
    new Int32Array(tables.buffer, index * FORM_BYTES).set([mask, bits]);
    tables.set(
      steps.map((step) => Step.present | step),
      index * FORM_BYTES + 2 * WORD_BYTES,
    );
  }
  new Uint16Array(tables.buffer, EFFECTS).set(effects);
  return tables;
}

/** `followMotor`: applies the word in r4 to the two levels at r5. r6 has the bits of all four before this report. */
function followMotorRoutine(code: Thumb): void {
  code.label("followMotor");
  pointTo(code, r3, RUMBLE_TABLES - FORM_BYTES);
  code.label("nextForm");
  code.addImmediate(r3, FORM_BYTES);
  code.ldr(r0, r3, 0);
  code.ands(r0, r4);
  code.ldr(r1, r3, WORD_BYTES);
  code.cmp(r0, r1);
  code.branchIf("ne", "nextForm");

  code.label("nextStep");
  code.ldrb(r2, r3, 2 * WORD_BYTES);
  code.cmpImmediate(r2, 0);
  code.branchIf("ne", "takeStep");
  code.return();
  code.label("takeStep");
  code.addImmediate(r3, 1);
  code.set(r1, (1 << Step.atBits) - 1);
  code.ands(r1, r2);
  code.movs(r0, r4);
  code.lsrsBy(r0, r1);
  code.set(r1, (1 << CODE_BITS.level) - 1);
  code.ands(r0, r1);
  code.addImmediate(r0, COMMANDS);
  code.testBit(r1, r2, Step.levelBit);
  code.branchIf("cs", "effectChosen");
  code.set(r1, COMMANDS - 1);
  code.ands(r0, r1);
  code.label("effectChosen");
  code.lsls(r0, r0, 1);
  pointTo(code, r1, RUMBLE_TABLES + EFFECTS);
  code.ldrhIndexed(r0, r1, r0);

  code.lsls(r2, r2, 31 - Step.highBandBit);
  code.lsrs(r2, r2, 31);
  code.lsls(r2, r2, 2);
  code.lsrs(r0, r0, 1);
  code.branchIf("cc", "added");
  code.ldrIndexed(r1, r5, r2);
  code.adds(r0, r0, r1);
  code.label("added");
  code.subImmediate(r0, BIAS);
  code.branchIf("pl", "notBelowSilence");
  code.set(r0, 0);
  code.label("notBelowSilence");
  code.set(r1, FULL_LEVEL);
  code.cmp(r0, r1);
  code.branchIf("ls", "clamped");
  code.movs(r0, r1);
  code.label("clamped");
  code.strIndexed(r0, r5, r2);
  code.cmpImmediate(r0, FAINTEST_LEVEL);
  code.branchIf("cc", "nextStep");
  code.cmpImmediate(r6, FAINTEST_LEVEL);
  code.branchIf("cs", "nextStep");
  storeConstant(code, Field.rumbled, 1);
  code.branch("nextStep");
}

/** Into r4, from the packet at r6, where it is not aligned. */
function loadMotorWord(code: Thumb, offset: number): void {
  code.ldrh(r0, r6, offset);
  code.ldrh(r4, r6, offset + 2);
  code.lsls(r4, r4, 16);
  code.orrs(r4, r0);
}

/** `keepRumble`: traces and follows the packet at r6, whose length is in the low bits of r0, if it holds rumble. Keeps r4 and r5. */
function keepRumbleRoutine(code: Thumb): void {
  code.label("keepRumble");
  code.enterHandler();
  code.lsls(r0, r0, 32 - LENGTH_BITS);
  code.lsrs(r0, r0, 32 - LENGTH_BITS);
  code.cmpImmediate(r0, MOTOR_OFFSETS[1] + WORD_BYTES);
  code.branchIf("cc", "rumbleKept");
  code.ldrb(r0, r6, 0);
  code.cmpImmediate(r0, PRO_OUTPUT_RUMBLE);
  code.branchIf("eq", "holdsRumble");
  code.cmpImmediate(r0, PRO_OUTPUT_SUBCOMMAND);
  code.branchIf("ne", "rumbleKept");
  code.label("holdsRumble");
  code.set(r0, TIMER);
  code.ldr(r0, r0, Timer.TIMERAWL);
  code.set(r1, EventKind.rumble);
  code.set(r2, 0);
  code.set(r3, RUMBLE_REPORT_BYTES);
  code.call("traceBytes");

  pointTo(code, r5, RUMBLE_LEVELS);
  loadMotorWord(code, MOTOR_OFFSETS[1]);
  code.push(r4);
  loadMotorWord(code, MOTOR_OFFSETS[0]);
  code.set(r6, 0);
  for (let band = 0; band < 2 * MOTOR_OFFSETS.length; band++) {
    code.ldr(r1, r5, WORD_BYTES * band);
    code.orrs(r6, r1);
  }
  code.call("followMotor");
  code.addImmediate(r5, 2 * WORD_BYTES);
  code.pop(r4);
  code.call("followMotor");
  code.label("rumbleKept");
  code.leaveHandler();
}

export function rumbleRoutines(code: Thumb): void {
  keepRumbleRoutine(code);
  followMotorRoutine(code);
}

/**
 * Empties and arms the OUT buffer. Any packet but plain rumble is copied for JavaScript, and stays where it is while
 * the last copy is unread: the controller then answers NAK, and the next interrupt tries again.
 */
export function outputInterrupt(code: Thumb): void {
  test(code, r4, Field.outControl);
  code.branchIf("eq", "outputDone");
  code.ldr(r5, r4, 0);
  code.testBit(r0, r5, FULL_BIT);
  code.branchIf("cc", "outputDone");
  code.set(r6, DPRAM + OUT_BUFFER);
  code.ldrb(r0, r6, 0);
  code.cmpImmediate(r0, PRO_OUTPUT_RUMBLE);
  code.branchIf("eq", "outputTaken");
  test(code, r0, Field.request);
  code.branchIf("ne", "outputDone");
  pointTo(code, r1, REQUEST);
  for (let offset = 0; offset < REQUEST_BYTES; offset += WORD_BYTES) {
    code.ldr(r0, r6, offset);
    code.str(r0, r1, offset);
  }
  store(code, Field.request, r5);
  increment(code, Field.usbEvents);

  // AVAILABLE must follow the rest of the word by 12 cycles or more (datasheet 4.1.2.5.3); the call takes longer.
  code.label("outputTaken");
  load(code, r1, Field.outToggle);
  code.set(r0, BufferControl.DATA1);
  code.eors(r1, r0);
  store(code, Field.outToggle, r1);
  code.addImmediate(r1, PACKET_BYTES);
  code.str(r1, r4, 0);
  code.movs(r0, r5);
  code.set(r5, BufferControl.AVAILABLE);
  code.orrs(r5, r1);
  code.call("keepRumble");
  code.str(r5, r4, 0);
  code.label("outputDone");
}
