/** Hands a file to the browser's downloads. */
export function download(file: Blob, name: string): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const downloadArchive = (archive: Blob, name: string) => download(archive, `${name || "table"}.baize`);
