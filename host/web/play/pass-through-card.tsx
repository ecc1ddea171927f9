// The page's side of pass-through: it reads the pad, and keeps back the button that starts the script.

import { signal } from "@preact/signals";
import { proxy, transfer } from "comlink";
import type { JSX } from "preact";
import { SwitchButton, type SwitchButtonName } from "../../../core/consoles/switch/buttons.ts";
import { FramestickError } from "../../../core/errors.ts";
import { assumedGame } from "../../../core/games/index.ts";
import { neutralSwitchFrames } from "../../../core/plan/frames.ts";
import { switchPlan } from "../../../core/plan/plan.ts";
import { listenToPad, padStatus } from "../pad/connection.ts";
import { PadPicker } from "../pad/picker.tsx";
import { Card, Choice } from "../studio/form.tsx";
import type { Studio } from "../studio/studio.ts";
import { padFor } from "./board-card.tsx";
import { perform } from "./connection.ts";
import type { PlanForPad, PlanRequest } from "./jobs.ts";
import type { PadMessage } from "./pass-through-job.ts";
import { isInputOnly, planRequest } from "./script.tsx";

const START_BUTTONS: Partial<Record<SwitchButtonName | "", string>> = {
  lstick: "Left stick click",
  rstick: "Right stick click",
  minus: "Minus",
  capture: "Capture",
  "": "None: use this page",
};

const isPassing = signal(false);

function forwardPad(port: MessagePort, startButton: number): () => void {
  const post = (message: PadMessage): void => port.postMessage(message);
  let wasDown = true;
  return listenToPad({
    onSample(sample): void {
      const isDown = (sample.buttons & startButton) !== 0;
      if (isDown && !wasDown) post("button");
      wasDown = isDown;
      post({ ...sample, buttons: sample.buttons & ~startButton });
    },
    onLost(): void {
      // A button that is down when the pad comes back is no press.
      wasDown = true;
      post("lost");
    },
  });
}

async function passPad(studio: Studio, startButton: number): Promise<void> {
  // Each start takes the script as it is then, so that it can be edited between tries.
  let script: ReturnType<typeof planRequest>;
  const nextRequest = async (): Promise<PlanRequest> => {
    const open = studio.script.value;
    if (open?.script.plan.console !== "switch")
      throw new FramestickError("the Edit tab holds no Switch script that can be read");
    script = planRequest(open);
    return script.request;
  };
  const source: PlanForPad = (values, pad) => script.source(values, pad);
  const game = isInputOnly.value ? "none" : assumedGame(switchPlan(neutralSwitchFrames(0)));
  const { port1, port2 } = new MessageChannel();
  const stopForwarding = forwardPad(port1, startButton);
  const request = { pad: padFor("switch"), game };
  isPassing.value = true;
  await perform("Pass-through", "passThrough", request, transfer(port2, [port2]), proxy(nextRequest), proxy(source));
  isPassing.value = false;
  stopForwarding();
}

/** The card is disabled while the board is busy, so a pad that was lost is connected again here. */
export function LostPad(): JSX.Element | null {
  if (!isPassing.value || padStatus.value.pad) return null;
  return (
    <section class="card" aria-label="Connect your pad again">
      <PadPicker />
    </section>
  );
}

export function PassThroughCard({ studio }: { studio: Studio }): JSX.Element {
  const start = (
    <button type="submit" class="primary" disabled={!padStatus.value.pad}>
      Pass my pad through
    </button>
  );
  return (
    <Card
      title="Your pad"
      action={start}
      onSubmit={({ text }) => passPad(studio, SwitchButton[text("start") as SwitchButtonName] ?? 0)}
    >
      <p class="caption">
        Walk Mario to his mark, start the script, and get control back after it. All of it is recorded.
      </p>
      <PadPicker />
      <Choice label="Start with" name="start" options={START_BUTTONS} />
    </Card>
  );
}
