// Keeps what the page loads at first in a few files, which compress better than many.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";

/** The module that has always run by the time that a source fetches another, or nothing. */
function stageOf(source) {
  if (/^(features|devices)\//.test(source)) return "app/room/set-table.ts";
  return /^(app\/main\.ts|language\/)/.test(source) ? undefined : "app/page.tsx";
}

/**
 * An esbuild plugin. esbuild makes a chunk for each set of entry points that share a module, so every part that is
 * loaded on demand would cut the rest up further. With this, each such part imports all that has run before it.
 */
export function fewChunks(src) {
  const stages = new Map();
  for (const source of readdirSync(src, { recursive: true }).sort()) {
    if (!/(?<!\.test)\.tsx?$/.test(source)) continue;
    for (const [, path] of readFileSync(join(src, source), "utf8").matchAll(
      /(?<!typeof )\bimport\("(\.[^"]+)"\)/g,
    ))
      stages.set(join(src, dirname(source), path), stageOf(source.replaceAll(sep, "/")));
  }
  const withStage = ({ path }) => {
    const stage = stages.get(path.replace(/\.tsx?$/, ""));
    if (!stage) return undefined;
    return {
      contents: `${readFileSync(path, "utf8")}\nimport ${JSON.stringify(join(src, stage))};`,
      loader: "default",
    };
  };
  return { name: "few chunks", setup: (build) => build.onLoad({ filter: /\.tsx?$/ }, withStage) };
}
