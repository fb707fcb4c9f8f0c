// The only part of VR that every visit loads.

import { signal } from "@preact/signals";
import { t } from "../../language";
import { withSentences } from "../../language/load";
import { api, roomLink } from "../../rooms/api";
import type { Table } from "../../table/table";
import { CopyField } from "../../widgets/clipboard";
import { Dialog, openDialog } from "../../widgets/dialog";
import { Icon } from "../../widgets/icon";
import { messageOf, toast } from "../../widgets/toasts";
import { useLoaded } from "../../widgets/use-loaded";

type Mode = "immersive-vr" | "immersive-ar";

function NeedsHttps({ link }: { link: string | undefined }) {
  return (
    <>
      <p>{t("Browsers offer VR only to pages that come over HTTPS, and this one came over plain HTTP.")}</p>
      {link ? (
        <>
          <p class="hint">
            {t(
              "If the browser warns about the server’s certificate, choose to go on. You will join as a new player.",
            )}
          </p>
          <a class="button primary" href={link}>
            {t("Open this table over HTTPS")}
          </a>
        </>
      ) : (
        <p class="hint">{t("Ask whoever runs this server for a link that begins with https://.")}</p>
      )}
    </>
  );
}

function NoHeadset({ link }: { link: string | undefined }) {
  return (
    <>
      <p>
        {navigator.xr
          ? t(
              "This browser finds no headset. If you have one for this computer, connect it and start its software.",
            )
          : t(
              "This browser has no WebXR, which VR needs. For a headset on a cable, use Chrome or Edge on Windows.",
            )}
      </p>
      <p class="hint">
        {link
          ? t("On a headset with a browser of its own, open this link and press Enter VR.")
          : t("A headset with a browser of its own needs a link to this table that begins with https://.")}
      </p>
      {link && <CopyField label={t("Link for a headset")} link={link} />}
    </>
  );
}

function Unavailable({ table }: { table: Table }) {
  const server = useLoaded(api.server);
  const secure = [location.origin, ...(server.value?.origins ?? [])].filter((origin) =>
    /^https:/.test(origin),
  );
  const origin = secure.find((each) => new URL(each).hostname === location.hostname) ?? secure[0];
  const link = origin && roomLink(table.id, origin);
  return (
    <Dialog title={t("Play in VR")}>
      {isSecureContext ? <NoHeadset link={link} /> : <NeedsHttps link={link} />}
    </Dialog>
  );
}

async function enter(table: Table, mode: Mode): Promise<void> {
  // Asked for first, because only the click itself allows it.
  const asked = navigator.xr?.requestSession(mode, {
    requiredFeatures: ["local-floor"],
    optionalFeatures: ["hand-tracking"],
  });
  try {
    const [session, { present }] = await Promise.all([asked, withSentences(() => import("./session"))]);
    if (session) await present(table, session);
  } catch (error) {
    toast({ tone: "warning", text: t("VR did not start: {problem}", { problem: messageOf(error) }) });
    await asked?.then((session) => session.end()).catch(() => undefined);
  }
}

/** Offers VR and passthrough where there is a headset, and otherwise says what is missing. */
export function headsets(table: Table): void {
  const modes = signal<Mode[]>([]);
  const entering = signal(false);
  const detect = async () => {
    const all: Mode[] = ["immersive-vr", "immersive-ar"];
    const has = await Promise.all(
      all.map((mode) => navigator.xr?.isSessionSupported(mode).catch(() => false)),
    );
    // A phone has the second alone, and no hands to play with.
    modes.value = has[0] ? all.filter((_, n) => has[n]) : [];
  };
  navigator.xr?.addEventListener("devicechange", () => void detect(), { signal: table.closed });
  void detect();

  const start = async (mode: Mode) => {
    entering.value = true;
    await enter(table, mode);
    entering.value = false;
  };
  const explain = () => openDialog(<Unavailable table={table} />);
  table.slots.add(
    "tools",
    () =>
      modes.value.length === 0 ? (
        <button
          type="button"
          class="button square"
          title={t("Enter VR")}
          aria-label={t("Enter VR")}
          onClick={explain}
        >
          <Icon shape="headset" />
        </button>
      ) : (
        modes.value.map((mode) => (
          <button
            key={mode}
            type="button"
            class={mode === "immersive-vr" ? "button primary" : "button"}
            disabled={entering.value}
            onClick={() => void start(mode)}
          >
            <Icon shape={mode === "immersive-vr" ? "headset" : "eye"} />
            {mode === "immersive-vr" ? t("Enter VR") : t("Passthrough")}
          </button>
        ))
      ),
    80,
  );
}
