export function baseName(path: string): string {
  return path.split("/").findLast(Boolean) ?? path;
}

export function joinPath(folder: string, name: string): string {
  return `${folder.replace(/\/$/, "")}/${name}`;
}

export function relativeTo(folder: string | undefined, path: string): string {
  return folder && path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : path;
}

export function withTilde(path: string, home: string | null): string {
  const inHome = home && (path === home || path.startsWith(`${home}/`));
  return inHome ? `~${path.slice(home.length)}` : path;
}
