import type { JSX } from "preact";
import { connectPad, disconnectPad, obstacleTo, type PadApi, padStatus } from "./connection.ts";

const CHOICES: [PadApi, label: string, hint: string][] = [
  ["gamepad", "Use any pad", "By the Gamepad API"],
  ["hid", "Use a Pro Controller's raw sticks", "By WebHID: closer to what a console reads, with motion"],
];

const SEEKING: Record<PadApi, string> = {
  gamepad: "Press a button on the pad.",
  hid: "Choose the pad in the browser's list.",
};

/** Connects the user's pad, and says how exactly it is read. */
export function PadPicker(): JSX.Element {
  const { pad, seeking, trouble } = padStatus.value;
  if (pad || seeking)
    return (
      <div class="stack">
        <div class="row">
          <strong role="status">{pad ? pad.name : SEEKING[seeking as PadApi]}</strong>
          <button type="button" onClick={() => disconnectPad()}>
            {pad ? "Disconnect pad" : "Cancel"}
          </button>
        </div>
        {pad && <p class="caption">{pad.exactness}</p>}
      </div>
    );
  return (
    <div class="stack">
      <div class="row">
        {CHOICES.map(([api, label, hint], index) => (
          <button
            type="button"
            key={api}
            class={index === 0 ? "primary" : undefined}
            title={hint}
            disabled={obstacleTo(api) !== undefined}
            onClick={() => connectPad(api)}
          >
            {label}
          </button>
        ))}
      </div>
      {trouble && (
        <p class="notice bad" role="alert">
          {trouble}
        </p>
      )}
      <p class="caption">{CHOICES.flatMap(([api]) => obstacleTo(api) ?? []).join(" ")}</p>
    </div>
  );
}
