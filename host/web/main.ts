import type { PageData } from "../../core/results/page-data.ts";
import { charts } from "./charts.ts";
import { loadData } from "./data.ts";
import { element } from "./dom.ts";
import { list } from "./lists.ts";
import { keyOf } from "./moves.ts";
import { Playhead } from "./playhead.ts";
import { readout } from "./readout.ts";
import { scenePanel } from "./scene.ts";
import { scrubber } from "./scrubber.ts";
import { stickPanel } from "./stick.ts";

/** Browsers refuse to rewrite the address on every frame of a held key. */
const ADDRESS_DELAY_MS = 150;

function frameInAddress(): number | undefined {
  const digits = /^#frame=(\d+)$/.exec(location.hash)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

function firstOfInterest({ marks, first }: PageData): number {
  const firstOf = (kind: string): number | undefined => marks.find((mark) => mark.kind === kind)?.frame;
  return firstOf("fault") ?? firstOf("near-miss") ?? firstOf("spin") ?? firstOf("event") ?? first;
}

/** Keeps the frame in the address, so that a reload after `--watch` has rewritten the page stays in its place. */
function playheadOf(data: PageData): Playhead {
  const opening = frameInAddress() ?? firstOfInterest(data);
  const playhead = new Playhead(data, opening);
  let timer: ReturnType<typeof setTimeout> | undefined;
  playhead.follow("frame", () => {
    if (timer === undefined && playhead.frame === opening) return;
    clearTimeout(timer);
    timer = setTimeout(() => history.replaceState(null, "", `#frame=${playhead.frame}`), ADDRESS_DELAY_MS);
  });
  addEventListener("hashchange", () => playhead.seek(frameInAddress() ?? playhead.frame));
  return playhead;
}

function keyHelp({ landmark }: PageData): HTMLElement {
  const help = [
    ["← →", "one frame"],
    ["Shift ← →", "ten"],
    ["Home End", "the ends"],
    ["N P", "next and previous event"],
    [keyOf(landmark), `next ${landmark}`],
    ["F", "next fault (with Shift, previous)"],
    ["+ − 0", "zoom, or drag across a plot"],
  ].map(([keys, meaning]) =>
    element("span", {}, ...keys.split(" ").map((key) => element("kbd", {}, key)), ` ${meaning}`),
  );
  return element("p", { className: "keys" }, ...help);
}

function panels(data: PageData): HTMLElement[] {
  const playhead = playheadOf(data);
  const now = element("div", { className: "now" }, stickPanel(data, playhead), readout(data, playhead));
  const scene = data.map && scenePanel(data, data.map, playhead);
  const lists = element(
    "div",
    { className: "lists" },
    list("Events", data.marks, playhead),
    list("Expectations", data.expectations, playhead),
    list("Labels", data.labels, playhead),
    list("Comments", data.comments, playhead),
  );
  const overTime = element("div", { className: "over-time" }, scene, charts(data, playhead));
  return [scrubber(data, playhead), keyHelp(data), element("div", { className: "panels" }, now, overTime), lists];
}

const main = document.querySelector("main") as HTMLElement;
try {
  const data = await loadData();
  main.replaceChildren(...(data.end > 0 ? panels(data) : ["There are no frames to show."]));
} catch (error) {
  main.replaceChildren(`The plots cannot be shown. The file may be damaged, or the browser too old (${error}).`);
}
main.ariaBusy = "false";
