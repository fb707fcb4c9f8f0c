import { type Signal, signal } from "@preact/signals";
import { Dialog, openDialog, withdrawDialog } from "../../widgets/dialog";
import { bearer, HttpError, refusalOf, UNREACHABLE } from "../api";
import type { Picked } from "./files";
import "./importing.css";

/** The player has closed the dialog. */
export class Cancelled extends Error {}

function Progress({ name, sent }: { name: string; sent: Signal<number> }) {
  const sending = sent.value < 1;
  return (
    <Dialog title={`Importing ${name}`}>
      <progress class="import-progress" aria-label="Progress" value={sending ? sent.value : undefined} />
      <p class="hint" role="status">
        {sending ? "Sending the files…" : "Checking the art and setting the pieces out…"}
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
  method = "POST",
): Promise<T> {
  const form = new FormData();
  for (const { path, file } of files) form.append("file", file, path);
  const request = new XMLHttpRequest();
  const sent = signal(0);
  const progress = <Progress name={name} sent={sent} />;
  return new Promise<T>((resolve, reject) => {
    request.open(method, `/api${route}`);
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
    openDialog(progress, () => request.abort());
  });
}
