// Opening, saving and keeping the editor's script. Unsaved work is never replaced unasked.

import type { Text } from "@codemirror/state";
import { fromBase64 } from "@exodus/bytes/base64.js";
import { effect, signal } from "@preact/signals";
import { textOf } from "../../../core/formats/lines.ts";
import { PLAN_HEADER } from "../../../core/formats/plan/dialect.ts";
import { isSceneFile, sceneNamedIn, withSceneLine } from "../../../core/formats/plan/files.ts";
import { gameOf } from "../../../core/games/index.ts";
import { Editor } from "../edit/editor.ts";
import { baseName, faultOf, openedText, type Project, type SavedFile, savedFile } from "../edit/project.ts";
import { forget, keep, keepAtOnce, leftWork, ownWork, type Work } from "./autosave.ts";
import { embedded } from "./studio.ts";

/** What the `studio` command put in the page. Files are in base64, by their paths from the script's folder. */
interface Opened {
  name: string;
  scene?: string;
  files: [path: string, content: string][];
  stamp: string;
}

export type Answer = "save" | "discard" | "cancel";

type Files = Project["files"];

declare global {
  var showSaveFilePicker: ((options: { suggestedName: string }) => Promise<FileSystemFileHandle>) | undefined;
}

const FIRST_EXAMPLE = "examples/spin-jump.plan";
const WELCOME =
  "This is an example. Type in its text, click or drag in the frames, or drag the stick, and the prediction follows. Drop a script of your own anywhere on the page.";
/** Storing would hold up the prediction, and a long text the keys too, so it waits for a pause. */
const KEEP_PAUSE_MS = 50;
const KEEP_MS_PER_CHARACTER = 1e-4;

const encoded = (text: string): Uint8Array => new TextEncoder().encode(text);

function projectOf(name: string, original: Uint8Array, files: Files = new Map(), dropped: Files = new Map()): Project {
  return { name, original, files, dropped, options: {} };
}

