// What the address bar says, once the punctuation of the sentence around a link has been taken off it.
import { sitePath } from "../../site";
import { read, write } from "../../widgets/storage";

/** The secrets that a link may carry in its fragment. */
export interface Secrets {
  owner?: string;
  pass?: string;
}

/** Ids and tokens have only letters and digits. */
const word = (text: string | null | undefined) => /^[a-z0-9]+/i.exec(text ?? "")?.[0];

export function roomIn(route: string): string | undefined {
  return word(/^\/r\/(.*)/.exec(route)?.[1]);
}

export function secretsIn(hash: string): Secrets {
  const fields = new URLSearchParams(hash.slice(1));
  const [owner, pass] = [word(fields.get("owner")), word(fields.get("pass"))];
  return { ...(owner && { owner }), ...(pass && { pass }) };
}

/**
 * Takes a link's secrets out of the address bar, where they would be shared by mistake. The tab keeps
 * them until the server has judged them, which may be after a reload.
 */
export function takeSecrets(room: string): Secrets {
  const secrets = { ...read<Secrets>("sessionStorage", `baize.link.${room}`), ...secretsIn(location.hash) };
  keepSecrets(room, secrets);
  history.replaceState(null, "", sitePath(`/r/${room}${location.search}`));
  return secrets;
}

export function keepSecrets(room: string, secrets: Secrets | undefined): void {
  write("sessionStorage", `baize.link.${room}`, secrets);
}
