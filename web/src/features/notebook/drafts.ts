import { signal } from "@preact/signals";
import { locale, t } from "../../language";
import { type Client, MAX_TAB_TITLE_LENGTH, type NotebookTab } from "../../net";
import { Emitter } from "../../net/emitter";
import { read, write } from "../../widgets/storage";
import { toast } from "../../widgets/toasts";

/** Milliseconds of quiet after which what was typed is saved. */
const quiet = 700;
/** About how many bytes a save takes besides its title and text. */
const otherFields = 100;

/** A tab as it was typed, with the revision that the typing began from. */
export interface Draft extends NotebookTab {
  /** The text of that revision. Another game, or a reset, can bring a tab with the same id and revision. */
  began?: string;
  /** Why the host has not taken it. */
  problem?: string;
}

interface Room {
  id: string;
  client: Pick<Client, "send" | "me" | "replica" | "maxIntentBytes">;
  closed: AbortSignal;
}

/** Says that a text is too long in letters, since the bytes of an intent mean nothing to its writer. */
function tooLong({ title, text }: Draft, maxIntentBytes: number): string | undefined {
  const bytes = new TextEncoder().encode(JSON.stringify([title, text])).length;
  const room = maxIntentBytes - otherFields;
  if (bytes <= room) return undefined;
  const [most, has] = [Math.floor((text.length * room) / bytes / 100) * 100, text.length];
  return t("A note holds about {most} letters, and this one has {has}.", {
    most: most.toLocaleString(locale),
    has: has.toLocaleString(locale),
  });
}

/** What has been typed and is not yet saved. It outlasts the panel and a reload, so no text is lost. */
export class Drafts extends Emitter<{ moved: [from: string, to: string] }> {
  readonly all = signal<Record<string, Draft>>({});
  private readonly key: string;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private saving = Promise.resolve();

  constructor(private readonly room: Room) {
    super();
    this.key = `baize.drafts.${room.id}`;
    this.all.value = read<Record<string, Draft>>("sessionStorage", this.key) ?? {};
    room.closed.addEventListener("abort", () => clearTimeout(this.timer));
    void this.save();
  }

  edit(tab: NotebookTab, change: Partial<Pick<NotebookTab, "title" | "text">>): void {
    this.put(tab.id, { ...(this.all.peek()[tab.id] ?? { ...tab, began: tab.text }), ...change });
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.save(), quiet);
  }

  drop(id: string): void {
    this.put(id, undefined);
  }

  /** Resolves once each draft has been tried. */
  save(): Promise<void> {
    this.saving = this.saving.then(async () => {
      for (const id of Object.keys(this.all.peek())) await this.saveOne(id);
    });
    return this.saving;
  }

  private async saveOne(id: string): Promise<void> {
    const { client } = this.room;
    const draft = this.all.peek()[id];
    if (!draft) return;
    const saved = client.replica.records("notebook").get(id);
    // A reload can come between a save and its answer.
    if (saved?.text === draft.text && saved.title === draft.title) return this.drop(id);
    const replaced = saved?.revision === draft.revision && saved.text !== (draft.began ?? saved.text);
    let { title } = draft;
    let result = await client.send({
      type: "saveTab",
      id,
      revision: replaced ? 0 : draft.revision,
      title,
      text: draft.text,
    });
    if (!result.ok && (result.reason === "conflict" || result.reason === "not-found")) {
      const why = result.message;
      title = `${title.slice(0, MAX_TAB_TITLE_LENGTH / 2)} (${client.me?.name})`;
      result = await client.send({ type: "saveTab", title, text: draft.text, seats: draft.seats });
      if (result.ok)
        toast({ text: t("{why} Your text is kept as “{title}”.", { why, title }), tone: "warning" });
    }
    const latest = this.all.peek()[id];
    if (!latest) return;
    if (!result.ok)
      return this.put(id, { ...latest, problem: tooLong(draft, client.maxIntentBytes) ?? result.message });
    this.drop(id);
    if (latest !== draft) {
      const typedSince = {
        ...latest,
        id: result.id,
        revision: result.revision,
        began: draft.text,
        problem: undefined,
      };
      this.put(result.id, latest.title === draft.title ? { ...typedSince, title } : typedSince);
    }
    if (result.id !== id) this.emit("moved", id, result.id);
  }

  private put(id: string, draft: Draft | undefined): void {
    const { [id]: _, ...others } = this.all.peek();
    this.all.value = draft ? { ...others, [id]: draft } : others;
    write("sessionStorage", this.key, Object.keys(this.all.peek()).length > 0 ? this.all.peek() : undefined);
  }
}
