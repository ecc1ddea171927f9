import { describe, expect, test } from "vitest";
import { editScript } from "../../../core/formats/edit/edit-script.ts";
import { parseScript } from "../../../core/formats/read.ts";
import { lunaKitScript, planOf } from "./helpers.ts";

async function edit(content, at, remove, lines = "", options = {}) {
  const insert = await planOf(`framestick 1\n${lines}`);
  return editScript(await parseScript(content, "s", options), { at, remove, insert });
}

describe("TSV-TAS", () => {
  // biome-ignore format: a table
  test.each([
    ["a row is split, and keeps its variables and comment", "$a = 10\n7\tzl\tls($a)\t// run\n", [2, 1, "zl stick 90"],
      "$a = 10\n2\tzl\tls($a)\t// run\n1\tzl\tls(90)\t\n4\tzl\tls($a)\t\n", /no longer follow a variable/],
    ["a length goes on following its variable", "$n = 8\n$n\ta\n", [0, 1, "b"], "$n = 8\n1\tb\n$n - 1\ta\n"],
    ["equal frames lengthen a row", "5\tls(90)\n1\ta\n", [2, 0, "3 stick 90"], "8\tls(90)\n1\ta\n"],
    ["a loop is taken up in step", "9\tr/\n", [2, 1, "a"], "2\tr/\n1\ta\n6\t/r\n", /loop/],
    ["a chain of ! is pinned on one frame", "1\tls(0)\n9\tls(!+10)\n", [3, 1, "stick 180"],
      "1\tls(0)\n2\tls(!+10)\n1\tls(180)\n1\tls(40)\n5\tls(!+10)\n", /what ! stood for/],
    ["a length of ! keeps its value", "4\ta\n!\tb\n", [1, 1], "3\ta\n4\tb\n", /what ! stood for/],
    ["a hold is interrupted", "2\t[*]zl\n4\n1\tzl\n", [3, 1, "wait 1"], "2\t[3]zl|[1]|[3]zl\n4\n1\tzl\n", /lengths of its own/],
    ["a deleted row leaves its comment", "1\ta\n2\tb\t// jump\n1\tx\n", [1, 2], "1\ta\n// jump\n1\tx\n"],
    ["a CSV file's cell is quoted", "$a = 1;\n2;a;\n", [0, 1, "a stick (5, 6)"], '$a = 1;\n1;a;"lsx(5; 6)"\n1;a;\n'],
    ["a cell of two lines stays whole", '2\ta\t"// one\ntwo"\n3\tb\n', [3, 1, "x"], '2\ta\t"// one\ntwo"\n1\tb\n1\tx\n1\tb\n'],
  ])("%s", async (_, text, change, due, notice) => {
    const { data, notices } = await edit(text, ...change);
    expect(data).toBe(due);
    expect(notices).toEqual(notice ? [expect.stringMatching(notice)] : []);
  });

  test("a comment in Windows-1252 keeps its bytes, even on a row that is split", async () => {
    const { data } = await edit(Buffer.from("// é\r\n2\ta\t// ü ß\r\n", "latin1"), 1, 1, "b");
    expect(Buffer.from(data).toString("latin1")).toBe("// é\r\n1\ta\t// ü ß\r\n1\tb\t\r\n");
  });
});

test("nx-TAS keeps a line's spelling, its gaps and mixed line ends", async () => {
  const { data } = await edit("0  key_a 0;0\t0;0\r\n5 NONE 1;1 0;0\n9 NONE 2;2 0;0", 0, 3, "a stick 90\nwait 1\nb");
  expect(data).toBe("0  key_a 0;32767\t0;0\r\n2 KEY_B 0;0 0;0\r\n5 NONE 1;1 0;0\n9 NONE 2;2 0;0");
});

test("a yuzu recording keeps its dialect and its extra keys", async () => {
  const text = "0 KEY_A;KEY_SL; 0.5;0 0;0\n1 KEY_HOME; 0;0 7.25;0\n";
  expect((await edit(text, 0, 1, "b")).data).toBe("0 KEY_SL;KEY_B; 0.5;0 0;0\n1 KEY_HOME; 0;0 7.25;0\n");
  expect((await edit(text, 1, 1, "home stick 90\nx")).data).toContain("\n1 KEY_HOME; 0;32767 0;0\n2 KEY_X; 0;0 0;0\n");
});

test("SwiCC text says what it rounds", async () => {
  const { data, losses } = await edit("{A} 3 ; go\n", 1, 1, "stick (1000, 0)");
  expect(data).toBe("{A} 1 ; go\n{} (132 128 128 128) 1\n{A} 1\n");
  expect(losses).toEqual([expect.stringMatching(/rounded.*: frame 1\./)]);
});

test("an edit that cannot be made is refused with its cause", async () => {
  await expect(edit("3\ta\n", 2, 2)).rejects.toThrow("s: cannot change 2 frames at frame 2: the script has 3");
  await expect(edit("3\ta\n", 0, 3)).rejects.toThrow("its result cannot be read: the file is empty");
  await expect(edit(lunaKitScript(), 0, 1)).rejects.toThrow("the format lunakit cannot be edited in place");
});
