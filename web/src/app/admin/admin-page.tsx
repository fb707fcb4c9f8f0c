import { useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { t } from "../../language";
import { api, inviteOrigins, type ServerInfo } from "../../rooms/api";
import { sitePath } from "../../site";
import { Logo } from "../../widgets/icon";
import { read, write } from "../../widgets/storage";
import { messageOf } from "../../widgets/toasts";
import { useLoaded } from "../../widgets/use-loaded";
import { Notice, Sheet, Waiting } from "../notice";
import { adminApi } from "./api";
import { Members } from "./members";
import { Rooms } from "./rooms";
import "./admin.css";

/** The key stays with the tab, and goes when that is closed. */
const keptKey = `baize${sitePath("/admin")}`;

function SignIn({ accepted }: { accepted(key: string): void }) {
  const problem = useSignal("");
  const submit = async (form: HTMLFormElement) => {
    const key = String(new FormData(form).get("key")).trim();
    try {
      await adminApi(key).members();
      accepted(key);
    } catch (error) {
      problem.value = messageOf(error);
    }
  };
  return (
    <Sheet>
      <h1>{t("Manage this server")}</h1>
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          void submit(event.currentTarget);
        }}
      >
        <label class="field">
          <span>{t("Admin key")}</span>
          <input class="input" name="key" type="password" required autocomplete="current-password" />
        </label>
        {problem.value && (
          <p class="problem" role="alert">
            {problem}
          </p>
        )}
        <button type="submit" class="button primary">
          {t("Sign in")}
        </button>
      </form>
    </Sheet>
  );
}

function Overview({ server, adminKey, signOut }: { server: ServerInfo; adminKey: string; signOut(): void }) {
  const admin = useMemo(() => adminApi(adminKey), [adminKey]);
  return (
    <div class="admin stack">
      <header class="row">
        <a class="brand" href={sitePath("/")}>
          <Logo /> Baize
        </a>
        <span class="hint clip grow">{server.version}</span>
        <button type="button" class="button quiet" onClick={signOut}>
          {t("Sign out")}
        </button>
      </header>
      <main class="stack">
        <h1>{t("This server")}</h1>
        <Rooms admin={admin} origin={inviteOrigins(server)[0]} />
        <Members admin={admin} needsKey={server.needsKey} />
      </main>
    </div>
  );
}

export function AdminPage() {
  const server = useLoaded(api.server);
  const key = useSignal(read<string>("sessionStorage", keptKey));
  const setKey = (value?: string) => {
    write("sessionStorage", keptKey, value);
    key.value = value;
  };
  if (server.error) return <Notice title={t("The server did not answer")} text={messageOf(server.error)} />;
  if (!server.value) return <Waiting text={t("Asking the server…")} />;
  if (!server.value.hasAdmin)
    return (
      <Notice title={t("This server has no admin")} text={t("If you run it, start it with --admin-key.")} />
    );
  if (!key.value) return <SignIn accepted={setKey} />;
  return <Overview server={server.value} adminKey={key.value} signOut={() => setKey()} />;
}
