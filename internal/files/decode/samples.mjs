// Writes the compressed files that the tests read, with each format's own encoder. Run "npm ci && node samples.mjs".
import { readFileSync, writeFileSync } from "node:fs";
import encodeAvif, { init } from "@jsquash/avif/encode.js";
import draco3d from "draco3d";
import { MeshoptEncoder } from "meshoptimizer/encoder";

const write = (name, data) => writeFileSync(`../asset/testdata/${name}`, data);
const bytesOf = (array) => Buffer.from(array.buffer, array.byteOffset, array.byteLength);
const uri = (data) => `data:application/octet-stream;base64,${Buffer.from(data).toString("base64")}`;

// Every model is a pyramid of 2 by 1 by 4.
const positions = new Float32Array([-1, 0, -2, 1, 0, -2, 1, 0, 2, -1, 0, 2, 0, 1, 0]);
const indices = new Uint32Array([0, 1, 2, 0, 2, 3, 1, 0, 4, 2, 1, 4, 3, 2, 4, 0, 3, 4]);

function writeModel(name, extension, colour, fields, primitive = {}) {
  const views = fields.bufferViews.length > 1;
  const model = {
    asset: { version: "2.0" },
    extensionsUsed: [extension],
    extensionsRequired: [extension],
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1, material: 0, ...primitive }] }],
    materials: [{ pbrMetallicRoughness: { metallicFactor: 0, ...colour } }],
    accessors: [
      { componentType: 5126, count: 5, type: "VEC3", min: [-1, 0, -2], max: [1, 1, 2], bufferView: views ? 0 : undefined },
      { componentType: 5125, count: indices.length, type: "SCALAR", bufferView: views ? 1 : undefined },
    ],
    ...fields,
  };
  write(name, `${JSON.stringify(model)}\n`);
}

const buffersOf = (...parts) => parts.map((data) => ({ uri: uri(data), byteLength: data.length }));

const draco = await draco3d.createEncoderModule({});
const [mesh, builder, packed] = [new draco.Mesh(), new draco.MeshBuilder(), new draco.DracoInt8Array()];
builder.AddFacesToMesh(mesh, indices.length / 3, indices);
builder.AddFloatAttributeToMesh(mesh, draco.POSITION, 5, 3, positions);
const length = new draco.Encoder().EncodeMeshToDracoBuffer(mesh, packed);
const stream = Uint8Array.from({ length }, (_, i) => packed.GetValue(i));
writeModel(
  "draco.gltf",
  "KHR_draco_mesh_compression",
  { baseColorFactor: [1, 0, 0, 1] },
  { buffers: buffersOf(stream), bufferViews: [{ buffer: 0, byteLength: length }] },
  { extensions: { KHR_draco_mesh_compression: { bufferView: 0, attributes: { POSITION: 0 } } } },
);

await MeshoptEncoder.ready;
const streams = [
  { data: MeshoptEncoder.encodeFilterExp(positions, 5, 12, 15), count: 5, byteStride: 12, mode: "ATTRIBUTES", filter: "EXPONENTIAL" },
  { data: bytesOf(indices), count: indices.length, byteStride: 4, mode: "TRIANGLES" },
].map(({ data, ...how }) => ({ how, data: MeshoptEncoder.encodeGltfBuffer(data, how.count, how.byteStride, how.mode) }));
writeModel("meshopt.gltf", "EXT_meshopt_compression", { baseColorFactor: [0, 0, 1, 1] }, {
  buffers: [...buffersOf(...streams.map(({ data }) => data)), { byteLength: 132, extensions: { EXT_meshopt_compression: { fallback: true } } }],
  bufferViews: streams.map(({ data, how }, buffer) => ({
    buffer: 2,
    byteOffset: 60 * buffer,
    byteLength: how.count * how.byteStride,
    extensions: { EXT_meshopt_compression: { buffer, byteLength: data.length, ...how } },
  })),
});

// One red block of UASTC, in the mode for a solid colour, and a key that says where it was made.
const words = (...numbers) => bytesOf(new Uint32Array(numbers));
const descriptor = words(44, 0, 2 | (40 << 16), 166 | (1 << 8) | (2 << 16), 3 | (3 << 8), 16, 0, 127 << 16, 0, 0, -1);
const keys = Buffer.concat([words(24), Buffer.from("KTXwriter\x0012 Mill Lane\0\0")]);
const ktx2 = Buffer.concat([
  Buffer.from("\xabKTX 20\xbb\r\n\x1a\n", "latin1"),
  words(0, 1, 4, 4, 0, 0, 1, 1, 0, 104, 44, 148, 28, 0, 0, 0, 0, 176, 0, 16, 0, 16, 0),
  descriptor,
  keys,
  words(0x17 | (255 << 5) | (7 << 29), 31, 0, 0),
]);
writeModel("ktx2.gltf", "KHR_texture_basisu", { baseColorTexture: { index: 0 } }, {
  buffers: buffersOf(bytesOf(positions), bytesOf(indices)),
  bufferViews: [positions, indices].map(({ byteLength }, buffer) => ({ buffer, byteLength })),
  textures: [{ extensions: { KHR_texture_basisu: { source: 0 } } }],
  images: [{ uri: uri(ktx2) }],
});

// Each image is 32 by 16, with a red left half and a blue right one.
await init(await WebAssembly.compile(readFileSync("node_modules/@jsquash/avif/codec/enc/avif_enc.wasm")));
for (const [name, alpha] of [["opaque.avif", 255], ["clear.avif", 0]]) {
  const pixels = Array.from({ length: 32 * 16 }, (_, i) => (i % 32 < 16 ? [255, 0, 0, 255] : [0, 0, 255, alpha]));
  write(name, Buffer.from(await encodeAvif({ data: new Uint8ClampedArray(pixels.flat()), width: 32, height: 16 })));
}
