// The report: the views, read-only, of the data that the page holds.
import { effect, signal } from "@preact/signals";
import { type JSX, render } from "preact";
import type { Column } from "../../../core/plots.ts";
import { ARRAY_TYPES, type PackedReport, type PageData, type Place } from "../../../core/results/page/page-data.ts";
import "../theme.css";
import { AllParts } from "../views/all-parts.tsx";
import { keyOf } from "../views/moves.ts";
import { Playhead } from "../views/playhead.ts";
import { openingFrame, type View } from "../views/view.ts";
import "./report.css";

/** Browsers refuse to rewrite the address on every frame of a held key. */
const ADDRESS_DELAY_MS = 150;

function inflate({ textContent }: Element): Promise<ArrayBuffer> {
  const binary = atob(textContent);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

async function unpack(): Promise<Pick<View, "data" | "summary">> {
  const blocks = await Promise.all(Array.from(document.querySelectorAll('[type="application/gzip"]'), inflate));
  const { data, summary }: PackedReport = JSON.parse(new TextDecoder().decode(blocks[0]));
  const columnAt = (place?: Place): Column | undefined => place && new ARRAY_TYPES[place.type](blocks[place.block]);
  const quantities = data.quantities.map((quantity) => ({
    ...quantity,
    predicted: columnAt(quantity.predicted),
    observed: columnAt(quantity.observed),
  }));
  return { data: { ...data, quantities }, summary };
}

function frameInAddress(): number | undefined {
  const digits = /^#frame=(\d+)$/.exec(location.hash)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** Keeps the frame in the address, so that a reload after `--watch` has rewritten the page stays in its place. */
function playheadOf(data: PageData): Playhead {
  const opening = frameInAddress() ?? openingFrame(data);
  const playhead = new Playhead(signal(opening));
  playhead.fit(data);
  let hasMoved = false;
  effect(() => {
    const frame = playhead.frame.value;
    hasMoved ||= frame !== opening;
    if (!hasMoved) return;
    const timer = setTimeout(() => history.replaceState(null, "", `#frame=${frame}`), ADDRESS_DELAY_MS);
    return () => clearTimeout(timer);
  });
  addEventListener("hashchange", () => playhead.seek(frameInAddress() ?? playhead.at.value));
  return playhead;
}

function KeyHelp({ landmark }: PageData): JSX.Element {
  const help = {
    "← →": "one frame",
    "Shift ← →": "ten",
    "Home End": "the ends",
    "N P": "next and previous event",
    [keyOf(landmark)]: `next ${landmark}`,
    F: "next fault (with Shift, previous)",
    "+ - 0": "zoom, or drag across a plot",
  };
  return (
    <p class="keys row caption">
      {Object.entries(help).map(([keys, meaning]) => (
        <span key={keys}>
          {keys.split(" ").map((key) => (
            <kbd key={key}>{key}</kbd>
          ))}{" "}
          {meaning}
        </span>
      ))}
    </p>
  );
}

const main = document.querySelector("main") as HTMLElement;
try {
  const { data, summary } = await unpack();
  main.replaceChildren();
  render(
    <>
      <AllParts data={data} summary={summary} playhead={playheadOf(data)} />
      <KeyHelp {...data} />
    </>,
    main,
  );
} catch (error) {
  const textContent = `The plots cannot be shown. The file may be damaged, or the browser too old (${error}).`;
  main.append(Object.assign(document.createElement("p"), { className: "notice bad", textContent }));
}
main.ariaBusy = "false";
