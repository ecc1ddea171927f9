import { tokenizer } from "acorn";

const [CTRL_C, DATA_LINK_ESCAPE, ESCAPE] = ["\x03", "\x10", "\x1b"];

function hasOpenBrackets(line: string): boolean {
  let depth = 0;
  try {
    for (const { type } of tokenizer(line, { ecmaVersion: 2020 })) {
      if (/^([([{]|\$\{)$/.test(type.label)) depth++;
      if (/^[)\]}]$/.test(type.label) && --depth < 0) return false;
    }
  } catch (error) {
    return /Unterminated (comment|template)/.test((error as Error).message);
  }
  return depth > 0;
}

/** The input line of Espruino's console, without cursor keys or history. */
export class LineEditor {
  echo = true;
  private line = "";
  private quietLine = false;
  /** The escape sequence so far. */
  private escape = "";

  constructor(
    private readonly print: (text: string) => void,
    private readonly execute: (line: string) => void,
  ) {}

  get echoes(): boolean {
    return this.echo && !this.quietLine;
  }

  type(character: string): void {
    if (character === CTRL_C) this.clear();
    else if (character === ESCAPE) this.escape = ESCAPE;
    else if (character === DATA_LINK_ESCAPE) this.quietLine ||= this.line === "";
    else if (this.escape) this.continueEscape(character);
    else if (character === "\r" || character === "\n") this.endLine();
    else if (character === "\b" || character === "\x7f") this.line = this.line.slice(0, -1);
    else if (character === "\t") this.append("    ");
    else if (character >= " ") this.append(character);
  }

  /** The DLE that it was given began a packet, and not a quiet line. */
  forgetQuiet(): void {
    this.quietLine &&= this.line !== "";
  }

  private append(text: string): void {
    this.line += text;
    if (this.echoes) this.print(text === "\n" ? "\n:" : text);
  }

  private clear(): void {
    this.line = "";
    if (this.echoes) this.print("\r\x1b[J>");
  }

  private continueEscape(character: string): void {
    const sequence = this.escape.slice(1) + character;
    this.escape = /^(O|\[\d*)$/.test(sequence) ? ESCAPE + sequence : "";
    if (sequence === "\n") this.append("\n");
    if (sequence === "[2H") this.clear();
  }

  private endLine(): void {
    if (hasOpenBrackets(this.line)) {
      this.append("\n");
      return;
    }
    const line = this.line.trimEnd();
    this.line = "";
    if (this.echoes) this.print("\n");
    if (line) this.execute(line);
    if (this.echoes) this.print(">");
    this.quietLine = false;
  }
}
