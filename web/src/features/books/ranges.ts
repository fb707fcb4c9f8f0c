import { assetPath } from "../../site";
import { absent, unreachable } from "./volume";

export interface Stretch {
  bytes: Uint8Array;
  /** The length of the whole asset. */
  total: number;
}

/** Fetches an asset's bytes from `begin` up to `end`. */
export async function fetchRange(
  asset: string,
  begin: number,
  end: number,
  signal: AbortSignal,
): Promise<Stretch> {
  const range = `${begin}-${end - 1}`;
  const failed = (): never => {
    throw unreachable();
  };
  // A browser's cache makes the requests for one address take turns, so each range has its own.
  const address = `${assetPath(asset)}?bytes=${range}`;
  const response = await fetch(address, { headers: { Range: `bytes=${range}` }, signal }).catch(failed);
  if (!response.ok) throw response.status === 404 ? absent() : unreachable();
  const bytes = new Uint8Array(await response.arrayBuffer().catch(failed));
  // A proxy may answer with the whole.
  if (response.status !== 206) return { bytes, total: bytes.length };
  return { bytes, total: Number(response.headers.get("Content-Range")?.split("/")[1]) };
}
