import type { Action } from "../../actions/actions";
import { t } from "../../language";
import { ownedRoom } from "../../rooms/kept";
import { textOf } from "../../table/log-text";
import type { Feature, Table } from "../../table/table";
import { ask, confirmDanger, openDialog } from "../../widgets/dialog";
import { clearToasts, toast } from "../../widgets/toasts";
import type { LibraryProps } from "./dialog";
import { misplaced } from "./seating";

async function reset(table: Table): Promise<void> {
  const warning = t(
    "Every piece and every hand goes back to the set-up, for everyone. The table as it is now is kept as a save.",
  );
  if (await confirmDanger(t("Reset the table?"), warning, t("Reset the table")))
    await table.send({ type: "reset" });
}

async function keepSetup(table: Table): Promise<void> {
  const effect = t(
    "A reset then brings back the table as it is now. Decks that were shuffled are shuffled anew.",
  );
  const sure = await ask(t("Make this the set-up?"), effect, [
    { label: t("Make it the set-up"), value: true, tone: "primary" },
  ]);
  if (sure && (await table.send({ type: "keepSetup" })).ok) toast({ text: t("This is now the set-up.") });
}

/** Tells a player of a new game, and offers an owner to seat those whom it has no seat for. */
function welcomeGame(table: Table, text: string): void {
  const me = table.me.peek();
  const players = misplaced(table.replica.players.values(), table.replica.settings.seats);
  if (me.role !== "owner") {
    const apart = players.some(({ id }) => id === me.id);
    toast({ text: apart ? `${text} ${t("It does not use your seat, so you may want another.")}` : text });
  } else if (players.length > 0) {
    void table.load(
      t("The seating"),
      () => import("./reseat"),
      ({ Reseat }) => openDialog(<Reseat table={table} players={players} />),
    );
  }
}

/** Starting over, saving, and changing the game. The start page lends its pictures of the built-in games. */
export function library(fetchPictures: () => Promise<Pick<LibraryProps, "GamePicture">>): Feature {
  return (table) => {
    const isOwner = () => table.me.peek().role === "owner";
    const hasLink = () => isOwner() && ownedRoom(table.id).ownerToken !== "";
    const open = (first: LibraryProps["first"]) =>
      table.load(
        t("The library"),
        () => Promise.all([import("./dialog"), fetchPictures()]),
        ([{ Library }, { GamePicture }]) =>
          openDialog(<Library table={table} first={first} GamePicture={GamePicture} />),
      );
    const games = { outline: "M4 4h7v7H4zM13 4h7v7h-7zM4 13h7v7H4zM13 13h7v7h-7z" };
    const actions: Omit<Action, "group" | "menu">[] = [
      { name: t("Change the game…"), icon: games, order: 8, applies: hasLink, run: () => open("Games") },
      { name: t("Named saves…"), icon: "save", order: 10, applies: hasLink, run: () => open("Saves") },
      {
        name: t("Make this the set-up…"),
        icon: "flag",
        order: 39,
        applies: isOwner,
        run: () => keepSetup(table),
      },
      { name: t("Reset the table…"), icon: "turnLeft", order: 40, applies: isOwner, run: () => reset(table) },
    ];
    for (const action of actions)
      table.actions.add({ ...action, group: t("Room"), menu: "room", screenOnly: true, live: true });
    table.replica.on("log", (line) => {
      const { key } = line;
      // What they told of, or offered to do, has left the table.
      if (key === "changed-table" || key === "reset-table") clearToasts();
      // The table's signals follow the rest of the update.
      if (key === "changed-table") queueMicrotask(() => welcomeGame(table, textOf(line)));
    });
  };
}
