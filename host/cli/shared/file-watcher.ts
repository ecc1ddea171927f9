import { statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

const POLL_MS = 40;

function stampOf(file: string): string {
  try {
    const { ino, size, mtimeNs, ctimeNs } = statSync(file, { bigint: true });
    return `${ino} ${size} ${mtimeNs} ${ctimeNs}`;
  } catch {
    return "missing";
  }
}

/**
 * Polls names, where `fs.watch` follows a file: that loses one that is saved by rename, reached through a link, or
 * kept on a network drive. Add a file before reading it, so that no save falls between the two.
 */
export class FileWatcher {
  private readonly stamps = new Map<string, string>();

  constructor(files: readonly string[]) {
    for (const file of files) this.add(file);
  }

  get files(): string[] {
    return [...this.stamps.keys()];
  }

  add(file: string): void {
    if (!this.stamps.has(file)) this.stamps.set(file, stampOf(file));
  }

  /** Resolves once a file has changed and then held still for a moment, since a save takes several steps. */
  async changed(signal: AbortSignal): Promise<void> {
    const original = [...this.stamps.values()].join();
    for (let previous = original; !signal.aborted; ) {
      await sleep(POLL_MS);
      const now = this.files.map(stampOf).join();
      if (now !== original && now === previous) return;
      previous = now;
    }
  }
}