export function download({ name, data }: Pick<SavedFile, "name" | "data">): void {
  const href = URL.createObjectURL(new Blob([data as BlobPart], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export class Workspace {
  readonly editor = new Editor(projectOf("", new Uint8Array()));
  /** Set while the user is asked what should become of unsaved work. */
  readonly question = signal<(answer: Answer) => void>();
  /** Unsaved work of tabs that were closed. */
  readonly left = signal<Work[]>([]);
  readonly canKeep = signal(true);
  /** The file that Save writes to, once Save as has chosen one, and its time when it was last written. */
  private target?: { handle: FileSystemFileHandle; writtenAt?: number };
  private readonly opened = embedded<Opened | null>("opened");
  /** What the browser's storage has. */
  private kept?: { project: Project; doc: Text };

  /** `onOpen` is called when there is something new to see in the editor. */
  constructor(private readonly onOpen: () => void) {}

  async start(): Promise<void> {
    const { opened, editor } = this;
    const own = await ownWork().catch(() => undefined);
    // The command has written the page anew if the file changed.
    const resumes = own && (!own.isSaved || own.pageStamp === opened?.stamp);
    if (resumes) await this.resume(own);
    else if (opened) {
      const files = new Map(opened.files.map(([path, content]) => [path, fromBase64(content)]));
      await this.openFile(opened.name, files, new Map(), opened.scene);
    }
    if (!editor.library.project.name) {
      const fault = editor.notice.peek();
      await this.openExample(FIRST_EXAMPLE);
      editor.notice.value = fault ?? { text: WELCOME };
    }
    effect(() => {
      const { length } = editor.doc.value;
      void [editor.savedDoc.value, editor.library];
      const timer = setTimeout(() => this.keep(), KEEP_PAUSE_MS + length * KEEP_MS_PER_CHARACTER);
      return () => clearTimeout(timer);
    });
    addEventListener("beforeunload", (event) => {
      const [doc, isOfProject] = [editor.doc.peek(), this.kept?.project === editor.library.project];
      if (!editor.isUnsaved.peek() || (isOfProject && this.kept?.doc === doc)) return;
      void this.keep();
      if (!isOfProject || !keepAtOnce(`${doc}`)) event.preventDefault();
    });
    if (!resumes) void this.findLeftWork();
  }

  async findLeftWork(): Promise<void> {
    this.left.value = await leftWork().catch(() => []);
  }

  async restore(work: Work): Promise<void> {
    if (await this.mayReplace()) await this.resume(work);
  }

  async discard(work: Work): Promise<void> {
    await forget(work);
    await this.findLeftWork();
  }

  openText(text: string, name: string, isSaved: boolean): Promise<boolean> {
    return this.open(projectOf(name, encoded(text)), isSaved);
  }

  openExample(path: string): Promise<boolean> {
    const name = baseName(path);
    const folder = path.slice(0, -name.length);
    const examples = Object.entries(embedded<Record<string, string>>("examples"));
    const files = examples.flatMap(([each, text]) =>
      each.startsWith(folder) ? [[each.slice(folder.length), encoded(text)] as const] : [],
    );
    return this.openFile(name, new Map(files), new Map());
  }

  /** Files that were dropped or chosen: a script, a scene, or what the open script names. */
  async take(given: readonly File[]): Promise<void> {
    const { editor } = this;
    const { project, named } = editor.library;
    const dropped: Files = new Map();
    for (const file of given) {
      const bytes = await file.arrayBuffer().catch(() => undefined);
      if (!bytes)
        return this.tell(`${file.name} cannot be read. If it is a folder, drop the files that are in it.`, "bad");
      dropped.set(file.name, new Uint8Array(bytes));
    }
    const names = [...dropped.keys()];
    const textIn = (name: string): string => textOf(dropped.get(name) ?? "");
    const others = names.filter((name) => name === project.name || !named.has(name));
    const script = others.find(
      (name) => !isSceneFile(name) && !names.some((other) => other !== name && textIn(other).includes(name)),
    );
    // Of a level's files, the scene is the one with its triangles.
    const scenes = script && sceneNamedIn(textIn(script)) ? [] : (script ? names : others).filter(isSceneFile);
    const scene =
      scenes.find((name) => /json$/i.test(name)) ?? scenes.find((name) => textIn(name).includes("COL_INIT"));
    const plan = editor.plan.peek();
    const joins = !script && (!scene || (plan && gameOf(plan).readScene));
    if (!joins) {
      await this.openFile(script ?? (scene as string), new Map(), dropped, script && scene);
      return;
    }
    const { view } = editor.text;
    if (scene)
      view.dispatch({
        changes: { from: 0, to: view.state.doc.length, insert: withSceneLine(`${view.state.doc}`, scene) },
      });
    await editor.useProject({ ...project, dropped: new Map([...project.dropped, ...dropped]) });
    this.tell(`${project.name} now has ${names.join(", ")}.`, "good");
  }

  /** To the file that Save as chose, or else as a download. */
  async save(choosesFile = false): Promise<boolean> {
    const { editor } = this;
    const doc = editor.doc.peek();
    try {
      const file = await savedFile(editor.library, `${doc}`);
      if (choosesFile && showSaveFilePicker)
        this.target = { handle: await showSaveFilePicker({ suggestedName: file.name }) };
      const { target } = this;
      if (!target) download(file);
      else {
        if (target.writtenAt !== undefined && (await target.handle.getFile()).lastModified !== target.writtenAt)
          throw new DOMException("another program has changed the file. Save as can replace it");
        const stream = await target.handle.createWritable();
        await stream.write(file.data as BlobPart as FileSystemWriteChunkType);
        await stream.close();
        target.writtenAt = (await target.handle.getFile()).lastModified;
      }
      const { project } = editor.library;
      if (project.binaryFormat && typeof file.data !== "string") project.original = file.data;
      editor.savedDoc.value = doc;
      const saved = target ? `Saved ${target.handle.name}.` : `Saved ${file.name} with the browser's downloads.`;
      this.tell([saved, ...file.losses].join("\n"), file.losses.length > 0 ? "unsure" : "good");
      return true;
    } catch (error) {
      const { message } = error instanceof DOMException ? error : faultOf(error, editor.library.project);
      if ((error as Error).name !== "AbortError") this.tell(`Nothing was saved: ${message}`, "bad");
      return false;
    }
  }

  private tell(text: string, tone?: "good" | "bad" | "unsure"): void {
    this.editor.notice.value = { text, tone };
    this.onOpen();
  }

  /** A scene alone gets a new plan. */
  private openFile(name: string, files: Files, dropped: Files, scene?: string): Promise<boolean> {
    if (!isSceneFile(name)) {
      const original = (dropped.get(name) ?? files.get(name)) as Uint8Array;
      files.delete(name);
      dropped.delete(name);
      return this.open(projectOf(name, original, files, dropped), true, scene);
    }
    const plan = encoded(withSceneLine(`${PLAN_HEADER}\n\n30 wait\n`, name));
    return this.open(projectOf(name.replace(/\..*/, ".plan"), plan, files, dropped), true);
  }

  private async open(given: Project, isSaved: boolean, scene?: string): Promise<boolean> {
    try {
      const { project, text, notices } = await openedText(given);
      if (!(await this.mayReplace())) return false;
      await this.load(project, scene ? withSceneLine(text, scene) : text, isSaved);
      if (notices.length > 0) this.tell(notices.join("\n"));
      return true;
    } catch (error) {
      this.tell(faultOf(error, given).message, "bad");
      return false;
    }
  }

  private async load(project: Project, text: string, isSaved: boolean): Promise<void> {
    this.target = undefined;
    await this.editor.load(project, text, isSaved);
    this.onOpen();
  }

  /** Moves stored work under this page's own name. */
  private async resume(work: Work): Promise<void> {
    await this.load(work.project, work.text, work.isSaved);
    void this.keep().then((isKept) => (isKept ? this.discard(work) : undefined));
  }

  private async mayReplace(): Promise<boolean> {
    if (!this.editor.isUnsaved.peek() || !this.editor.library.project.name) return true;
    this.question.peek()?.("cancel");
    const answer = await new Promise<Answer>((resolve) => {
      this.question.value = (given) => {
        this.question.value = undefined;
        resolve(given);
      };
    });
    return answer === "discard" || (answer === "save" && (await this.save()));
  }

  private async keep(): Promise<boolean> {
    const { editor } = this;
    const [{ project }, doc] = [editor.library, editor.doc.peek()];
    const work = { project, text: `${doc}`, isSaved: !editor.isUnsaved.peek() };
    this.canKeep.value = await keep({ ...work, pageStamp: this.opened?.stamp }).then(
      () => true,
      () => false,
    );
    if (this.canKeep.value) this.kept = { project, doc };
    return this.canKeep.value;
  }
}
