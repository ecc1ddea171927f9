import type { Command } from "commander";

export function addStorageCommands(_program: Command): void {}
