// Runs before each test file. The files share their modules, so each must leave the process as it found it.

import { afterAll } from "vitest";
import { fileCleanUps } from "./support/cli.ts";

afterAll(() => Promise.all(fileCleanUps.splice(0).map((cleanUp) => cleanUp())));
