/** What a room link or an owner link says. */
export interface RoomAddress {
  id: string;
  socketUrl: string;
  ownerToken: string | undefined;
}

export function parseRoomLink(link: string): RoomAddress {
  const url = link.replace(/^https?:/i, (scheme) => scheme.toLowerCase());
  const parts = /^http(s?:\/\/[^/?#]+[^?#]*)\/r\/([^/?#]+)\/?(?:\?[^#]*)?(?:#(.*))?$/.exec(url);
  if (!parts) throw new Error("A room link looks like https://example.org/r/ID.");
  const [, base, id = "", fragment] = parts;
  const ownerToken = new URLSearchParams(fragment).get("owner") ?? undefined;
  return { id, socketUrl: `ws${base}/api/rooms/${id}/socket`, ownerToken };
}
