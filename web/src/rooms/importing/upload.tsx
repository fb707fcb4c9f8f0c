import { type Signal, signal } from "@preact/signals";
import { t } from "../../language";
import { tenths } from "../../language/tenths";
import type { SheetDesign } from "../../net";
import { sitePath } from "../../site";
import { Dialog, openDialog, withdrawDialog } from "../../widgets/dialog";
import { bearer, HttpError, refusalOf, UNREACHABLE } from "../api";
import type { Picked } from "./files";
import { bytesOf } from "./mods";
import "./importing.css";

/** The player has closed the dialog. */
export class Cancelled extends Error {}

/** The bytes that go before and after an upload that is one of several. */
export interface Share {
  before: number;
  after: number;
}

/** What the designer has chosen for each spreadsheet, by its key. */
export type Designs = Record<string, SheetDesign>;

interface Manner {
  method?: string;
  share?: Share;
  sheets?: Designs;
  /** Shows no dialog. */
  quiet?: boolean;
}

const megabytes = (bytes: number) => (bytes < 1e7 ? tenths(bytes / 1e6) : Math.round(bytes / 1e6));

function Progress(props: { name: string; sent: Signal<number>; bytes: number; share: Share }) {
  const { name, sent, bytes, share } = props;
  const [done, total] = [share.before + sent.value * bytes, share.before + bytes + share.after];
  const sending = sent.value < 1 || share.after > 0;
  return (
    <Dialog title={t("Importing {name}", { name })}>
      <progress
        class="import-progress"
        aria-label={t("Progress")}
        value={sending ? done / (total || 1) : undefined}
      />
      <p class="hint" role="status">
        {sending ? t("Sending the files…") : t("Checking the art and setting the pieces out…")}
        {sending && total > 1e6 && (
          <span aria-hidden="true">
            {" "}
            {t("{done} of {total} MB", { done: megabytes(done), total: megabytes(total) })}
          </span>
        )}
      </p>
    </Dialog>
  );
}

/** Sends files to a route under /api behind a dialog of progress. `fetch` could not tell of any. */
export function upload<T>(
  route: string,
  name: string,
  files: Picked[],
  token?: string,
  { method = "POST", share = { before: 0, after: 0 }, sheets = {}, quiet = false }: Manner = {},
): Promise<T> {
  const form = new FormData();
  if (Object.keys(sheets).length > 0) form.append("sheets", JSON.stringify(sheets));
  for (const { path, file } of files) form.append("file", file, path);
  const request = new XMLHttpRequest();
  const sent = signal(0);
  const progress = <Progress name={name} sent={sent} bytes={bytesOf(files)} share={share} />;
  return new Promise<T>((resolve, reject) => {
    request.open(method, sitePath(`/api${route}`));
    if (token) request.setRequestHeader("Authorization", bearer(token));
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => {
      sent.value = loaded / total;
    };
    request.onabort = () => reject(new Cancelled());
    request.onerror = () => {
      withdrawDialog(progress);
      reject(new HttpError(0, UNREACHABLE));
    };
    request.onload = () => {
      const { status, response } = request;
      withdrawDialog(progress);
      if (status < 300) resolve(response);
      else reject(refusalOf(status, response));
    };
    request.send(form);
    if (!quiet) openDialog(progress, () => request.abort());
  });
}
