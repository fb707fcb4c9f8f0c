// Takes each decoder out of its npm package. The packages' JavaScript only tells what the functions are called.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { prepare } from "./src/prepare.mjs";

const read = (path) => readFileSync(join("node_modules", path));
const write = (name, wasm) => writeFileSync(join(process.argv[2], name), wasm);
const pairs = (text, pattern) =>
  Object.fromEntries([...String(text).matchAll(pattern)].map(({ groups }) => [groups.short, groups.name]));

write(
  "draco.wasm",
  prepare(read("draco3d/draco_decoder.wasm"), {
    imports: { c: "emscripten_resize_heap" },
    exports: {
      g: "__wasm_call_ctors",
      ...pairs(read("draco3d/draco_decoder_nodejs.js"), /\._(?:emscripten_bind_)?(?<name>\w+)=\s*e\.(?<short>[\w$]+)/g),
    },
    pause: "emscripten_resize_heap",
  }),
);

const avif = String(read("@jsquash/avif/codec/dec/avif_dec.js"));
write(
  "avif.wasm",
  prepare(read("@jsquash/avif/codec/dec/avif_dec.wasm"), {
    imports: pairs(avif.match(/wasmImports=\{.*?\}/)[0], /(?<short>\w+):_*(?<name>\w+)/g),
    exports: pairs(avif, /\(_(?<name>\w+)=wasmExports\["(?<short>\w+)"\]/g),
    pause: "emscripten_resize_heap",
  }),
);

write("resvg.wasm", prepare(read("@resvg/resvg-wasm/index_bg.wasm"), { pause: "__wbindgen_object_drop_ref" }));

// This one is packed in its script, which unpacks it to instantiate it. Its time is bounded by its output.
const instantiate = WebAssembly.instantiate;
WebAssembly.validate = () => false; // picks the build that needs no SIMD
WebAssembly.instantiate = (wasm, imports) => {
  write("meshopt.wasm", new Uint8Array(wasm));
  return instantiate(wasm, imports);
};
await (await import("meshoptimizer/decoder")).MeshoptDecoder.ready;

// These two come with no licence file for the notices to gather.
for (const name of ["draco3d", "@resvg/resvg-wasm"]) {
  const { version, license, repository } = JSON.parse(read(`${name}/package.json`));
  const notice = `${name} ${version} is under the licence ${license}. Its source: ${repository.url ?? repository}`;
  writeFileSync(join("node_modules", name, "NOTICE"), notice);
}
