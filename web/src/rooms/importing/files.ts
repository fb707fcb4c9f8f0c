/** A file with its path below the folder that was dropped. */
export interface Picked {
  path: string;
  file: File;
}

/** What the server will make of a set of files. An archive keeps that to itself. */
export type Kind = "table" | "archive" | "deck" | "models" | "images" | "books";

const patterns: [Kind, RegExp][] = [
  ["table", /\.(json|ttsmod|baize|dd2vtt|uvtt|df2vtt)$/i],
  ["deck", /\.(csv|tsv|tab|xlsx|xlsm)$/i],
  ["models", /\.(gltf|glb|obj|stl)$/i],
  ["archive", /\.zip$/i],
  ["images", /\.(png|jpe?g|webp|avif|svg)$/i],
  ["books", /\.pdf$/i],
];

/** The kind of the files, and those of them that are not merely its art. */
export function classify(files: Picked[]): { kind: Kind; main: Picked[] } {
  for (const [kind, pattern] of patterns) {
    const main = files.filter(({ path }) => pattern.test(path));
    if (main.length > 0) return { kind, main };
  }
  return { kind: files.every(({ path }) => /\.txt$/i.test(path)) ? "deck" : "table", main: files };
}

export const picked = (file: File): Picked => ({ path: file.name, file });

async function within(entry: FileSystemEntry): Promise<Picked[]> {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Picked[] = [];
  // A folder is listed in batches, until an empty one.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0)
      return found.sort((a, b) => a.path.localeCompare(b.path, undefined, { numeric: true }));
    found.push(...(await Promise.all(batch.map(within))).flat());
  }
}

/** The files of a drop, and those in its folders. Call it during the event. */
export async function droppedFiles({ items, files }: DataTransfer): Promise<Picked[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory)) return [...files].map(picked);
  return (await Promise.all(entries.map(within))).flat();
}

/** Opens the system's chooser. It takes any files, since a model's side files may have any name, or one of some types. */
export function chooseFiles(chosen: (files: Picked[]) => void, accept = ""): void {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: !accept, accept });
  input.addEventListener("change", () => input.files?.length && chosen([...input.files].map(picked)));
  input.click();
}

export interface DropTarget {
  /** Whether files are being held over the page. */
  hovering(over: boolean): void;
  dropped(files: Promise<Picked[]>, event: DragEvent): void;
}

/** Takes files that are dropped anywhere on the page, until the signal. */
export function watchDrops({ hovering, dropped }: DropTarget, signal: AbortSignal): void {
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    const listener = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      // Moving from one element to another leaves the first, and names the second.
      hovering(type === "dragover" || (type === "dragleave" && event.relatedTarget !== null));
      if (type === "drop") dropped(droppedFiles(event.dataTransfer), event);
    };
    addEventListener(type, listener, { signal });
  }
}
