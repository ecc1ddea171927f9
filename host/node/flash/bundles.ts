import { readFileSync } from "node:fs";
import { crc32 } from "node:zlib";
import { FramestickError } from "../../../core/errors.ts";
import { packageFile } from "../files.ts";

/** A compiled bundle, checked against the build's manifest. */
export function readBundle(name: string): Buffer {
  const path = (file: string): string => packageFile("dist", "firmware", file);
  try {
    const code = readFileSync(path(`${name}.js`));
    if (crc32(code) === JSON.parse(readFileSync(path("manifest.json"), "utf8"))[name].crc) return code;
  } catch {
    // A missing file has the same cure as a damaged one.
  }
  throw new FramestickError(`${path(`${name}.js`)} is missing or damaged; build or install Framestick again`);
}
