import { type Signal, useSignal, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { writePlan } from "../../../core/formats/plan/write.ts";
import { GAME_NAMES, GAMES, type GameName } from "../../../core/games/index.ts";
import type { Practice } from "../../../core/games/practice.ts";
import { counted } from "../../../core/wording.ts";
import { listenToPad, padStatus } from "../pad/connection.ts";
import { PadPicker } from "../pad/picker.tsx";
import type { Studio } from "../studio/studio.ts";
import { type Live, Meter, StickPath } from "./meter.tsx";
import { addTry, NO_TRIES, PHASES, PracticeSession, planOf, type Tally, type Try } from "./session.ts";
import "./practise.css";

const AT_REST: Live = { progress: 0, trail: [] };

interface TryProps {
  tried: Try;
  onOpen(tried: Try): void;
}

const toneOf = ({ hasGap, frames }: Try): string => (hasGap ? "unsure" : frames === undefined ? "bad" : "good");

function exactnessOf({ phases, reportMs, hasGap }: Try, move: string): string {
  if (hasGap) return "The browser was too busy to read all of this try, so it is not counted.";
  if (phases === undefined) return "";
  const rate = reportMs === undefined ? "" : `The pad reported every ${Math.round(reportMs)} ms. `;
  if (phases === 0) return `${rate}It is no ${move} however the game's frames fall.`;
  if (phases === PHASES) return `${rate}It is a ${move} however the game's frames fall.`;
  return `${rate}A close call: it is a ${move} in ${phases} of ${PHASES} ways that the game's frames could fall.`;
}

function OpenButton({ tried, onOpen, label }: TryProps & { label: string }): JSX.Element {
  return (
    <button type="button" aria-label={`Open try ${tried.number} in the editor`} onClick={() => onOpen(tried)}>
      {label}
    </button>
  );
}

function LatestTry({ tried, onOpen, move }: TryProps & { move: string }): JSX.Element {
  return (
    <>
      <div class="stack">
        <h2>{tried.headline}</h2>
        {tried.details.map((line, index) => (
          <p key={line} class={index === 0 ? "advice" : "muted"}>
            {line}
          </p>
        ))}
        <p class="caption">{exactnessOf(tried, move)}</p>
        <p>
          <OpenButton tried={tried} onOpen={onOpen} label="Open in the editor" />
        </p>
      </div>
      <StickPath sticks={tried.input.leftStick.subarray(2 * (tried.start - tried.from))} />
    </>
  );
}

function Tries({
  tally,
  onOpen,
  move,
}: { tally: Signal<Tally>; move: string } & Pick<TryProps, "onOpen">): JSX.Element {
  const { tries, count, successes, best } = tally.value;
  return (
    <section class="card stack" aria-label="Tries">
      <div class="row tally">
        <p>
          <b>{counted(successes, move)}</b> in {counted(count, "try", "tries")}
          {count > 0 && ` (${Math.round((100 * successes) / count)}%)`}
        </p>
        {best && (
          <p>
            Best: <b>{best.frames} frames</b> <OpenButton tried={best} onOpen={onOpen} label="Open" />
          </p>
        )}
        <button type="button" class="quiet" disabled={tries.length === 0} onClick={() => (tally.value = NO_TRIES)}>
          Start again
        </button>
      </div>
      <ol class="tries">
        {tries.map((tried) => (
          <li key={tried.number} class={toneOf(tried)}>
            <span class="muted">{tried.number}</span>
            <b>{tried.headline}</b>
            <span class="muted">{tried.hasGap ? "Not counted" : tried.details[0]}</span>
            <OpenButton tried={tried} onOpen={onOpen} label="Open" />
          </li>
        ))}
      </ol>
    </section>
  );
}

function Practising({ studio, game, practice }: { studio: Studio; game: GameName; practice: Practice }): JSX.Element {
  const tally = useSignal(NO_TRIES);
  const live = useSignal(AT_REST);

  useSignalEffect(() => {
    if (studio.tab.value !== "Practise") return undefined;
    let session: PracticeSession | undefined;
    return listenToPad({
      onSample(sample): void {
        const nowMs = performance.now();
        if (!session || session.hasLapsed(nowMs))
          session = new PracticeSession(
            practice,
            nowMs,
            () => (tally.peek().tries[0]?.number ?? 0) + 1,
            (tried) => (tally.value = addTry(tally.peek(), tried)),
          );
        if (session.read(sample, nowMs)) live.value = { progress: session.progress, trail: session.trail };
      },
      onLost(): void {
        session = undefined;
        live.value = AT_REST;
      },
    });
  });

  const open = (tried: Try): unknown =>
    studio.open(writePlan(planOf(tried, game, practice)).data as string, `try-${tried.number}.plan`);
  const [latest] = tally.value.tries;
  const { move, instructions, meter } = practice;
  return (
    <div class="practise">
      <section class="card stack" aria-label="Your pad">
        <h2>
          Practise a {move} in {GAMES[game].title}
        </h2>
        <p>{instructions}</p>
        <PadPicker />
        <Meter live={live} meter={meter} />
      </section>
      <div class="try-results">
        <section class={`latest notice ${latest ? toneOf(latest) : ""}`} aria-label="Latest try" aria-live="polite">
          {latest ? (
            <LatestTry tried={latest} onOpen={open} move={move} />
          ) : (
            <div class="stack">
              <h2>{padStatus.value.pad ? `Try a ${move}` : "Connect your pad"}</h2>
              <p class="advice">Each try is found by itself, and judged by the game's own rule. No board is needed.</p>
              <p class="muted">
                A pad is not in step with the game, so a capture is good to about a frame. Each try says whether that
                could change its result.
              </p>
            </div>
          )}
        </section>
        <Tries tally={tally} onOpen={open} move={move} />
      </div>
    </div>
  );
}

export function PractiseTab({ studio }: { studio: Studio }): JSX.Element | null {
  const game = GAME_NAMES.find((name) => GAMES[name].practice) as GameName;
  const practice = useSignal<Practice>();
  useEffect(() => void GAMES[game].practice?.().then((loaded) => (practice.value = loaded)), []);
  return practice.value ? <Practising studio={studio} game={game} practice={practice.value} /> : null;
}
