// The ways into an import. Its code is fetched when one of them is first taken.
import { t } from "../../language";
import { onDemand } from "../../widgets/on-demand";
import type * as Steps from "./steps";

const steps = () => onDemand(t("The import"), () => import("./steps"));

export async function importFiles(...given: Parameters<typeof Steps.importFiles>): Promise<void> {
  await (await steps())?.importFiles(...given);
}

export async function showReport(...given: Parameters<typeof Steps.showReport>): Promise<void> {
  (await steps())?.showReport(...given);
}

export async function offerMissingArt(...given: Parameters<typeof Steps.offerMissingArt>): Promise<void> {
  await (await steps())?.offerMissingArt(...given);
}

export async function showWhereabouts(): Promise<void> {
  (await steps())?.showWhereabouts();
}
