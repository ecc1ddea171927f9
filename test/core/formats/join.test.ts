import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { joinScripts, partOfPlan } from "../../../core/formats/join.ts";
import { parseScript } from "../../../core/formats/read.ts";
import { writeScript } from "../../../core/formats/write.ts";
import { gameOf } from "../../../core/games/index.ts";
import { predict } from "../../../core/games/predict.ts";
import { lineText } from "../../../core/plan/expectations.ts";
import { Labels } from "../../../core/plan/labels.ts";
import { withScriptLines } from "../../../core/results/script-lines.ts";
import { scene as openScene } from "../games/sm64/scenes.ts";

const script = (lines, name = "a.plan") => parseScript(`framestick 1\n${lines}`, name);
const joined = async (...texts) =>
  joinScripts(await Promise.all(texts.map((text, index) => script(text, `${"abc"[index]}.plan`))));
const outcomes = (plan) => predict(plan).predicted.simulation.expectations.map(({ outcome }) => outcome);

describe("several files as one", () => {
  it("give the frames and the world of one file with all their lines", async () => {
    const texts = ["gravity moon\n5 zl stick bytes (255, 0)", "3 zl shake\nstart run speed 9\n2 b", "4 camera 10"];
    const [plan, { plan: whole }] = [await joined(...texts), await script(texts.join("\n"))];
    expect(plan.frames).toEqual(whole.frames);
    expect(plan.stage).toEqual({ gravity: "moon" });
    expect(plan.world).toMatchObject([{ kind: "start", frame: 8 }]);
    expect(plan.shakes.map(({ frame }) => frame)).toEqual([5, 6, 7]);
  });

  it("name each frame's own file and line, or its frame in a file that is no text", async () => {
    const first = await script("2 a\n3 b");
    const rewritten = async (format, name) => parseScript((await writeScript(first.plan, format)).data, name);
    const { scriptLines } = joinScripts([first, await rewritten("stas", "b.stas"), await rewritten("nx-tas", "c.txt")]);
    expect(withScriptLines("frame 4\nframe 6\nframe 12\nframes 3-5", scriptLines).split("\n")).toEqual([
      "frame 4  [a.plan line 3]",
      "frame 6  [b.stas frame 1]",
      "frame 12  [c.txt line 2]",
      "frames 3-5  [a.plan line 3, b.stas frame 0]",
    ]);
  });

  it("judge an expectation on its own file's frames", async () => {
    const many = "repeat 40\nexpect no spin by 79\nend";
    const plan = await joined("pattern rotate\nexpect spin at 30", `80 wait\nexpect spin by now\n${many}`);
    expect(outcomes(plan)).toEqual(["held", "failed", ...Array(40).fill("held")]);
    expect(lineText(plan.expectations[1])).toBe("3 of b.plan");
  });

  it("share labels, and refuse only the use of one that is in two files", async () => {
    const labels = new Labels((await joined("label go\n2 a", "label go\n1 b\nlabel end\n1 b")).labels);
    expect(labels.frameOf({ label: "end", offset: 0 })).toBe(3);
    expect(() => labels.frameOf({ label: "go", offset: 0 })).toThrow(/frame 0 in a\.plan, and frame 2/);
  });

  it("take the game from the file that names one", async () => {
    expect((await joined("1 a", "game none\n1 a")).game).toBe("none");
  });

  it.for([
    ["gravity moon\n1 a", "gravity normal\n1 a", 'b.plan: it has "gravity normal", and a.plan has "gravity moon"'],
    ["platform y 0 to 9\n1 a", "platform y 0 to 8\n1 a", 'b.plan: it has "platform y 0 to 8", and a.plan has'],
    ["platform y 0 to 9\n1 a", "1 a\nland\n1 a", "b.plan:3: another file has platforms"],
    ["game none\n1 a", "1 a\nexpect spin", 'b.plan: it has "game odyssey", and a.plan has "game none"'],
    ["1 a", "game sm64\n1 a", "b.plan: it has input for the N64, and a.plan has input for the Switch"],
  ])("refuse %j beside %j", async ([first, second, message]) => {
    await expect(joined(first, second)).rejects.toThrow(message);
  });
});

describe("a part of a plan", () => {
  it("is predicted without the frames before it, and keeps its lines", async () => {
    const { plan } = await script("pattern rotate\nexpect spin\n1 shake\nexpect no spin at 2");
    const part = partOfPlan(plan, [10, 30]);
    expect([outcomes(plan), outcomes(part)]).toEqual([["held", "held"], ["failed"]]);
    expect(part).toMatchObject({ scriptRange: [10, 30], shakes: [], expectations: [{ frame: 20, line: 3 }] });
    expect(part.frames.motion).toBeUndefined();
    expect(part.scriptLines.ofFrame).toEqual(plan.scriptLines.ofFrame.slice(10, 31));
  });

  it("keeps the camera yaws of its own frames", async () => {
    const { plan } = await script("game sm64\n6 stick (0, 127)");
    const scene = openScene("idle", {}, { cameraYaw: [0, 1, 2, 3, 4, 5] });
    const { simulation } = predict(partOfPlan(plan, [2, 4]), { scene }).predicted;
    expect([...simulation.cameraYaw]).toEqual([2, 3, 4]);
  });
});

describe("an attempt after a short gap", () => {
  const following = (plan, gap) => predict(plan, gameOf(plan).carryOver(predict(plan), gap)).predicted.simulation;

  it("is predicted as if both were one plan", async () => {
    const line = fc
      .tuple(fc.integer({ min: 1, max: 20 }), fc.constantFrom("", "", "b", "zl"), fc.constantFrom(0, 60, 90, -75))
      .map(([frames, button, step]) => `${frames} ${button} stick 90 step ${step}`);
    const property = fc.asyncProperty(
      fc.array(line, { minLength: 1, maxLength: 4 }),
      fc.nat(71),
      async (lines, gap) => {
        const { plan } = await script(lines.join("\n"));
        const whole = predict((await script([...lines, `let gap = ${gap}\n$gap + 0 wait`, ...lines].join("\n"))).plan);
        const { validations, mario } = whole.predicted.simulation;
        const first = plan.frames.length + gap;
        const second = following(plan, gap);
        expect(second.validations.map(({ frame }) => frame + first)).toEqual(
          validations.map(({ frame }) => frame).filter((frame) => frame >= first),
        );
        if (mario.certainty.at(-1) === 0) expect(second.mario.speed).toEqual(mario.speed.slice(first));
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 150 });
  });

  it("starts afresh once Mario has rested, and goes on while he is in the air", async () => {
    const { plan: run } = await script("30 stick 0");
    expect(following(run, 72).mario).toEqual(predict(run).predicted.simulation.mario);
    const { plan: jump } = await script("gravity moon\npattern rotate\n2 stick 90\n20 b");
    expect(following(jump, 72).mario.height[0]).toBeGreaterThan(0);
    expect(following(jump, 72).assumptions).toContain("Mario as the attempt before left him");
  });
});
