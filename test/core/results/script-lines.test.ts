import { expect, test } from "vitest";
import { withLinesJson, withScriptLines } from "../../../core/results/script-lines.ts";

const lines = { word: "line", ofFrame: Uint32Array.from({ length: 100 }, (_, frame) => frame + 101) };
const notes = (text) => withScriptLines(text, lines).match(/(?<=\[).*(?=\])/g) ?? [];

test.each([
  ["6 frames too long, at 12 frames a step", []],
  ["each frame 16.67 ms", []],
  ["frame 75 of the recording", []],
  ["Assumes the camera yaws in frame 3.csv (timer 40 is frame 0).", []],
  ["on frame 5, 3 frames late", ["line 106"]],
  ["From frame  Not known\n12          speed", ["line 113"]],
  [
    "Validates  Ground spin\n3          4-6\n           9, left at once",
    ["3: line 104; 4-6: lines 105-107", "line 110"],
  ],
  ["Validates  Ground spin\n3          none: it expires unused on frame 8", ["3: line 104; 8: line 109"]],
  ["  spinning on   4-6   4-6", ["lines 105-107"]],
  ["17    no spin by 32  held", ["line 133"]],
  ["`expect spin by 9` on line 3 fails", ["line 110"]],
])("the lines beside %j", (text, expected) => expect(notes(text)).toEqual(expected));

test("JSON gives the lines of anchors and lag frames", () => {
  const json = { frames: 50, spins: [{ anchor: 1, frame: 31 }], timing: { lagFrames: [7] } };
  expect(withLinesJson(json, lines).lines).toEqual({ 1: 102, 7: 108, 31: 132 });
});
