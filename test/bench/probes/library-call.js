// Times one call of the built library on a script, as a user's program would first make it.
import * as framestick from "framestick";

const [name, file, traceFile] = process.argv.slice(2);
const read = () => framestick.readScript(file, { shakeKeys: "buttons" });
const plan = name === "readScript" ? undefined : (await read()).plan;
const trace = traceFile && (await framestick.readTrace(traceFile));

const CALLS = {
  readScript: read,
  simulateOdyssey: () => framestick.simulateOdyssey(plan),
  explainSpins: () => framestick.explainSpins(plan.frames.leftStick),
  writeScript: () => framestick.writeScript(plan, "plan"),
  reportHtml: () => framestick.reportHtml(framestick.predict(plan), file),
  reportCsv() {
    for (const _ of framestick.reportCsv(framestick.predict(plan)));
  },
  judge: () => framestick.judge(plan, trace),
};

const start = performance.now();
await CALLS[name]();
console.log(performance.now() - start);
