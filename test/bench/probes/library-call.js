// Times one call of the built library on a script, as a user's program would first make it.
import * as framestick from "framestick";

const [name, file, traceFile] = process.argv.slice(2);
const read = () => framestick.readScript(file, { shakeKeys: "buttons" });
const script = name === "readScript" ? undefined : await read();
const plan = script?.plan;
const trace = traceFile && (await framestick.readTrace(traceFile));

const CALLS = {
  readScript: read,
  simulateOdyssey: () => framestick.simulateOdyssey(plan),
  explainSpins: () => framestick.explainSpins(plan.frames.leftStick),
  writeScript: () => framestick.writeScript(plan, "plan"),
  // A second of the script's own frames goes in near its start, so that every later frame moves.
  editScript() {
    const frames = { ...framestick.neutralSwitchFrames(60), leftStick: plan.frames.leftStick.slice(0, 120) };
    return framestick.editScript(script, { at: 100, remove: 30, insert: framestick.switchPlan(frames) });
  },
  // Each frame gets the next one's input.
  replaceAll() {
    const { length, buttons, leftStick } = plan.frames;
    const frames = framestick.neutralSwitchFrames(length);
    frames.buttons.set(buttons.subarray(1));
    frames.leftStick.set(leftStick.subarray(2));
    return framestick.editScript(script, { at: 0, remove: length, insert: framestick.switchPlan(frames) });
  },
  reportHtml: () => framestick.reportHtml(framestick.predict(plan), file),
  reportCsv() {
    for (const _ of framestick.reportCsv(framestick.predict(plan)));
  },
  judge: () => framestick.judge(plan, trace),
};

const start = performance.now();
await CALLS[name]();
console.log(performance.now() - start);
