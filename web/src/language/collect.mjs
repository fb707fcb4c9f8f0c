// Reads the page's sources for the sentences that they word, and for text that no translation can reach.
import { readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";

const sources = fileURLToPath(new URL("..", import.meta.url));

/** The attributes that a player reads or hears, on elements and on our own components. */
const readAttribute =
  /^(aria-(label|description|roledescription|valuetext)|title|placeholder|alt|label|text|hint)$/;
/** The same for the properties of actions, toasts, tools and pages in VR. */
const readProperty = /^(label|group|text|title|hint|prompt)$/;
/** The elements whose text is the same in every language, beside those marked `translate={false}`. */
const verbatim = ["code", "kbd"];

/** The product's name and the symbols of units are no words. */
const hasWords = (text) => /\p{L}{2}/u.test(text.replace(/Baize|\b(mm|ms)\b|&\w+;/g, ""));

function isVerbatim(node) {
  const tag = ts.isJsxElement(node) ? node.openingElement : ts.isJsxSelfClosingElement(node) && node;
  if (tag && (verbatim.includes(tag.tagName.getText()) || /\btranslate=\{false\}/.test(tag.getText())))
    return true;
  return node.parent !== undefined && isVerbatim(node.parent);
}

/** The literal text that an expression can come to. */
function literalsOf(node) {
  if (!node) return [];
  if (ts.isStringLiteralLike(node) || ts.isJsxText(node)) return [node.text];
  if (ts.isTemplateExpression(node))
    return [
      node.head.text,
      ...node.templateSpans.flatMap((s) => [...literalsOf(s.expression), s.literal.text]),
    ];
  if (ts.isJsxExpression(node) || ts.isParenthesizedExpression(node)) return literalsOf(node.expression);
  if (ts.isConditionalExpression(node)) return [node.whenTrue, node.whenFalse].flatMap(literalsOf);
  if (ts.isBinaryExpression(node) && ["&&", "||", "??", "+"].includes(node.operatorToken.getText()))
    return [node.left, node.right].flatMap(literalsOf);
  return [];
}

/** Whether a node is the name of an action: `name` in an object that also has `run`. */
const namesAction = (node) =>
  ts.isPropertyAssignment(node) &&
  node.name.getText() === "name" &&
  node.parent.properties.some(({ name }) => name?.getText() === "run");

function shownLiterals(node) {
  if (namesAction(node) || (ts.isPropertyAssignment(node) && readProperty.test(node.name.getText())))
    return literalsOf(node.initializer).filter((text) => /^\p{Lu}/u.test(text));
  if (ts.isJsxElement(node) || ts.isJsxFragment(node)) return node.children.flatMap(literalsOf);
  return ts.isJsxAttribute(node) && readAttribute.test(node.name.getText())
    ? literalsOf(node.initializer)
    : [];
}

/** Returns one source's catalogue entries, those that name actions, and its faults. */
export function read(name, text) {
  const file = ts.createSourceFile(name, text, ts.ScriptTarget.Latest, true);
  const found = { entries: [], names: [], unliteral: [], unwrapped: [] };
  const at = (node) => `${name}:${file.getLineAndCharacterOfPosition(node.getStart()).line + 1}`;
  const visit = (node) => {
    if (ts.isCallExpression(node) && ["t", "rich"].includes(node.expression.getText())) {
      const [english, , context] = node.arguments;
      if (english && ts.isStringLiteral(english) && (!context || ts.isStringLiteral(context))) {
        const entry = context ? `${english.text} // ${context.text}` : english.text;
        found.entries.push(entry);
        if (namesAction(node.parent)) found.names.push(entry);
      } else found.unliteral.push(at(node));
    }
    for (const shown of shownLiterals(node))
      if (hasWords(shown) && !isVerbatim(node)) found.unwrapped.push(`${at(node)} ${shown.trim()}`);
    ts.forEachChild(node, visit);
  };
  visit(file);
  return found;
}

/** Reads every source. `entries` has the files in which each entry is used, and is sorted. */
export function collect() {
  const [places, names, unliteral, unwrapped] = [new Map(), [], [], []];
  for (const path of readdirSync(sources, { recursive: true }).sort()) {
    if (!/(?<!\.test)\.tsx?$/.test(path)) continue;
    const name = path.replaceAll(sep, "/");
    const found = read(name, readFileSync(join(sources, path), "utf8"));
    for (const entry of found.entries) places.set(entry, new Set(places.get(entry)).add(name));
    names.push(...found.names);
    unliteral.push(...found.unliteral);
    unwrapped.push(...found.unwrapped);
  }
  const entries = new Map([...places.keys()].sort().map((entry) => [entry, [...places.get(entry)]]));
  return { entries, names, unliteral, unwrapped };
}
