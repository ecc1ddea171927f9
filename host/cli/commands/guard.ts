import type { Command } from "commander";
import { guardPort } from "../shared/port-guard.ts";

export function define(command: Command): void {
  command.argument("<port>").action(guardPort);
}
