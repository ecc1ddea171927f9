import { describe, expect, test } from "vitest";
import { editScript } from "../../../core/formats/edit/edit-script.ts";
import { LiveScript } from "../../../core/formats/edit/live-script.ts";
import { patchLines } from "../../../core/formats/edit/patch-lines.ts";
import { differingFrames } from "../../../core/formats/edit/splice.ts";
import { parseScript } from "../../../core/formats/read.ts";
import { seededRandom } from "../../../core/random.ts";
import { planOf } from "../../support/plans.ts";

const ROUNDS = Number(process.env.RUNS ?? 30);
const random = seededRandom(Number(process.env.SEED ?? 18));
const below = (count) => Math.floor(random() * count);
const pick = (choices) => choices[below(choices.length)];

// biome-ignore format: a table
const FORMATS = {
  plan: {
    head: ["framestick 1", "let n = 3", "label top"],
    plain: ["2 a", "stick 33", "3 b stick 90 step 7", "4 wait", "1 shake", "stick bytes (3, 200)", "pattern rotate 90 ccw", "6 y", "2 zl", "stick 0", "repeat 2\n1 a\nrepeat 3\n2 x\nend\nend"],
    odd: ["# note", "", "$n y", "let n = 5", "hold zl", "hold stick 12", "release all", "tap x for 9 after 2", "rounding down", "expect move run", "expect no spin by top + 40", "start run speed 9", "repeat 3\n2 a\nstick 5\n1 b\nend", "include part.plan", "5 a # why", "wait for key", "repeat 1\n1 a\n1 b\nend"],
    broken: ["2 q", "end", "repeat 2"],
  },
  "tsv-tas": {
    head: ["$n = 4", "3\tx"],
    plain: ["2\ta", "\tls(33)", "3\tb\tls(0.5; 90)", "4", "", "1\tm", "5\ta/b\trs(@*5)"],
    odd: ["// note", "$n\ty", "$n = 6", "2\t[9]y", "2\t[7]ls(4)", "3\tls(!+7)", "!\ta", "4\ta|[2]b", "2\tla(1; 0; 0)", "$ls_offset = 10"],
    broken: ["2\tq", "*\tb", "2\t[-5]ls(0; 0)"],
  },
  swicc: { head: ["{A} 2"], plain: ["{B} (0 255) 2", "{} 3", "(12 200 128 3)", "{L2 Y}"], odd: ["; note", "", "{A} 2 ; why"], broken: ["{Q}"] },
  "nx-tas": { head: ["# KEY_A 0;0 0;0"], plain: ["# KEY_B 0;32767 0;0", "# NONE -5;7 9;9", "# KEY_L;KEY_DUP 0;0 0;0"], odd: [""], broken: ["# KEY_Q 0;0 0;0"] },
};

const readIncluded = (name) => ({ name, content: "2 x\nhold y\n3 stick 180\n" });

function randomLines({ head, plain, odd }) {
  const lines = [...head, ...Array.from({ length: 300 }, () => pick(random() < 0.02 ? odd : plain))];
  return `${lines.join("\n")}\n`.split("\n").map((line, at) => line.replace(/^#(?= [KN])/, 2 * at));
}

function comparable({ plan, frameLines }) {
  const lineless = (items) => items?.map(({ line, ...item }) => item);
  const { frames, shakes, world, waits, scriptLines, ...rest } = plan;
  const gestures = lineless(shakes).filter(({ gesture }) => gesture !== "raw");
  return { ...rest, gestures, world: lineless(world), waits: lineless(waits), frameLines: frameLines.join() };
}

function expectSameFrames(got, due, message) {
  expect(got.frames.length, message).toBe(due.frames.length);
  expect(differingFrames(got, due, 0, due.frames.length), message).toEqual([]);
}

describe.each(Object.entries(FORMATS))("a long text in %s", (_, format) => {
  const options = { readIncluded, shakeKeys: "motion" };
  const readable = (tries = 20) =>
    LiveScript.read(randomLines(format), "a", options).catch((error) =>
      tries ? readable(tries - 1) : Promise.reject(error),
    );

  test("is read after each change as if it were read whole", async () => {
    let [live, abridged] = [undefined, 0];
    for (let round = 0; round < ROUNDS; round++) {
      if (round % 6 === 0) live = await readable();
      const at = random() < 0.1 ? live.lines.length - below(3) : 1 + below(live.lines.length);
      const typed = Array.from({ length: below(3) }, () =>
        pick(pick([format.plain, format.plain, format.odd, format.broken])),
      );
      const written = typed.flatMap((line) => line.replace(/^#(?= [KN])/, 2 * at - below(2)).split("\n"));
      const lines = live.lines.toSpliced(at, below(3), ...written);
      const message = `${JSON.stringify(written)} on line ${at + 1}, round ${round}`;
      const due = await parseScript(lines.join("\n"), "a", options).catch((error) => error);
      const got = await live.reread(lines).catch((error) => error);
      expect(got instanceof Error, message).toBe(due instanceof Error);
      if (due instanceof Error) continue;
      expectSameFrames(got.script.plan, due.plan, message);
      expect(comparable(got.script), message).toEqual(comparable(due));
      abridged += Number(!got.isWhole);
      live = got;
    }
    expect(abridged).toBeGreaterThan(ROUNDS / 5);
  });

  test("gets the frames that an edit of the whole gives", async () => {
    let live: LiveScript;
    for (let round = 0; round < ROUNDS; round++) {
      if (round % 6 === 0) live = await readable();
      const { plan } = live.script;
      const insert = await planOf(pick(["", "2 y", "stick 0", "1 wait", "3 zl stick 180"]));
      const at = random() < 0.1 ? plan.frames.length : below(plan.frames.length);
      const change = { at, remove: Math.min(plan.frames.length - at, pick([0, 7, insert.frames.length])), insert };
      const text = live.lines.join("\n");
      const due = await editScript(await parseScript(text, "a", options), change).catch(() => undefined);
      if (!due) continue;
      const { patches, notices } = await live.edit(change);
      const edited = patchLines(text, patches);
      expect(notices).toEqual(due.notices);
      expectSameFrames((await parseScript(edited, "a", options)).plan, due.script.plan, `frame ${at}, round ${round}`);
      expect(edited.split("\n").length).toBe(due.data.split("\n").length);
      live = await live.reread(edited.split("\n"));
      expectSameFrames(live.script.plan, due.script.plan, `reread, round ${round}`);
      expect(comparable(live.script)).toEqual(comparable(await parseScript(edited, "a", options)));
    }
  });
});

test("a fault far down a long text is placed on its own line", async () => {
  const lines = ["framestick 1", ...Array(500).fill("2 a")];
  const live = await LiveScript.read(lines, "a.plan", {});
  await expect(live.reread(lines.with(400, "2 a q"))).rejects.toThrow(/^a.plan:401:5: "q" is not an input/);
});
