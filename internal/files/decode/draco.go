package decode

import "errors"

var draco = &program{file: "draco.wasm", host: func(name string) hostFunction {
	return map[string]hostFunction{"emscripten_resize_heap": resizeHeap}[name]
}}

// Attribute asks for one of a Draco mesh's arrays.
type Attribute struct {
	ID uint32
	// Type is glTF's number for the type of the components, of which each vertex has Components.
	Type, Components int
}

// Mesh is a decoded Draco mesh. Its numbers are little-endian, and lie side by side.
type Mesh struct {
	Vertices int
	// Indices has three 32-bit numbers for each triangle.
	Indices    []byte
	Attributes [][]byte
}

// dracoTypes are Draco's number and the bytes for each of glTF's types of component.
var dracoTypes = map[int][2]uint32{5120: {1, 1}, 5121: {2, 1}, 5122: {3, 2}, 5123: {4, 2}, 5125: {6, 4}, 5126: {9, 4}}

// Draco decodes a mesh, with the attributes that are asked for.
func Draco(data []byte, wanted []Attribute, meter Meter) (mesh Mesh, _ error) {
	err := draco.run(meter, func(in *instance) {
		in.call("__wasm_call_ctors")
		source := in.malloc(int64(len(data)) + 1)
		copy(in.view(source, uint32(len(data))), data)
		decoder, decoded := in.call("Decoder_Decoder_0"), in.call("Mesh_Mesh_0")
		if in.call("Status_ok_0", in.call("Decoder_DecodeArrayToMesh_3", decoder, source, uint32(len(data)), decoded)) == 0 {
			in.fail(errDamaged)
		}
		fetch := func(size int64, function string, arguments ...uint32) []byte {
			at := in.malloc(size + 1)
			defer in.call("free", at)
			if in.call(function, append(arguments, uint32(size), at)...) == 0 {
				in.fail(errDamaged)
			}
			return in.copyOf(at, uint32(size))
		}
		mesh.Vertices = int(in.call("Mesh_num_points_0", decoded))
		mesh.Indices = fetch(12*int64(in.call("Mesh_num_faces_0", decoded)), "Decoder_GetTrianglesUInt32Array_3", decoder, decoded)
		for _, want := range wanted {
			attribute := in.call("Decoder_GetAttributeByUniqueId_2", decoder, decoded, want.ID)
			kind, known := dracoTypes[want.Type]
			if attribute == 0 || !known || int(in.call("PointAttribute_num_components_0", attribute)) != want.Components {
				in.fail(errors.New("it lacks an attribute that the model names"))
			}
			size := int64(mesh.Vertices) * int64(want.Components) * int64(kind[1])
			mesh.Attributes = append(mesh.Attributes, fetch(size, "Decoder_GetAttributeDataArrayForAllPoints_5", decoder, decoded, attribute, kind[0]))
		}
	})
	return mesh, err
}
