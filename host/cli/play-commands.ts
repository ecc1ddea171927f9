import type { Command } from "commander";

export function addPlayCommands(_program: Command): void {}
