import { parseScript } from "../../core/formats/read.ts";
import { readScript } from "../../host/node/scripts.ts";
import { sceneOf } from "../core/games/sm64/scenes.ts";

export async function planOf(...lines) {
  return (await parseScript(["framestick 1", ...lines].join("\n"), "test.plan")).plan;
}

export async function example(name) {
  const file = `examples/${name}.plan`;
  const { plan } = await readScript(file);
  return { plan, scene: plan.game === "sm64" ? await sceneOf(file, plan) : undefined };
}
