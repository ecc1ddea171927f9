import { expect, test, vi } from "vitest";
import { FrameBuilder } from "../../../core/formats/frame-builder.ts";
import { parseScript } from "../../../core/formats/read.ts";

const SCRIPTS = {
  "TSV-TAS": (frames) => `$n = ${frames}\n$n\tls(90)\n!\tb\n`,
  plan: (frames) => `framestick 1\n${frames} stick 90\n${frames} b\n`,
};

test.each(Object.keys(SCRIPTS))("%s that passes the limit after a huge line fills no frames", async (format) => {
  const extendTo = vi.spyOn(FrameBuilder.prototype, "extendTo");
  await expect(parseScript(SCRIPTS[format](5_000_000), "script")).rejects.toThrow(/script:3.*limit of 5400000 frames/);
  expect(extendTo).not.toHaveBeenCalled();
  extendTo.mockRestore();

  const { length, leftStick, buttons } = (await parseScript(SCRIPTS[format](150_000), "script")).plan.frames;
  expect(length).toBe(300_000);
  expect(leftStick[299_999]).toBe(32767);
  expect(buttons[149_999]).toBe(0);
  expect(buttons[150_000]).toBe(2);
});
