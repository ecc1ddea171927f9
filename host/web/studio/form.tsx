// What the studio's forms share. A form keeps its own values, and the browser checks their ranges.

import type { ComponentChildren, JSX } from "preact";

export interface Fields {
  /** Trimmed; undefined if it is empty. */
  text(name: string): string | undefined;
  number(name: string): number | undefined;
  isTicked(name: string): boolean;
}

export function fieldsOf(form: HTMLFormElement): Fields {
  const data = new FormData(form);
  const text = (name: string): string | undefined => `${data.get(name) ?? ""}`.trim() || undefined;
  return {
    text,
    number: (name) => (text(name) === undefined ? undefined : Number(text(name))),
    isTicked: (name) => data.has(name),
  };
}

interface CardProps {
  title: string;
  /** Stands beside the title. */
  action?: JSX.Element;
  onSubmit?(fields: Fields): unknown;
  children: ComponentChildren;
}

export function Card({ title, action, onSubmit, children }: CardProps): JSX.Element {
  return (
    <form
      class="card stack"
      aria-label={title}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit?.(fieldsOf(event.currentTarget));
      }}
      // The browser cannot point at a field that is folded away.
      onInvalidCapture={({ target }) => (target as Element).closest("details")?.setAttribute("open", "")}
    >
      <div class="row">
        <h2>{title}</h2>
        {action}
      </div>
      {children}
    </form>
  );
}

interface FieldProps {
  label: string;
  name: string;
  placeholder?: string;
  /** The least and the most, and the step if it is not 1. Without them the field takes text. */
  range?: [number, number, number?];
}

export function Field({ label, name, placeholder, range }: FieldProps): JSX.Element {
  const [min, max, step] = range ?? [];
  return (
    <label class="field">
      <span>{label}</span>
      <input
        type={(range ? "number" : "text") as "number"}
        autocomplete="off"
        spellcheck={false}
        {...{ name, placeholder, min, max, step }}
      />
    </label>
  );
}

interface ChoiceProps {
  label: string;
  name: string;
  /** Each value with its label, the default first. */
  options: Record<string, string>;
  onChange?(value: string): void;
}

export function Choice({ label, name, options, onChange }: ChoiceProps): JSX.Element {
  return (
    <label class="field">
      <span>{label}</span>
      <select name={name} onChange={({ currentTarget }) => onChange?.(currentTarget.value)}>
        {Object.entries(options).map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Tick({ label, name, isOn }: { label: string; name: string; isOn?: boolean }): JSX.Element {
  return (
    <label>
      <input type="checkbox" name={name} defaultChecked={isOn} />
      {label}
    </label>
  );
}
