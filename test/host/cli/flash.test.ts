import { readFileSync } from "node:fs";
import { crc32 } from "node:zlib";
import { expect, test } from "vitest";
import { describePort } from "../../../host/cli/commands/ports.ts";
import { framestick } from "../../support/cli.ts";

test("flash first names the Espruino that it needs, then installs the bundle on a virtual board", () => {
  const { status, stdout, stderr } = framestick("flash", "--json");
  const bundle = readFileSync("dist/firmware/pico.js");
  expect(stderr).toMatch(/^A Raspberry Pi Pico needs Espruino built from source, as a release build/);
  for (const fact of ["README_Building.md", "c5ff787", "Pico W", "RP2040-Zero", "Pico 2", "needs no compiler"])
    expect(stderr).toContain(fact);
  expect(stderr).not.toMatch(/Download|revision/);
  expect(JSON.parse(stdout)).toMatchObject({ outcome: "installed", crc: crc32(bundle), evidence: "virtual board" });
  expect(status).toBe(0);
});

test("flash names a missing port", () => {
  const { status, stderr } = framestick("flash", "--port", "no-such-port");
  expect(stderr).toContain("cannot open no-such-port: there is no such port");
  expect(status).toBe(2);
});

test.each([
  [{ vendorId: "2E8A", productId: "000A" }, "Raspberry Pi Pico: its own USB port, for `flash`"],
  [{ vendorId: "1a86", productId: "7523" }, "CH34x serial adapter, for `run`"],
  [{ vendorId: "2341", productId: "0043", manufacturer: "Arduino" }, "Arduino"],
  [{}, "not USB"],
])("ports tells what %o is", (ids, kind) => expect(describePort({ path: "port", ...ids }).kind).toBe(kind));
