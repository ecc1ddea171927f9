// Choosing a board, and looking after the one that is open.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { DEFAULT_CONSOLE, padNamed } from "../../../core/consoles/index.ts";
import type { PadName } from "../../../core/consoles/pad.ts";
import type { ConsoleName } from "../../../core/plan/plan.ts";
import { msText } from "../../../core/verify/time.ts";
import type { BoardName } from "../../../core/verify/trace.ts";
import type { BoardStatus } from "../../client/boards/board.ts";
import type { AnswerChoice } from "../../client/calibration/answerers.ts";
import { Card, Choice, Tick } from "../studio/form.tsx";
import { board, connectSerial, connectVirtual, disconnect, perform, serialObstacle, stop } from "./connection.ts";
import { BOARD_TITLES, Facts, SourceBadge } from "./report.tsx";
import type { BoardFacts } from "./session.ts";

const PAD_TITLES: Partial<Record<PadName, string>> = {
  hori: "hori: 8-bit sticks",
  pro: "pro: motion and rumble",
  n64: "n64: for the N64",
};

const ANSWER_CHOICES: Record<string, AnswerChoice> = {
  "Rumble if it can, else me": {},
  "Rumble in the pause menu": { probe: "menu" },
  Me: { ask: true },
};

const CONSOLE_STATES: Record<BoardStatus["console"], string> = {
  absent: "none found",
  enumerating: "has not finished connecting to the pad",
  configured: "has the pad, but does not read it",
  ready: "reads the pad",
  suspended: "asleep, or its cable is out",
  unknown: "this board cannot tell",
};

/** The pad and the way to answer probes, which every job takes from this card. */
const chosenPad = signal<PadName>();
export const chosenAnswers = signal<AnswerChoice>({});

/** Unless the user chose, the board stays the pad that it is now, since a change loses its pairing and calibration. */
export function padFor(console: ConsoleName): PadName | undefined {
  const current = board.value?.status.pad;
  return chosenPad.value ?? (current && padNamed(current).console === console ? current : undefined);
}

export function ConnectCard(): JSX.Element {
  const obstacle = serialObstacle();
  const { swicc: _refused, ...boards } = BOARD_TITLES;
  return (
    <>
      <Card title="A real board" onSubmit={connectSerial}>
        <p class={obstacle ? "notice unsure" : "muted"}>
          {obstacle ?? "Plug its serial adapter into this computer, and choose it in the browser's list."}
        </p>
        <button type="submit" class={obstacle ? undefined : "primary"} disabled={obstacle !== undefined}>
          Connect a board
        </button>
      </Card>
      <Card
        title="The virtual board"
        onSubmit={({ text, isTicked }) =>
          connectVirtual({ board: text("board") as BoardName, vsync: isTicked("vsync") })
        }
      >
        <p class="muted">The board's firmware and a model of a console, in this page. It needs no hardware.</p>
        <Choice label="Board" name="board" options={boards} />
        <Tick label="With a VSYNC wire" name="vsync" isOn />
        <button type="submit" class={obstacle ? "primary" : undefined}>
          Use the virtual board
        </button>
      </Card>
    </>
  );
}

function calibrationText({ calibration, connectionId }: BoardStatus): string {
  if (!calibration) return "none yet";
  return calibration.connectionId === connectionId
    ? `a delay of ${msText(calibration.delayUs)}`
    : "out of date: the pad has been reconnected";
}

export function BoardCard({ facts }: { facts: BoardFacts }): JSX.Element {
  const { name, pads, status, stored } = facts;
  const pad = chosenPad.value;
  useEffect(
    () => () => {
      chosenPad.value = undefined;
      chosenAnswers.value = {};
    },
    [],
  );
  const padOptions = Object.fromEntries([...pads].sort().map((each) => [each, PAD_TITLES[each] ?? each]));
  const isChanging = !facts.isVirtual && pad !== undefined && pad !== status.pad && pad !== "n64";
  return (
    <Card
      title="Board"
      action={
        <button type="button" class="quiet end" onClick={disconnect}>
          Disconnect
        </button>
      }
    >
      <div class="row">
        <b>{BOARD_TITLES[name]}</b>
        <SourceBadge facts={facts} />
      </div>
      <Facts
        facts={[
          ["Console", CONSOLE_STATES[status.console]],
          ...(stored && status.pad !== "n64" ? [["Calibration", calibrationText(status)] as [string, string]] : []),
        ]}
      />
      {pads.length > 1 && (
        <Choice
          label="Pad"
          name="pad"
          options={{ "": `Automatic (now ${status.pad})`, ...padOptions }}
          onChange={(value) => (chosenPad.value = (value as PadName) || undefined)}
        />
      )}
      {isChanging && <p class="caption">A game ignores a new pad until it is paired: press Pair.</p>}
      {stored && (
        <Choice
          label="Who answers probes (test inputs)"
          name="answers"
          options={Object.fromEntries(Object.keys(ANSWER_CHOICES).map((label) => [label, label]))}
          onChange={(value) => (chosenAnswers.value = ANSWER_CHOICES[value])}
        />
      )}
      <div class="row">
        <button
          type="button"
          title="Checks the board and the console"
          onClick={() => perform("Doctor", "doctor", { pad: pad ?? status.pad })}
        >
          Doctor
        </button>
        {stored && (
          <button
            type="button"
            title="Finds when the game reads its pad, so that runs can be verified"
            onClick={() => perform("Calibrate", "calibrate", { pad: padFor(DEFAULT_CONSOLE), ...chosenAnswers.value })}
          >
            Calibrate
          </button>
        )}
        <button
          type="button"
          title="Pairs the pad on the Switch's Change Grip/Order screen"
          onClick={() => perform("Pair", "pair", { pad: padFor(DEFAULT_CONSOLE) })}
        >
          Pair
        </button>
        {stored && (
          <button type="button" title="Ends a plan that the board's button started" onClick={stop}>
            Stop
          </button>
        )}
      </div>
    </Card>
  );
}
