/** Hands a file to the browser's downloads. */
export function download({ name, data }: { name: string; data: Uint8Array | string }): void {
  const href = URL.createObjectURL(new Blob([data as BlobPart], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
