import { decimal, degrees, frameRange, table } from "../../../wording.ts";
import { degreesApart } from "../angles.ts";
import { type MarioColumns, type MoveSpan, marioAt } from "../track/columns.ts";
import type { Crossing } from "../track/crossings.ts";
import { MOVING_PIVOT_DEGREES, type Reversal, type SidewaysRoll } from "../track/highlights.ts";
import type { ModelGap } from "../track/knowledge.ts";
import type { MarioTrack } from "../track/track.ts";

function change(first: string, last: string): string {
  return first === last ? first : `${first} to ${last}`;
}

/** His height at the span's end, and its peak if that came between the ends. */
function heightText({ height }: MarioColumns, { frame, lastFrame }: MoveSpan): string {
  let peak = height[frame];
  for (let at = frame; at <= lastFrame; at++) peak = Math.max(peak, height[at]);
  const last = decimal(height[lastFrame]);
  return peak > height[frame] && peak > height[lastFrame] ? `${last}, peak ${decimal(peak)}` : last;
}

export function timelineTable(mario: MarioColumns, spans: readonly MoveSpan[]): string {
  const rows = spans.map((span) => {
    const [first, last] = [marioAt(mario, span.frame), marioAt(mario, span.lastFrame)];
    return [
      frameRange(span.frame, span.lastFrame),
      span.move === "unknown" ? first.state : span.move,
      change(decimal(first.speed), decimal(last.speed)),
      last.speed === 0 ? "-" : degrees(last.heading),
      change(degrees(first.facing), degrees(last.facing)),
      Number.isNaN(last.x) ? "?" : `${decimal(last.x)}, ${decimal(last.y)}`,
      heightText(mario, span),
      span.certainty === "assumed" ? "assumed" : "",
    ];
  });
  return table([["Frames", "Mario", "Speed", "Heading", "Facing", "Displacement", "Height"], ...rows]);
}

export function reversalText(reversal: Reversal): string {
  const { frame, speed, movingPivot, facingToHeadingDegrees, facingToStickDegrees } = reversal;
  const [kept, left] = [decimal(reversal.speedWithPivot), decimal(reversal.speedWithoutPivot)];
  if (movingPivot)
    return `Frame ${frame}: a moving pivot keeps ${kept} of his speed of ${decimal(speed)}, where turning round leaves ${left}.`;
  const short = [
    { from: "his motion", angle: facingToHeadingDegrees, needed: MOVING_PIVOT_DEGREES.motion },
    { from: "the stick", angle: facingToStickDegrees, needed: MOVING_PIVOT_DEGREES.stick },
  ]
    .filter(({ angle, needed }) => angle <= needed)
    .map(({ from, angle, needed }) => `${degrees(angle)} from ${from} (it takes over ${degrees(needed)})`);
  return `Frame ${frame}: no moving pivot, as he faces only ${short.join(" and ")}. It would have kept ${kept}.`;
}

export function sidewaysRollText({ frame, facingDegrees, headingDegrees, speed }: SidewaysRoll): string {
  const apart = degrees(degreesApart(facingDegrees, headingDegrees));
  return `Frame ${frame}: a sideways roll. He faces ${degrees(facingDegrees)}, which is ${apart} from the motion that he crouched with (${decimal(speed)} toward ${degrees(headingDegrees)}).`;
}

export function crossingText({ frame, platform, margin, tooLow, assumed }: Crossing): string {
  const peak = tooLow ? `, peaking ${decimal(tooLow)} below its top` : "";
  const result =
    margin < 0
      ? `he misses platform ${platform} by ${decimal(-margin)}${peak}`
      : `he lands on platform ${platform} with ${decimal(margin)} to spare`;
  return `Frame ${frame}: ${result}${assumed ? " (assumed)" : ""}.`;
}

export function movesText(track: Pick<MarioTrack, "reversals" | "sidewaysRolls" | "crossings">): string {
  const { reversals, sidewaysRolls, crossings } = track;
  return [...reversals.map(reversalText), ...sidewaysRolls.map(sidewaysRollText), ...crossings.map(crossingText)].join(
    "\n",
  );
}

export function assumptionsText(assumptions: readonly string[]): string {
  return `Assumes ${assumptions.join("; ")}.`;
}

type GapRow = [frame: string, what: string, reason: string];

/** One row for the gaps that share a frame and a reason, such as `Unknown: speed, facing`. */
export function gapRows(gaps: readonly ModelGap[]): GapRow[] {
  const rows: GapRow[] = [];
  for (const { frame, quantity, certainty, reason } of gaps) {
    const previous = rows.at(-1);
    const what = quantity === "state" ? "everything" : quantity;
    if (previous?.[0] === `${frame}` && previous[2] === reason) previous[1] += `, ${what}`;
    else rows.push([`${frame}`, `${certainty === "assumed" ? "Assumed" : "Unknown"}: ${what}`, reason]);
  }
  return rows;
}

export function gapTable(gaps: readonly ModelGap[]): string {
  return table([["From frame", "Not known", "Because"], ...gapRows(gaps)]);
}

export function frameText(mario: MarioColumns, frame: number): string {
  const now = marioAt(mario, frame);
  return table([
    [`Frame ${frame}`, now.certainty === "assumed" ? `${now.state} (assumed)` : now.state],
    ["Move", now.move],
    ["Speed", decimal(now.speed)],
    ["Velocity", `${decimal(now.velocityX)}, ${decimal(now.velocityY)}`],
    ["Vertical speed", decimal(now.verticalSpeed)],
    ["Facing", degrees(now.facing)],
    ["Displacement", `${decimal(now.x)}, ${decimal(now.y)}`],
    ["Height", decimal(now.height)],
  ]);
}
