// The piano roll: a row for each frame, to select and to paint, by pointer or by keyboard.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { withPieces } from "../../../core/formats/edit/splice.ts";
import { textOf } from "../../../core/formats/lines.ts";
import { parseScript } from "../../../core/formats/read.ts";
import { writeScript } from "../../../core/formats/write.ts";
import { gameOf, type Plan } from "../../../core/games/index.ts";
import { clamp } from "../../../core/numbers.ts";
import { counted, frameRange } from "../../../core/wording.ts";
import { Picture } from "../views/picture.tsx";
import type { Editor, Stroke } from "./editor.ts";
import { cut, painted, replaced } from "./frame-changes.ts";
import { faultOf } from "./project.ts";
import {
  drawFrameNumbers,
  drawHeader,
  drawRows,
  FRAME_WIDTH,
  HEADER,
  keyAt,
  moveOn,
  ROW,
  type Roll,
  type RollState,
} from "./roll-picture.ts";

/** Rows past the end, where painting makes the script longer. */
const SPARE_ROWS = 40;
/** A browser cuts off a taller element, so a longer script scrolls faster. */
const MOST_PIXELS = 8e6;

/** A page may write the clipboard, but may read it only when the user pastes by key. */
let copied = "";

/** Frames travel as a plan's text, which any editor takes. */
async function copy(editor: Editor): Promise<void> {
  const plan = editor.plan.value;
  const { from, to } = editor.selected.value;
  if (!plan || from >= plan.frames.length) return;
  const { frames, shakes, console, game } = cut(plan, { from, to: Math.min(to, plan.frames.length) });
  const bare = gameOf(plan).adopt({ console, game, frames, shakes, expectations: [], comments: [] } as Plan);
  copied = textOf((await writeScript(bare, "plan")).data);
  await navigator.clipboard?.writeText(copied).catch(() => undefined);
}

/** As in a text: several selected frames are replaced, and one is moved down. */
async function paste(editor: Editor, text: string): Promise<void> {
  const { from, to } = editor.selected.value;
  try {
    const { plan: frames } = await parseScript(text || copied, "the clipboard");
    if (await editor.change((plan) => replaced(plan, { from, to: to - from > 1 ? to : from }, frames)))
      editor.select(from, from + Math.max(0, frames.frames.length - 1));
  } catch (error) {
    const { message } = faultOf(error, editor.library.project);
    editor.notice.value = { text: text || copied ? message : "Copy some frames first.", tone: "bad" };
  }
}

async function remove(editor: Editor): Promise<void> {
  const selected = editor.selected.value;
  if (await editor.change((plan) => replaced(plan, selected))) editor.select(selected.from);
}

function insert(editor: Editor, copies: boolean): Promise<boolean> {
  const { from, to } = editor.selected.value;
  return editor.change((plan) => {
    const frames = copies ? cut(plan, { from, to }) : withPieces(plan, [{ from, to }]);
    return replaced(plan, { from: copies ? to : from, to: copies ? to : from }, frames);
  });
}

const COMMANDS: { label: string; hint: string; keys: string[]; run(editor: Editor): unknown }[] = [
  {
    label: "Insert",
    hint: "Add as many empty frames as are selected (Insert or I)",
    keys: ["insert", "i"],
    run: (editor) => insert(editor, false),
  },
  {
    label: "Repeat",
    hint: "Play the selected frames again after them (Ctrl+D)",
    keys: ["ctrl+d"],
    run: (editor) => insert(editor, true),
  },
  { label: "Delete", hint: "Take out the selected frames (Delete)", keys: ["delete", "backspace"], run: remove },
  { label: "Cut", hint: "Ctrl+X", keys: ["ctrl+x"], run: (editor) => Promise.all([copy(editor), remove(editor)]) },
  { label: "Copy", hint: "Ctrl+C", keys: ["ctrl+c"], run: copy },
  {
    label: "Paste",
    hint: "Before the selected frame, or in place of several (Ctrl+V)",
    keys: [],
    run: (editor) => paste(editor, ""),
  },
];

export function RollCommands({ editor }: { editor: Editor }): JSX.Element {
  return (
    <span class="group">
      {COMMANDS.map(({ label, hint, run }) => (
        <button key={label} type="button" title={hint} onClick={() => run(editor)}>
          {label}
        </button>
      ))}
    </span>
  );
}

