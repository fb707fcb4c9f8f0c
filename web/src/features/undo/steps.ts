import { signal } from "@preact/signals";
import { t } from "../../language";
import { hostPhrase } from "../../language/host";
import { INTENT_NEEDS, type Intent, type NextStep } from "../../net";
import { maySend } from "../../predict/permit";
import type { Table } from "../../table/table";

/** Milliseconds of quiet after which the host is asked, so that a run of changes costs one question. */
const quiet = 200;

const captions = {
  undo: {
    unknown: t("Undo"),
    nothing: t("Undo: nothing of yours"),
    reordering: t("Undo your reordering of the hand"),
    step: (step: string) => t("Undo your {step}", { step }),
    irreversible: (step: string) => t("Undo: your {step} cannot be taken back", { step }),
  },
  redo: {
    unknown: t("Redo"),
    nothing: t("Redo: nothing of yours"),
    reordering: t("Redo your reordering of the hand"),
    step: (step: string) => t("Redo your {step}", { step }),
    irreversible: (step: string) => t("Redo: your {step} cannot be taken back", { step }),
  },
};

const noSteps: readonly Intent["type"][] = ["grab", "arrange", "peek", "search"];

function mayMakeStep({ type }: Intent): boolean {
  // A feature of the host may have intents that the page's list lacks.
  const scope = INTENT_NEEDS[type]?.scope ?? "play";
  return !noSteps.includes(type) && (scope === "play" || scope === "design");
}

/** What undo and redo would take back, as the host names it. */
export class Steps {
  /** Nothing until the host has answered. */
  readonly next = signal<readonly NextStep[] | undefined>(undefined);
  private timer = 0;

  constructor(private readonly table: Table) {
    const { client, replica, closed } = table;
    client.on("accepted", (intent) => {
      if (!mayMakeStep(intent) && intent.type !== "undo" && intent.type !== "redo") return;
      table.reorders.forget();
      this.askSoon();
    });
    client.on("state", (state) => state === "connected" && this.askSoon());
    replica.on(
      "log",
      ({ key = "" }) =>
        /^(undid|redid|reset-table|changed-table|rewound|finished-editing)/.test(key) && this.askSoon(),
    );
    closed.addEventListener("abort", () => clearTimeout(this.timer));
    this.askSoon();
  }

  async ask(): Promise<readonly NextStep[]> {
    const { client, sight } = this.table;
    clearTimeout(this.timer);
    const result = maySend(sight, "steps") ? await client.send({ type: "steps" }) : undefined;
    this.next.value = result?.ok
      ? result.steps.map((step) => ({ ...step, name: hostPhrase(step.phrase) ?? step.name }))
      : undefined;
    return this.next.peek() ?? [];
  }

  /** Says what the player's own undo or redo would do. */
  caption(type: "undo" | "redo"): string {
    const words = captions[type];
    const next = this.next.value;
    if (this.table.reorders.has(type)) return words.reordering;
    const step = next?.find(
      ({ player, redo }) => player === this.table.client.playerId && !!redo === (type === "redo"),
    );
    if (!step) return next ? words.nothing : words.unknown;
    return step.irreversible ? words.irreversible(step.name) : words.step(step.name);
  }

  private askSoon(): void {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => void this.ask(), quiet);
  }
}
