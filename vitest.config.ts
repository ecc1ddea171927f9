import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig(({ mode }) => ({
  test: {
    include: [mode === "package" ? "test/**/*.check.ts" : "test/**/*.test.ts"],
    // By default one core is left idle. Tests on a real port also wait on the wall clock, which others can use.
    maxWorkers: availableParallelism() + 1,
    isolate: false,
    experimental: { viteModuleRunner: false, nodeLoader: false },
    // The emulators make much short-lived garbage.
    execArgv: ["--max-semi-space-size=64", "--import", new URL("test/typescript-hooks.js", import.meta.url).href],
    setupFiles: "test/each-file.ts",
    restoreMocks: true,
    unstubEnvs: true,
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
}));
