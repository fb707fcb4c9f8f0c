/** The short name under which the build ships a translation, so that its English is not sent twice. FNV-1a. */
export function digest(entry) {
  let hash = 0x811c9dc5;
  for (let n = 0; n < entry.length; n++) hash = Math.imul(hash ^ entry.charCodeAt(n), 0x01000193);
  return (hash >>> 0).toString(36);
}
