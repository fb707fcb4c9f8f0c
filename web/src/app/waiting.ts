// A service worker. If a room's link is opened while the server is down, it shows a page that waits for the
// server, in place of the browser's error. It keeps nothing, so it never serves an old page.

import { t } from "../language";
import { type Catalogue, install } from "../language/catalogue";
import { type Language, languages } from "../language/languages";

/** This script's sentences by language, from the build. */
declare const EXCERPTS: Record<string, Catalogue | undefined>;

interface FetchEvent extends Event {
  request: Request;
  respondWith(response: Promise<Response>): void;
}

/** This script is at the root of the server, which may be under a path. */
const probe = new URL("api/server", location.href).pathname;

function notice({ code, tag }: Language): string {
  install(tag, EXCERPTS[code]);
  return `<main id="${code}" lang="${tag}" hidden style="max-width:26rem;margin:1rem;padding:1.75rem;border:1px solid #f4efe221;border-radius:16px;background:#19231e">
<h1 style="margin:0 0 1rem;font:600 1.75rem/1.15 Palatino,Georgia,serif">${t("Waiting for the server")}</h1>
<p role="status" style="margin:0;font-size:.875rem;color:#aebbb1">${t("It does not answer just now.")} ${t("This page keeps trying.")}</p>
</main>`;
}

/** It has an icon, or the browser would ask the root of the host for one, which may be another site's. */
const page = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<link rel="icon" href="data:,">
<title>Baize</title>
<body style="display:grid;place-items:center;min-height:100dvh;margin:0;font:100%/1.45 system-ui,sans-serif;color:#f4efe2;background:radial-gradient(70rem 42rem at 50% 35%,#1b4533,#101714 75%)">
${languages.map(notice).join("")}
<script>
// A worker cannot read the storage in which the page leaves its language.
(document.getElementById(JSON.parse(localStorage.getItem("baize.waiting-language"))) ?? document.getElementById("en")).hidden = false;
setInterval(() => fetch("${probe}").then(({ ok }) => ok && location.reload(), () => {}), 2000)
</script>`;

/** What a proxy answers for a server that is down. */
const gatewayErrors = [502, 503, 504];

async function open(request: Request): Promise<Response> {
  const answer = await fetch(request).catch(() => undefined);
  if (answer && !gatewayErrors.includes(answer.status)) return answer;
  return new Response(page, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}

addEventListener("fetch", (event) => {
  const fetching = event as FetchEvent;
  if (fetching.request.mode === "navigate") fetching.respondWith(open(fetching.request));
});
