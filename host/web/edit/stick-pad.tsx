// The stick of the selected frames, to drag, to turn by key, or to type.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { consoleOf } from "../../../core/consoles/index.ts";
import type { Stick } from "../../../core/consoles/switch/stick-profile.ts";
import { polarStick } from "../../../core/formats/plan/polar.ts";
import { frameRange } from "../../../core/wording.ts";
import type { Editor, Stroke } from "./editor.ts";
import { painted, tilting } from "./frame-changes.ts";
import { degreesOf, type Roll, stickOn } from "./roll-picture.ts";

const TRAIL_FRAMES = 12;
/** Of full tilt. A drag that ends nearer to the centre, or to the rim, means it. */
const SNAP = 0.08;
const SHIFT_DEGREES = 15;
/** The picture is this many full tilts across, each way from its centre. */
const REACH = 1.2;

interface FieldProps {
  label: string;
  value: number;
  range: [min: number, max: number];
  step?: "any";
  set(value: number): void;
}

function Field({ label, value, range: [min, max], step, set }: FieldProps): JSX.Element {
  const onChange = ({ currentTarget: field }: { currentTarget: HTMLInputElement }): void => {
    if (field.reportValidity()) set(field.valueAsNumber);
  };
  return (
    <label>
      {label}
      <input type="number" required {...{ value, min, max, step, onChange }} />
    </label>
  );
}

export function StickPad({ editor, roll }: { editor: Editor; roll: Roll }): JSX.Element {
  const chosen = useSignal(0);
  const stroke = useRef<Stroke>(undefined);
  const { name, word } = roll.sticks[chosen.value] ?? roll.sticks[0];
  const { min, max, fullTilt } = consoleOf(roll.plan).stickRange;
  const { data, head, selected } = editor.frames.value;
  const stick = stickOn(roll, name, head, data);
  const [degrees, tilt] = [degreesOf(stick), Math.hypot(...stick) / max];

  const set = (value: Stick): void => {
    void editor.change((plan) => painted(plan, selected, tilting(name, value)), stroke.current);
  };
  const setPolar = (angle: number, radius: number): void =>
    set(polarStick(angle, Math.min(1, radius) * max, "nearest"));
  const onPointerMove = ({ currentTarget, clientX, clientY, shiftKey }: PointerEvent): void => {
    if (!stroke.current) return;
    const { left, top, width } = (currentTarget as Element).getBoundingClientRect();
    const at = [clientX - left - width / 2, top + width / 2 - clientY].map((part) => (2 * REACH * part) / width) as [
      number,
      number,
    ];
    const [step, reach] = [shiftKey ? SHIFT_DEGREES : 1, Math.hypot(...at)];
    const radius = reach < SNAP ? 0 : reach > 1 - SNAP ? 1 : Math.round(100 * reach) / 100;
    setPolar(step * Math.round(degreesOf(at) / step), radius);
  };
  const onPointerDown = (event: PointerEvent): void => {
    if (event.button !== 0) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    stroke.current = {};
    onPointerMove(event);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const turn = ({ ArrowLeft: 1, ArrowRight: -1 }[event.key] ?? 0) * (event.shiftKey ? SHIFT_DEGREES : 1);
    const push = ({ ArrowUp: 5, ArrowDown: -5 }[event.key] ?? 0) / 100;
    const radius = Math.round(100 * tilt) / 100;
    if (turn) setPolar(Math.round(degrees) + turn, radius || 1);
    else if (push) setPolar(tilt ? degrees : 90, Math.max(0, radius + push));
    else if (["Delete", "Backspace", "0"].includes(event.key)) set([0, 0]);
    else return;
    event.preventDefault();
  };

  const place = ([x, y]: Stick): number[] => [x / max, -y / max];
  const trail = Array.from({ length: TRAIL_FRAMES }, (_, age) =>
    place(stickOn(roll, name, Math.max(0, head - age), data)),
  );
  const [x, y] = place(stick);
  return (
    <section class="stick-pad card" aria-label="Stick of the selected frames">
      <div
        role="slider"
        tabIndex={0}
        aria-label={`The ${word}. Left and right turn it, up and down tilt it, and 0 centres it.`}
        aria-valuemax={360}
        aria-valuenow={Math.round(degrees)}
        aria-valuetext={`${Math.round(degrees)} degrees, ${Math.round(100 * tilt)}% tilt`}
        onLostPointerCapture={() => (stroke.current = undefined)}
        {...{ onPointerDown, onPointerMove, onKeyDown }}
      >
        <svg viewBox={`${-REACH} ${-REACH} ${2 * REACH} ${2 * REACH}`} aria-hidden="true">
          <circle class="gate" r="1" />
          <circle class="guide" r={fullTilt / max} />
          <path class="guide" d="M-1 0H1M0-1V1" />
          <polyline points={trail.join(" ")} />
          <line x2={x} y2={y} />
          <circle class="knob" cx={x} cy={y} r="0.14" />
        </svg>
      </div>
      <div class="fields">
        <div class="row">
          {roll.sticks.length > 1 ? (
            <select
              aria-label="Which stick"
              onChange={({ currentTarget }) => (chosen.value = currentTarget.selectedIndex)}
            >
              {roll.sticks.map((each) => (
                <option key={each.word}>{each.word}</option>
              ))}
            </select>
          ) : (
            <h2>Stick</h2>
          )}
          <span class="caption">
            {selected.to - selected.from > 1 ? frameRange(selected.from, selected.to - 1) : `frame ${head}`}
          </span>
        </div>
        <Field
          label="Angle"
          value={Number(degrees.toFixed(2))}
          range={[-360, 360]}
          step="any"
          set={(angle) => setPolar(angle, Math.round(100 * tilt) / 100 || 1)}
        />
        <Field
          label="Tilt %"
          value={Math.round(100 * tilt)}
          range={[0, 100]}
          step="any"
          set={(percent) => setPolar(tilt ? Number(degrees.toFixed(2)) : 90, percent / 100)}
        />
        <Field label="X" value={stick[0]} range={[min, max]} set={(value) => set([value, stick[1]])} />
        <Field label="Y" value={stick[1]} range={[min, max]} set={(value) => set([stick[0], value])} />
      </div>
    </section>
  );
}
