import { IDLE_FRAME } from "../../core/verify/trace.ts";

export const hex = (bytes) => Buffer.from(bytes).toString("hex");

/** The states that a trace gives frame numbers to. */
export function playedStates(pad, { outputs }) {
  return pad
    .statesOfReports(outputs.reports)
    .filter((_, at) => outputs.frame[Math.floor(at / pad.stateBytes)] !== IDLE_FRAME);
}

/** Play options that do something once, when the host first sees that frame played. */
export function from(frame, action) {
  let acted = false;
  return {
    onProgress({ phase, done }) {
      if (acted || phase !== "play" || done < frame) return;
      acted = true;
      action(done);
    },
  };
}
