/** Results go to stdout. */
export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

/** Notices go to stderr, so that they never mix with a result. */
export function notice(text: string): void {
  process.stderr.write(`${text}\n`);
}
