// Compiles src/net into dist/, as modules and types that Node can use without a bundler. `npm pack` runs it.
import { execSync } from "node:child_process";
import { copyFileSync, existsSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const web = fileURLToPath(new URL("..", import.meta.url));
const rootDir = join(web, "src/net");
const outDir = join(web, "sdk/dist");

// Standard output is npm pack's, which names the file there.
if (!existsSync(join(web, "node_modules/typescript")))
  execSync("npm ci --include=dev --dry-run=false --ignore-scripts --no-audit --no-fund", {
    cwd: web,
    stdio: ["ignore", 2, 2],
  });
const { default: ts } = await import("typescript");

const { config } = ts.readConfigFile(join(web, "tsconfig.json"), ts.sys.readFile);
const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, web);
const program = ts.createProgram([join(rootDir, "index.ts"), join(rootDir, "voice.ts")], {
  ...options,
  noEmit: false,
  noEmitOnError: true,
  declaration: true,
  rootDir,
  outDir,
});

/** Node finds a module only by the whole name of its file. */
function withFileNames(text, source) {
  return text.replace(/(?<=from "|import\("|import ")\.{1,2}\/[^"]*/g, (name) =>
    existsSync(join(dirname(source), `${name}.ts`)) ? `${name}.js` : `${name}/index.js`,
  );
}

/** The options name the types of WebSockets and WebRTC, which a project for Node does not have. */
const WEB_TYPES = '/// <reference lib="dom" />\n';

rmSync(outDir, { recursive: true, force: true });
const { diagnostics } = program.emit(undefined, (name, text, _mark, _failed, [source]) => {
  const isEntry = name.endsWith(".d.ts") && program.getRootFileNames().includes(join(source.fileName));
  ts.sys.writeFile(name, (isEntry ? WEB_TYPES : "") + withFileNames(text, source.fileName));
});
if (diagnostics.length > 0) {
  console.error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost(options)));
  process.exit(1);
}
copyFileSync(join(web, "../LICENSE"), join(outDir, "LICENSE"));
