// What a picker, a drop or a paste hands over, in one shape.
import { toast } from "../../ui/Toasts";

/** The server has the same limits. Checking here spares a transfer that would be refused. */
export const BYTES_MAX = 200 * 1024 * 1024;
export const FILES_MAX = 1000;

export type Part = { file: File /** Inside the folder. */; path?: string };
export type Picked = { name: string; folder: boolean; parts: Part[] };

export function pickFiles(files: Iterable<File>): Picked[] {
  return [...files].map((file) => ({ name: file.name, folder: false, parts: [{ file }] }));
}

export function pickFolder(files: Iterable<File>): Picked[] {
  const all = [...files];
  const name = all[0]?.webkitRelativePath.split("/")[0];
  if (name === undefined) return [];
  const parts = all.map((file) => ({ file, path: file.webkitRelativePath.slice(name.length + 1) }));
  return [{ name, folder: true, parts }];
}

async function partsAdd(parts: Part[], folder: FileSystemDirectoryEntry, prefix: string) {
  const reader = folder.createReader();
  // Each read gives only the next hundred.
  const read = () => new Promise<FileSystemEntry[]>((give, fail) => reader.readEntries(give, fail));
  for (let entries = await read(); entries.length > 0; entries = await read()) {
    for (const entry of entries) {
      if (parts.length > FILES_MAX) return;
      const path = prefix + entry.name;
      if (entry.isDirectory) {
        await partsAdd(parts, entry as FileSystemDirectoryEntry, `${path}/`);
      } else {
        const file = new Promise<File>((give, fail) =>
          (entry as FileSystemFileEntry).file(give, fail),
        );
        parts.push({ file: await file, path });
      }
    }
  }
}

async function pickItem(item: DataTransferItem): Promise<Picked[]> {
  const entry = item.webkitGetAsEntry();
  const file = item.getAsFile();
  if (!entry?.isDirectory) return pickFiles(file ? [file] : []);
  const parts: Part[] = [];
  try {
    await partsAdd(parts, entry as FileSystemDirectoryEntry, "");
  } catch {
    toast(`The browser could not read all of ${entry.name}`);
    return [];
  }
  return [{ name: entry.name, folder: true, parts }];
}

/** Must be called during the event, after which the browser empties `transfer`. */
export async function pickTransfer(transfer: DataTransfer): Promise<Picked[]> {
  const items = [...transfer.items].filter(({ kind }) => kind === "file");
  return (await Promise.all(items.map(pickItem))).flat();
}

/** Office programs add a picture of copied text, and then the text is what is meant. */
export function pastesFiles({ types }: DataTransfer): boolean {
  return types.includes("Files") && !(types.includes("text/html") && types.includes("text/plain"));
}
