import { computed, signal } from "@preact/signals";
import { t } from "../../language";
import type { ListedScript, ScriptText } from "../../net";
import { HttpError } from "../../rooms/api";
import type { Table } from "../../table/table";
import { confirmDanger } from "../../widgets/dialog";
import { messageOf } from "../../widgets/toasts";
import { Code } from "./code";
import { Library, queryOf } from "./library";
import type { Language, Wanted } from "./wanted";

/** The script that is open in the editor, and what can be done with it. */
export class Desk {
  readonly library: Library;
  readonly code = new Code({ typed: (text) => this.typed(text), apply: () => void this.apply() });
  readonly listed = signal<ListedScript[]>([]);
  /** The open script's key, and its text as the host last had it. */
  readonly opened = signal<{ key: string; text: ScriptText } | undefined>(undefined);
  readonly language = signal<Language>("script");
  readonly draft = computed(() => this.opened.value && this.library.drafts.value[this.opened.value.key]);
  readonly problem = signal("");
  readonly busy = signal(false);
  /** The number of the last log line before the last apply. */
  readonly appliedAfter = signal<number | undefined>(undefined);

  private requests = 0;

  constructor(private readonly table: Table) {
    this.library = new Library(table);
  }

  async open({ script, language, line }: Wanted): Promise<void> {
    const request = ++this.requests;
    const asked = queryOf(script);
    let [text, problem]: [ScriptText | undefined, string] = [undefined, ""];
    try {
      [text, this.listed.value] = await Promise.all([this.library.read(asked), this.library.list()]);
    } catch (error) {
      // A draft outlasts its piece, so that it can be copied.
      [text, problem] = [this.library.drafts.peek()[asked], messageOf(error)];
    }
    if (request !== this.requests) return;
    this.problem.value = problem;
    if (!text) return;
    this.opened.value = { key: queryOf(text), text };
    this.show(language ?? this.language.peek());
    if (line) this.code.goTo(line);
  }

  show(language: Language): void {
    const opened = this.opened.peek();
    this.language.value = language;
    if (opened) this.code.show(opened.key, language, (this.draft.peek() ?? opened.text)[language]);
  }

  /** Sends the text to the host, which loads the scripts again. */
  async apply(): Promise<void> {
    const opened = this.opened.peek();
    if (!opened || this.busy.peek()) return;
    const { key } = opened;
    const sent = this.draft.peek() ?? opened.text;
    this.busy.value = true;
    this.problem.value = "";
    this.appliedAfter.value = this.table.replica.log.at(-1)?.n ?? 0;
    try {
      const applied = await this.send(key, sent);
      if (!applied) return;
      const typedSince = this.library.drafts.peek()[key];
      this.library.setDraft(
        key,
        typedSince && typedSince !== sent ? { ...typedSince, revision: applied.revision } : undefined,
      );
      if (this.opened.peek()?.key === key)
        this.opened.value = { key, text: { ...sent, revision: applied.revision } };
    } catch (error) {
      this.problem.value = messageOf(error);
    } finally {
      this.busy.value = false;
    }
  }

  async discard(): Promise<void> {
    const opened = this.opened.peek();
    if (
      !opened ||
      !(await confirmDanger(
        t("Discard your changes?"),
        t("The editor goes back to the script that is running."),
        t("Discard"),
      ))
    )
      return;
    this.library.setDraft(opened.key, undefined);
    await this.open({ script: opened.text });
  }

  private async send(key: string, text: ScriptText): Promise<{ revision: string } | undefined> {
    try {
      return await this.library.apply(key, text, text.revision);
    } catch (error) {
      if (!(error instanceof HttpError) || error.status !== 409) throw error;
      const replaces = await confirmDanger(t("Replace the newer script?"), error.message, t("Replace it"));
      return replaces ? this.library.apply(key, text) : undefined;
    }
  }

  private typed(typed: string): void {
    const opened = this.opened.peek();
    if (!opened) return;
    const draft = { ...(this.draft.peek() ?? opened.text), [this.language.peek()]: typed };
    const same = draft.script === opened.text.script && draft.ui === opened.text.ui;
    this.library.setDraft(opened.key, same && !this.busy.peek() && !this.problem.peek() ? undefined : draft);
  }
}
