import { expect, test } from "vitest";
import { yawOf } from "../../../../core/games/sm64/arithmetic.ts";

// The answers are those of `atan2s` in the decompiled game (n64decomp/sm64).
test.each([
  [0, 0, 0],
  [1, 0.5, 4836],
  [-1, -1, -24576],
  [-1, 0, -32768],
  // Only float32 rounding takes these up to the table's next entry.
  [1, 0.00048828122, 10],
  [3, 0.0014648436, 10],
])("the yaw of z = %d and x = %d is %d", (z, x, yaw) => {
  expect(yawOf(z, Math.fround(x))).toBe(yaw);
});
