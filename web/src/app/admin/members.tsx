import { t } from "../../language";
import { ago } from "../../widgets/ago";
import { CopyField } from "../../widgets/clipboard";
import { confirmDanger, Dialog, openDialog } from "../../widgets/dialog";
import { toastError } from "../../widgets/toasts";
import { useLoaded } from "../../widgets/use-loaded";
import type { AdminApi } from "./api";

export function Members({ admin, needsKey }: { admin: AdminApi; needsKey: boolean }) {
  const { value: members = [], reload } = useLoaded(admin.members);
  const add = async (form: HTMLFormElement) => {
    const name = String(new FormData(form).get("name")).trim();
    const { key } = await admin.addMember(name);
    form.reset();
    openDialog(
      <Dialog title={t("The key of “{name}”", { name })}>
        <p class="hint">{t("Baize asks for it when they first make a room. It is shown only once.")}</p>
        <CopyField label={t("Key")} link={key} primary />
      </Dialog>,
    );
  };
  const revoke = async (name: string) => {
    const text = t("They can make no more rooms. The rooms that they have made stay theirs.");
    if (await confirmDanger(t("Revoke the key of “{name}”?", { name }), text, t("Revoke key")))
      await admin.revoke(name);
  };
  return (
    <section class="stack" aria-labelledby="admin-members">
      <h2 id="admin-members">{t("Members")}</h2>
      <p class="hint">
        {needsKey
          ? t("Each member makes rooms with a key of their own. The friends whom they invite need none.")
          : t(
              "Anyone may make rooms here. To give members their own keys, start the server with --create-key.",
            )}
      </p>
      {members.length > 0 && (
        <ul class="admin-list">
          {members.map(({ name, added }) => (
            <li key={name} class="row">
              <div class="grow">
                <strong class="clip">{name}</strong>
                <span class="hint">{t("Key made {when}", { when: ago(Date.parse(added)) })}</span>
              </div>
              <button
                type="button"
                class="button quiet danger"
                onClick={() => revoke(name).catch(toastError).then(reload)}
              >
                <span aria-hidden="true">{t("Revoke")}</span>
                <span class="unseen">{t("Revoke the key of {name}", { name })}</span>
              </button>
            </li>
          ))}
        </ul>
      )}
      {needsKey && (
        <form
          class="row"
          onSubmit={(event) => {
            event.preventDefault();
            void add(event.currentTarget).catch(toastError).then(reload);
          }}
        >
          <input
            class="input"
            name="name"
            required
            aria-label={t("A member's name")}
            placeholder={t("A member's name")}
          />
          <button type="submit" class="button primary">
            {t("Make a key")}
          </button>
        </form>
      )}
    </section>
  );
}
