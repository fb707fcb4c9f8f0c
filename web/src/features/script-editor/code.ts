import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  StreamLanguage,
  syntaxHighlighting,
} from "@codemirror/language";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { xml } from "@codemirror/legacy-modes/mode/xml";
import { searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import { drawSelection, EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { phrases } from "./phrases";
import type { Language } from "./wanted";

const languages = { script: StreamLanguage.define(lua), ui: StreamLanguage.define(xml) };
export const LANGUAGE_NAMES = { script: "Lua", ui: "XML" };

const colors = HighlightStyle.define([
  { tag: [tags.keyword, tags.tagName], color: "var(--brass-bright)" },
  { tag: [tags.string, tags.attributeValue], color: "var(--good)" },
  { tag: [tags.number, tags.atom, tags.attributeName, tags.standard(tags.variableName)], color: "#9fd0ff" },
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
  { tag: tags.invalid, color: "var(--danger)" },
]);

const theme = EditorView.theme(
  {
    "&": { height: "100%", backgroundColor: "var(--night)" },
    ".cm-gutters": { backgroundColor: "var(--night)", color: "var(--muted)" },
    ".cm-activeLine": { backgroundColor: "rgb(227 185 100 / 14%)" },
  },
  { dark: true },
);

/** Left to type over a selection, Chromium copies its style inline, which the page's policy reports. */
const typingOver = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== "insertText" || !data || view.state.selection.main.empty) return false;
    view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
    return true;
  },
});

/** One text in CodeMirror. It is in a shadow root, where its styles need no exception to the page's policy. */
export class Code {
  readonly element = document.createElement("div");
  private readonly view: EditorView;
  /** Each text keeps its cursor and its undo while another is shown. */
  private readonly states = new Map<string, EditorState>();
  private name = "";

  constructor(private readonly on: { typed(text: string): void; apply(): void }) {
    const root = this.element.attachShadow({ mode: "open" });
    this.element.className = "script-code";
    this.element.dataset.keys = "";
    this.view = new EditorView({ root, parent: root, extensions: EditorView.editable.of(false) });
    // An error that appears below the text, or a phone's keyboard, must not cover the line that is being typed.
    const { view } = this;
    new ResizeObserver(() => view.hasFocus && view.dispatch({ scrollIntoView: true })).observe(this.element);
  }

  show(key: string, language: Language, text: string): void {
    const { view, states } = this;
    const name = `${language} ${key}`;
    if (name !== this.name) {
      states.set(this.name, view.state);
      view.setState(states.get(name) ?? this.stateOf(language, text));
      this.name = name;
    }
    // As a change, so that undo brings back what it replaces.
    if (!view.state.doc.eq(view.state.toText(text)))
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text }, userEvent: "replace" });
  }

  goTo(line: number): void {
    const { view } = this;
    const { from } = view.state.doc.line(Math.min(line, view.state.doc.lines));
    view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
    view.focus();
  }

  private stateOf(language: Language, doc: string): EditorState {
    const apply = () => {
      this.on.apply();
      return true;
    };
    // Escape frees Tab to leave the text, and must not close the panel.
    const freeTab = (view: EditorView) => {
      view.setTabFocusMode(2000);
      return true;
    };
    const keys = [
      { key: "Mod-s", run: apply },
      { key: "Mod-Enter", run: apply },
      ...searchKeymap,
      { key: "Escape", run: freeTab },
    ];
    return EditorState.create({
      doc,
      extensions: [
        languages[language],
        [
          lineNumbers(),
          highlightActiveLine(),
          drawSelection(),
          bracketMatching(),
          indentOnInput(),
          history(),
        ],
        [theme, syntaxHighlighting(colors), typingOver],
        keymap.of([...keys, ...defaultKeymap, ...historyKeymap, indentWithTab]),
        EditorState.phrases.of(phrases),
        EditorView.contentAttributes.of({ "aria-label": LANGUAGE_NAMES[language], tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (docChanged && !transactions[0].isUserEvent("replace")) this.on.typed(state.doc.toString());
        }),
      ],
    });
  }
}
