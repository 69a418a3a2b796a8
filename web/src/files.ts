// The files that a reader drops or chooses.

/** A file with its path, which starts at the folder that was given. */
export type Chosen = [path: string, file: File];

const MAX_FILES = 10_000;

const check = (count: number): void => {
  if (count > MAX_FILES) throw new RangeError("that is more than the limit of 10,000 files: the command takes any number");
};

export const chosen = async (input: HTMLInputElement): Promise<Chosen[]> => {
  const files = [...(input.files ?? [])];
  // So that the same file can be chosen again.
  input.value = "";
  check(files.length);
  return files.map((file) => [file.webkitRelativePath || file.name, file]);
};

export const dropped = async ({ items }: DataTransfer): Promise<Chosen[]> => {
  const found: Chosen[] = [];
  const visit = async (entry: FileSystemEntry): Promise<void> => {
    if (entry.isFile) {
      const file = await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle));
      return check(found.push([entry.fullPath.slice(1), file]));
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    // A reader gives a folder some entries at a time.
    const more = () => new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
    for (let entries = await more(); entries.length; entries = await more()) await Promise.all(entries.map(visit));
  };
  // The items are gone once the event is over.
  const given = [...items].map((item) => item.webkitGetAsEntry() ?? item.getAsFile());
  for (const item of given) {
    if (item instanceof File) check(found.push([item.name, item]));
    else if (item) await visit(item);
  }
  return found;
};
