import { t } from "../../language";
import { MAX_PLAYER_NAME_LENGTH, type Player, SEATS } from "../../net";
import { SeatChip } from "../../table/seat-chip";
import type { Table } from "../../table/table";
import { useRequest } from "../../table/use-request";
import { closeDialog, confirmDanger, Dialog } from "../../widgets/dialog";
import { askForm } from "../../widgets/questions";

const pairs = ["Sun", "Moon"];
/** No team can have this name, since the host trims spaces. */
const another = " ";

async function askName(): Promise<string | undefined> {
  const form = await askForm(
    t("A new team"),
    t("Make the team"),
    <label class="field">
      <span>{t("Name")}</span>
      <input class="input" name="name" required maxLength={MAX_PLAYER_NAME_LENGTH} />
    </label>,
  );
  return form && String(form.get("name"));
}

/** Lets an owner put players in teams. */
export function Teams({ table }: { table: Table }) {
  table.revision.value;
  const { send, refusal } = useRequest(table);
  const { players, settings } = table.replica;
  const seated = SEATS.flatMap((seat) => [...players.values()].filter((player) => player.seat === seat));
  const listed = [...seated, ...[...players.values()].filter(({ seat, team }) => !seat && team)];
  const names = [...new Set([...listed.flatMap(({ team }) => team ?? []), ...pairs])].sort();
  const mayShow = async () =>
    confirmDanger(
      t("Show teammates each other's cards?"),
      t(
        "They see each other's hands and hidden zones at once, and what has been seen cannot be hidden again.",
      ),
      t("Show them"),
    );
  const assign = async ({ id, team = "" }: Player, field: HTMLSelectElement) => {
    const chosen = field.value;
    field.value = team;
    const name = chosen === another ? await askName() : chosen;
    if (name !== undefined && (!name || !settings.teamsShare || (await mayShow())))
      await send({ type: "assignTeam", player: id, team: name || null });
  };
  const alternate = async () => {
    // Halfway through, opponents would be in one team.
    if (settings.teamsShare) await send({ type: "configure", teamsShare: false });
    for (const [n, { id }] of seated.entries())
      await send({ type: "assignTeam", player: id, team: pairs[n % 2] });
  };
  return (
    <Dialog title={t("Teams")}>
      <p class="hint">{t("A team has its own chat, and its scores are added up.")}</p>
      <ul class="game-list stack tight">
        {listed.map((player) => (
          <li key={player.id}>
            <label class="row">
              <SeatChip seat={player.seat} seats={settings.seats} />
              <span class="grow clip">{player.name}</span>
              <select
                class="input"
                aria-label={t("Team of {name}", { name: player.name })}
                value={player.team ?? ""}
                onChange={(event) => assign(player, event.currentTarget)}
              >
                <option value="">{t("No team")}</option>
                {names.map((name) => (
                  <option key={name} value={name}>
                    {name}
                  </option>
                ))}
                <option value={another}>{t("A new team…")}</option>
              </select>
            </label>
          </li>
        ))}
      </ul>
      <label class="row">
        <input
          type="checkbox"
          checked={settings.teamsShare ?? false}
          onClick={async (event) => {
            event.preventDefault();
            if (settings.teamsShare || (await mayShow()))
              await send({ type: "configure", teamsShare: !settings.teamsShare });
          }}
        />
        {t("Teammates see each other's hands and hidden zones")}
      </label>
      {refusal}
      <div class="row end">
        <button type="button" class="button" disabled={seated.length < 3} onClick={alternate}>
          {t("Two teams, seated in turn")}
        </button>
        <button type="button" class="button primary" onClick={closeDialog}>
          {t("Done")}
        </button>
      </div>
    </Dialog>
  );
}
