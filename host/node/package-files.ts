import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** The path of a file that ships in the package, from source and from the bundle alike. */
export function packageFile(...segments: string[]): string {
  return join(dirname(createRequire(import.meta.url).resolve("framestick/package.json")), ...segments);
}
