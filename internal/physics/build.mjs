// Takes the engine out of its npm package. The package's JavaScript is not used.
import { copyFileSync } from "node:fs";
import { join } from "node:path";

copyFileSync("node_modules/@dimforge/rapier3d-simd/rapier_wasm3d_bg.wasm", join(process.argv[2], "rapier.wasm"));