/** Text is what takes longest to draw, so the numbers and the header, which an edit seldom changes, are layers. */
function RollPicture(state: RollState): JSX.Element {
  const { roll, top, head, cursorKey } = state;
  return (
    <div class="layers" style={`--numbers: ${FRAME_WIDTH}px; --header: ${HEADER}px`}>
      <Picture paint={(pen, width, height) => drawRows(pen, state, width, height)} inputs={Object.values(state)} />
      <Picture
        paint={(pen, _, height) => drawFrameNumbers(pen, state, height)}
        inputs={[top, head, roll.frames.length]}
      />
      <Picture
        paint={(pen, width) => drawHeader(pen, state, width)}
        inputs={[roll.keys.map(({ name }) => name).join(), cursorKey?.name]}
      />
    </div>
  );
}

export function PianoRoll({ editor, roll }: { editor: Editor; roll: Roll }): JSX.Element {
  const { data, head, selected } = editor.frames.value;
  const scroller = useRef<HTMLDivElement>(null);
  const top = useSignal(0);
  const cursor = useSignal(0);
  const usesKeys = useSignal(false);
  const drag = useRef<{ id: number; clientY: number; moveTo(frame: number): void }>(undefined);
  const { length } = roll.frames;
  const rows = useRef(0);
  rows.current = length + SPARE_ROWS;

  const element = (): HTMLDivElement => scroller.current as HTMLDivElement;
  // Asking for the height in an edit would make the browser lay the page out.
  const height = useRef(0);
  useLayoutEffect(() => {
    height.current = element().clientHeight;
    const observer = new ResizeObserver(() => (height.current = element().clientHeight));
    observer.observe(element());
    return () => observer.disconnect();
  }, []);
  const rowsInSight = (): number => (height.current - HEADER) / ROW;
  const rowsPerPixel = (): number =>
    rows.current * ROW <= MOST_PIXELS
      ? 1 / ROW
      : (rows.current - rowsInSight()) / (element().scrollHeight - element().clientHeight);
  const onScroll = (): void => {
    top.value = element().scrollTop * rowsPerPixel();
    editor.rollEnd.value = Math.ceil(top.value + rowsInSight());
  };
  const reveal = (frame: number): void => {
    const [first, count] = [top.peek(), rowsInSight()];
    if (count <= 0 || (frame >= first && frame + 1 <= first + count)) return;
    const isNear = frame > first - 2 && frame < first + count + 2;
    element().scrollTop = (!isNear ? frame - count / 3 : frame < first ? frame : frame + 1 - count) / rowsPerPixel();
    onScroll();
  };
  useLayoutEffect(() => reveal(head), [selected]);

  const clamped = (frame: number): number => clamp(frame, 0, rows.current - 1);
  const frameAt = (clientY: number): number => {
    const y = Math.max(
      HEADER - ROW,
      Math.min(clientY - element().getBoundingClientRect().top, element().clientHeight + ROW),
    );
    return clamped(Math.floor(top.peek() + (y - HEADER) / ROW));
  };
  const onPointerDown = (event: PointerEvent): void => {
    const { button, offsetX, offsetY, clientY, shiftKey, pointerId, target } = event;
    if (button !== 0 || target === element() || offsetY < HEADER) return;
    const [start, index] = [frameAt(clientY), keyAt(roll, offsetX)];
    const key = shiftKey ? undefined : roll.keys[index];
    const anchor = shiftKey ? editor.selection.peek().anchor : start;
    const paint = key?.paint(!key.isOn(start));
    const stroke: Stroke = {};
    let latest = -1;
    const moveTo = (frame: number): void => {
      if (frame === latest) return;
      latest = frame;
      editor.select(frame, anchor);
      const selected = editor.selected.peek();
      if (paint) void editor.change((plan) => painted(plan, selected, paint), stroke);
    };
    if (key) cursor.value = index;
    usesKeys.value = false;
    drag.current = { id: pointerId, clientY, moveTo };
    // A finger scrolls, so it acts only when it lifts.
    if (event.pointerType === "touch") return;
    (target as Element).setPointerCapture(pointerId);
    moveTo(start);
  };
  const onPointerMove = ({ pointerId, pointerType, clientY, offsetX, offsetY }: PointerEvent): void => {
    element().title = (offsetY < HEADER && roll.keys[keyAt(roll, offsetX)]?.name) || "";
    if (drag.current?.id !== pointerId || pointerType === "touch") return;
    drag.current.clientY = clientY;
    drag.current.moveTo(frameAt(clientY));
  };
  const onPointerEnd = ({ type, pointerType }: PointerEvent): void => {
    if (type === "pointerup" && pointerType === "touch") drag.current?.moveTo(frameAt(drag.current.clientY));
    drag.current = undefined;
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    const name = `${event.ctrlKey || event.metaKey ? "ctrl+" : ""}${event.key.toLowerCase()}`;
    const { head, anchor } = editor.selection.peek();
    const page = Math.floor(rowsInSight()) - 1;
    const steps: Record<string, number> = {
      arrowup: -1,
      arrowdown: 1,
      pageup: -page,
      pagedown: page,
      home: -head,
      end: length - 1 - head,
    };
    const step = steps[name.replace("ctrl+", "")];
    const command = COMMANDS.find(({ keys }) => keys.includes(name));
    if (event.altKey) return;
    if (step !== undefined) editor.select(clamped(head + step), event.shiftKey ? anchor : undefined);
    else if (name === "arrowleft" || name === "arrowright")
      cursor.value = (cursor.value + roll.keys.length + (name === "arrowleft" ? -1 : 1)) % roll.keys.length;
    else if (name === " " || name === "enter") {
      const [key, selected] = [roll.keys[cursor.value % roll.keys.length], editor.selected.peek()];
      void editor.change((plan) => painted(plan, selected, key.paint(!key.isOn(head))));
    } else if (name === "ctrl+a") editor.select(Math.max(0, length - 1), 0);
    else if (command) command.run(editor);
    else return;
    usesKeys.value = true;
    event.preventDefault();
  };
  const goTo = (event: KeyboardEvent & { currentTarget: HTMLInputElement }): void => {
    const field = event.currentTarget;
    if (event.key !== "Enter" || field.value === "") return;
    editor.select(clamped(Math.round(field.valueAsNumber)));
    field.value = "";
    element().focus();
  };
  useEffect(() => {
    // A browser sends it to where the text caret was last, which need not be what has the focus.
    const onPaste = (event: ClipboardEvent): void => {
      if (document.activeElement !== scroller.current) return;
      event.preventDefault();
      event.stopPropagation();
      void paste(editor, event.clipboardData?.getData("text/plain") ?? "");
    };
    addEventListener("paste", onPaste, true);
    return () => removeEventListener("paste", onPaste, true);
  }, []);

  const key = roll.keys[cursor.value % roll.keys.length];
  const state = { roll, data, top: top.value, selected, head, cursorKey: usesKeys.value ? key : undefined };
  const pressed = roll.keys.flatMap(({ name, isOn }) => (isOn(head) ? name : [])).join(" ");
  const status = [
    selected.to - selected.from > 1
      ? `Frames ${frameRange(selected.from, selected.to - 1)} of ${length}`
      : `Frame ${head} of ${length}`,
    head < length ? pressed || "no buttons" : "past the end",
    moveOn(data, head)?.word,
    usesKeys.value && `Space ${key.isOn(head) ? "releases" : "presses"} ${key.name}`,
  ];
  return (
    <>
      <div
        class="roll"
        ref={scroller}
        role="application"
        aria-label={`Piano roll of ${counted(length, "frame")}. Arrows move, Shift selects, and Space presses a button.`}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes the keys.
        tabIndex={0}
        onKeyUp={({ key }) => (usesKeys.value ||= key === "Tab")}
        onBlur={() => (usesKeys.value = false)}
        onPointerUp={onPointerEnd}
        onPointerCancel={onPointerEnd}
        {...{ onScroll, onPointerDown, onPointerMove, onKeyDown }}
      >
        <div
          style={{
            height: `${Math.min(MOST_PIXELS, rows.current * ROW) + HEADER}px`,
            minWidth: `${roll.movesX + 70}px`,
          }}
        >
          <RollPicture {...state} />
        </div>
      </div>
      <footer>
        <p class="caption one-line" role="status">
          {status.filter(Boolean).join(" · ")}
        </p>
        <input type="number" aria-label="Go to frame" placeholder="Go to frame" onKeyDown={goTo} />
      </footer>
    </>
  );
}
