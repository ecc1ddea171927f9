import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { GESTURES } from "../../../core/consoles/switch/gestures.ts";
import { InputError } from "../../../core/errors.ts";
import { parseScript } from "../../../core/formats/read.ts";
import { writeScript } from "../../../core/formats/write.ts";
import { lunaKitScript, planOf } from "./helpers.ts";

const runs = (numRuns) => ({ seed: 5, numRuns: numRuns * Number(process.env.FUZZ_FACTOR ?? 1) });
const integers = (count, most) =>
  fc.array(fc.integer({ min: -most, max: most }), { minLength: count, maxLength: count });
const stick = fc.oneof(
  integers(2, 32767).map((pair) => `(${pair})`),
  fc.tuple(fc.nat(36000), fc.constantFrom(1, 1, 0.11, 0)).map(([angle, radius]) => `${angle / 100} radius ${radius}`),
);
const buttons = fc.subarray("a b x y l r zl zr plus minus lstick rstick up down left right".split(" "));
const shake = fc.constantFrom(...GESTURES.map(({ word }) => word));
const anyMotion = fc.oneof(
  fc.constant(""),
  shake,
  integers(6, 32767).map((sample) => `motion (${sample})`),
);

function plans(motion, pressed = buttons) {
  const line = fc
    .tuple(fc.integer({ min: 1, max: 3 }), pressed, stick, stick, motion, fc.option(fc.string(), { freq: 2 }))
    .map(
      ([count, names, left, right, moved, comment]) =>
        `${count} ${names.join(" ")} stick ${left} camera ${right} ${moved} ${comment ? `#${comment}` : ""}`,
    );
  const block = fc.tuple(fc.integer({ min: 1, max: 4 }), fc.array(line, { minLength: 1, maxLength: 3 }));
  return fc
    .tuple(fc.constantFrom("nearest", "down"), fc.array(block, { minLength: 1, maxLength: 3 }))
    .map(([rounding, blocks]) =>
      [
        "framestick 1",
        `rounding ${rounding}`,
        ...blocks.flatMap(([times, lines]) => [`repeat ${times}`, ...lines, "end"]),
      ].join("\n"),
    );
}

const gesturesOf = ({ shakes }) =>
  shakes.filter(({ gesture }) => gesture !== "raw").map(({ frame, gesture }) => [frame, gesture]);
const careless = (text) => `\uFEFF${text.toUpperCase().replaceAll(" ", "  ").trimEnd().replaceAll("\n", " \r\n")}`;

test.each([
  ["plan", plans(anyMotion), {}],
  ["tsv-tas", plans(anyMotion), {}],
  ["nx-tas", plans(fc.constant("")), { shakeKeys: "buttons" }],
  ["nx-tas", plans(shake, fc.subarray(["a", "zl"])), { shakeKeys: "motion" }],
])("frames survive %s, however the file is saved (%#)", (format, texts, options) =>
  fc.assert(
    fc.asyncProperty(texts, async (text) => {
      const plan = await planOf(text);
      const { data } = await writeScript(plan, format);
      for (const saved of [data, Buffer.from(careless(data))]) {
        const script = await parseScript(saved, "copy", options);
        expect(script.format).toEqual(format);
        expect(script.plan.frames).toEqual(plan.frames);
        expect(gesturesOf(script.plan)).toEqual(gesturesOf(plan));
      }
    }),
    runs(40),
  ),
);

test.each([
  ["lunakit", anyMotion],
  ["stas", anyMotion],
  ["glams2", fc.constant("")],
])("frames that end neutral survive %s", (format, motion) =>
  fc.assert(
    fc.asyncProperty(plans(motion), async (text) => {
      const plan = await planOf(`${text}\n1 wait`);
      const script = await parseScript((await writeScript(plan, format)).data, "copy");
      expect(script.format).toEqual(format);
      expect(script.plan.frames).toEqual(plan.frames);
    }),
    runs(40),
  ),
);

test("SwiCC text is stable once its sticks have been rounded", () =>
  fc.assert(
    fc.asyncProperty(plans(fc.constant("")), async (text) => {
      const { data } = await writeScript(await planOf(text), "swicc");
      const { frames } = await planOf(data);
      expect((await planOf((await writeScript(await planOf(careless(data)), "swicc")).data)).frames).toEqual(frames);
    }),
    runs(4),
  ));

const SAMPLES = {
  plan: readFileSync("test/fixtures/version-1.plan"),
  "nx-TAS": Buffer.from("0 KEY_A;KEY_L 5;-7 0;0\n3 NONE 0;32767 1;1\n0 NONE 0;0 0;0\n"),
  "TSV-TAS": Buffer.from(
    '$n = 2*3\n$is2p = t\n$n\t[2]a/ls(!+@)\t[1]|cb|[?]m-u\n*\tzl\n4\tls(0)->ls(.5; #)\t"lg(1;2;3)"\n!\t[-2]x&la(0;1;0)\n',
  ),
  SwiCC: Buffer.from("; x\n{A, L1} (0 255 3) 4\n{U}\n7\n"),
  LunaKit: lunaKitScript(),
};
const pieces = fc.constantFrom(
  ...'\t\n ,;"()[]{}|/&*?!@#$=-+.019ceÿ',
  "",
  "->",
  "1e999",
  "constructor",
  "__proto__",
  "end",
);

test.each(Object.keys(SAMPLES))("damaged %s gives a plan that can be written, or a located error", (format) =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(fc.noBias(fc.nat(9999)), fc.nat(2), pieces), { maxLength: 4 }),
      async (edits) => {
        let bytes = SAMPLES[format];
        for (const [place, cut, piece] of edits) {
          const at = place % bytes.length;
          bytes = Buffer.concat([bytes.subarray(0, at), Buffer.from(piece, "latin1"), bytes.subarray(at + cut)]);
        }
        const result = await planOf(bytes).catch((error) => error);
        if (result instanceof Error) {
          expect(result).toBeInstanceOf(InputError);
          if (format !== "LunaKit") expect(result.location.line).toBeGreaterThan(0);
        } else if (result.frames.length < 1000)
          expect((await planOf((await writeScript(result, "plan")).data)).frames).toEqual(result.frames);
      },
    ),
    runs(250),
  ),
);
