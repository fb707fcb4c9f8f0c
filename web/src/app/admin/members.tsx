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
      <Dialog title={`The key of “${name}”`}>
        <p class="hint">Baize asks for it when they first make a room. It is shown only once.</p>
        <CopyField label="Key" link={key} primary />
      </Dialog>,
    );
  };
  const revoke = async (name: string) => {
    const text = "They can make no more rooms. The rooms that they have made stay theirs.";
    if (await confirmDanger(`Revoke the key of “${name}”?`, text, "Revoke key")) await admin.revoke(name);
  };
  return (
    <section class="stack" aria-labelledby="admin-members">
      <h2 id="admin-members">Members</h2>
      <p class="hint">
        {needsKey
          ? "Each member makes rooms with a key of their own. The friends whom they invite need none."
          : "Anyone may make rooms here. To give members their own keys, start the server with --create-key."}
      </p>
      {members.length > 0 && (
        <ul class="admin-list">
          {members.map(({ name, added }) => (
            <li key={name} class="row">
              <div class="grow">
                <strong class="clip">{name}</strong>
                <span class="hint">Key made {ago(Date.parse(added))}</span>
              </div>
              <button
                type="button"
                class="button quiet danger"
                onClick={() => revoke(name).catch(toastError).then(reload)}
              >
                Revoke <span class="unseen">the key of {name}</span>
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
            aria-label="A member's name"
            placeholder="A member's name"
          />
          <button type="submit" class="button primary">
            Make a key
          </button>
        </form>
      )}
    </section>
  );
}
