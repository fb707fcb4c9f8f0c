import type { ComponentChildren } from "preact";
import { t } from "../language";
import { sitePath } from "../site";
import { Logo } from "../widgets/icon";
import "./notice.css";

/** A screen with one card in its middle. */
export function Sheet({ children, foot }: { children: ComponentChildren; foot?: ComponentChildren }) {
  return (
    <main class="sheet">
      <a class="brand" href={sitePath("/")}>
        <Logo /> Baize
      </a>
      <div class="sheet-card stack">{children}</div>
      {foot}
    </main>
  );
}

/** Says why there is no table to show. The children are the ways on, beside the way to the start page. */
export function Notice(props: { title: string; text: string; children?: ComponentChildren }) {
  return (
    <Sheet>
      <h1>{props.title}</h1>
      <p class="hint" role="alert">
        {props.text}
      </p>
      <div class="row end">
        <a class={props.children ? "button quiet" : "button primary"} href={sitePath("/")}>
          {t("Start page")}
        </a>
        {props.children}
      </div>
    </Sheet>
  );
}

export function Waiting({ text }: { text: string }) {
  return (
    <main class="sheet">
      <p class="row" role="status">
        <span class="spinner" /> {text}
      </p>
    </main>
  );
}
