// Preloaded into a timed program, to tell the stopwatch its peak memory.
process.on("exit", () => require("node:fs").writeSync(3, String(process.resourceUsage().maxRSS / 1024)));
