import { api, HttpError, type RoomInfo } from "../../rooms/api";
import {
  forgetOwnerToken,
  forgetTabIdentity,
  type Identity,
  keepIdentity,
  keepRoom,
  keptRoom,
  keptRooms,
  tabIdentity,
} from "../../rooms/kept";
import { keepSecrets, type Secrets, takeSecrets } from "./link";

/** How many of this browser's other rooms are tried as the one that a room was copied from. */
const mostOtherRooms = 12;

/** All by which a room may know this tab: its link, and who it or its browser has been. */
export class Credentials {
  /** An owner token that the room has accepted. */
  ownerToken: string | undefined;
  /** Who this browser was in the room whose save this one was made from. */
  borrowed: Identity | undefined;
  /** Who this tab was until they left or were removed. */
  private former: Identity | undefined;
  private readonly link: Secrets;

  constructor(private readonly id: string) {
    this.link = takeSecrets(id);
  }

  get identity(): Identity | undefined {
    return tabIdentity(this.id) ?? this.former ?? keptRoom(this.id)?.identity;
  }

  /** Whether the tab was opened with an owner link that the room has refused. */
  get hasWrongLink(): boolean {
    return this.link.owner !== undefined && this.ownerToken === undefined;
  }

  /** Whether the player went of their own accord, or knows that their place is gone. */
  get hasLeft(): boolean {
    return !tabIdentity(this.id) && (this.former !== undefined || keptRoom(this.id)?.left === true);
  }

  leave(): void {
    this.former = this.identity;
    forgetTabIdentity(this.id);
    const kept = keptRoom(this.id)?.identity;
    if (kept && kept.token === this.former?.token) keepRoom(this.id, { left: true });
  }

  dropWrongLink(): void {
    this.link.owner = undefined;
  }

  /** Becomes the player whom a link from another device stands for. It returns why not, if that is refused. */
  async redeemPass(): Promise<string | undefined> {
    const { id, link } = this;
    if (!link.pass) return undefined;
    let refusal: string | undefined;
    try {
      const { name, token, ownerToken } = await api.redeemPass(id, link.pass);
      keepIdentity(id, { name, token });
      link.owner = ownerToken;
    } catch (error) {
      if (!(error instanceof HttpError && error.status === 410)) throw error;
      refusal = error.message;
    }
    link.pass = undefined;
    keepSecrets(id, link);
    return refusal;
  }

  /** Asks what this browser may know of the room. An owner token is kept only if it proves right. */
  async lookUp(): Promise<RoomInfo | undefined> {
    const { id, link } = this;
    const room = await api.room(id, (this.identity ?? this.borrowed)?.token);
    this.ownerToken = undefined;
    for (const token of new Set([link.owner, keptRoom(id)?.ownerToken])) {
      if (!token) continue;
      // What cannot go in a header is no token.
      const asOwner = /^\w+$/.test(token) ? await api.room(id, token) : undefined;
      if (asOwner?.owner) {
        this.ownerToken = token;
        keepRoom(id, { ownerToken: token });
        this.dropWrongLink();
        keepSecrets(id, undefined);
        return { ...room, ...asOwner, tied: false };
      }
      forgetOwnerToken(id, token);
    }
    keepSecrets(id, undefined);
    return room;
  }

  /** Finds out whether a room that is new to this browser keeps a seat for who it was in another. */
  async borrow(room: RoomInfo | undefined): Promise<boolean> {
    if (this.identity || this.borrowed || (room && !room.absent)) return false;
    const others = keptRooms()
      .flatMap(({ identity }) => identity ?? [])
      .slice(0, mostOtherRooms);
    const answers = await Promise.all(others.map(({ token }) => api.room(this.id, token)));
    this.borrowed = others.find((_, n) => answers[n]?.keptSeat);
    return this.borrowed !== undefined;
  }
}
