/** Hands an archive to the browser's downloads. */
export function downloadArchive(archive: Blob, name: string): void {
  const href = URL.createObjectURL(archive);
  Object.assign(document.createElement("a"), { href, download: `${name || "table"}.baize` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
