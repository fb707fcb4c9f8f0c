import { signal } from "@preact/signals";
import { type Client, MAX_TAB_TITLE_LENGTH, type NotebookTab } from "../../net";
import { Emitter } from "../../net/emitter";
import { read, write } from "../../widgets/storage";
import { toast } from "../../widgets/toasts";

/** Milliseconds of quiet after which what was typed is saved. */
const quiet = 700;

/** A tab as it was typed, with the revision that the typing began from. */
export interface Draft extends NotebookTab {
  /** Why the host has not taken it. */
  problem?: string;
}

interface Room {
  id: string;
  client: Pick<Client, "send" | "me">;
  closed: AbortSignal;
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
    this.put(tab.id, { ...(this.all.peek()[tab.id] ?? tab), ...change });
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
    let { title } = draft;
    let result = await client.send({
      type: "saveTab",
      id,
      revision: draft.revision,
      title,
      text: draft.text,
    });
    if (!result.ok && (result.reason === "conflict" || result.reason === "not-found")) {
      const why = result.message;
      title = `${title.slice(0, MAX_TAB_TITLE_LENGTH / 2)} (${client.me?.name})`;
      result = await client.send({ type: "saveTab", title, text: draft.text, seats: draft.seats });
      if (result.ok) toast({ text: `${why} Your text is kept as “${title}”.`, tone: "warning" });
    }
    const latest = this.all.peek()[id];
    if (!latest) return;
    if (!result.ok) return this.put(id, { ...latest, problem: result.message });
    this.drop(id);
    if (latest !== draft) {
      const typedSince = { ...latest, id: result.id, revision: result.revision, problem: undefined };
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
