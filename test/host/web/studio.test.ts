import { describe, expect, test } from "vitest";
import { hasNoChromium, openStudio } from "./studio.ts";

describe.skipIf(hasNoChromium)("the studio in Chromium", () => {
  test("opens the script that the command names", async () => {
    const page = await openStudio({ file: "examples/sm64/wall-kick.plan" });
    expect(await page.getByRole("tabpanel").textContent()).toContain("wall-kick.plan");
  });
});
