// What the build and the `studio` command put in the page beside its script.

export function embedded<Value>(id: string): Value {
  return JSON.parse(document.getElementById(id)?.textContent ?? "");
}

const workerUrls = new Map<string, string>();

/** Starts `NAME.worker.ts`, from any folder of `host/web/`. Its code is not parsed until then. */
export function startWorker(name: string): Worker {
  const url =
    workerUrls.get(name) ??
    URL.createObjectURL(new Blob([embedded<string>(`worker-${name}`)], { type: "text/javascript" }));
  workerUrls.set(name, url);
  return new Worker(url, { name });
}
