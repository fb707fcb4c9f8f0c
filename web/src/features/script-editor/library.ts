import { signal } from "@preact/signals";
import type { ListedScript, ScriptText } from "../../net";
import { call } from "../../rooms/api";
import { tabIdentity } from "../../rooms/kept";
import type { Table } from "../../table/table";
import { read, write } from "../../widgets/storage";
import type { Address } from "./wanted";

/** Milliseconds of quiet after which what was typed goes to the browser's storage. */
const keepAfter = 400;

/** An address as a query, which is also the script's key. A GUID outlasts an id, so it goes first. */
export function queryOf({ guid, piece, zone }: Address): string {
  const [name, value] = Object.entries({ guid, piece, zone }).find(([, given]) => given) ?? [];
  return name && value ? `${new URLSearchParams({ [name]: value })}` : "";
}

/** A room's scripts on the host, and the drafts that this browser keeps of them until they are applied. */
export class Library {
  /** By key. A draft has the revision that it was based on. */
  readonly drafts = signal<Record<string, ScriptText>>({});

  private readonly storageKey: string;
  private readonly unkept = new Set<string>();
  private timer = 0;

  constructor(private readonly table: Table) {
    this.storageKey = `baize.drafts.${table.id}`;
    this.drafts.value = read("localStorage", this.storageKey) ?? {};
    const options = { signal: table.closed };
    table.closed.addEventListener("abort", () => this.keep());
    addEventListener("pagehide", () => this.keep(), options);
    addEventListener("beforeunload", (event) => this.keep() || event.preventDefault(), options);
  }

  list(): Promise<ListedScript[]> {
    return this.ask("GET", "scripts");
  }

  read(key: string): Promise<ScriptText> {
    return this.ask("GET", `script?${key}`);
  }

  /** With no revision, it replaces whatever is there. */
  apply(key: string, { script, ui }: ScriptText, revision?: string): Promise<{ revision: string }> {
    return this.ask("PUT", `script?${key}`, JSON.stringify({ script, ui, revision }));
  }

  setDraft(key: string, draft: ScriptText | undefined): void {
    const { [key]: _, ...others } = this.drafts.peek();
    this.drafts.value = draft ? { ...others, [key]: draft } : others;
    this.unkept.add(key);
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.keep(), keepAfter);
  }

  /** Reports whether the browser has stored every draft. Those of its other tabs are left alone. */
  private keep(): boolean {
    if (this.unkept.size === 0) return true;
    const all = { ...read<Record<string, ScriptText>>("localStorage", this.storageKey) };
    for (const key of this.unkept) all[key] = this.drafts.peek()[key];
    const kept = write("localStorage", this.storageKey, Object.values(all).some(Boolean) ? all : undefined);
    if (kept) this.unkept.clear();
    return kept;
  }

  private async ask<T>(method: string, path: string, body?: string): Promise<T> {
    const { id } = this.table;
    return (
      await call(method, `/rooms/${encodeURIComponent(id)}/${path}`, tabIdentity(id)?.token, body)
    ).json();
  }
}
