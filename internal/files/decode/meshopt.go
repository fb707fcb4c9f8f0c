package decode

import "fmt"

var meshopt = &program{file: "meshopt.wasm"}

// meshoptFunctions are by the names that glTF has for a mode and for a filter.
var (
	meshoptModes   = map[string]string{"ATTRIBUTES": "VertexBuffer", "TRIANGLES": "IndexBuffer", "INDICES": "IndexSequence"}
	meshoptFilters = map[string]string{"": "", "NONE": "", "OCTAHEDRAL": "Oct", "QUATERNION": "Quat", "EXPONENTIAL": "Exp", "COLOR": "Color"}
)

// Meshopt decodes a buffer view of count elements, each of stride bytes.
func Meshopt(data []byte, count, stride int, mode, filter string, meter Meter) (decoded []byte, _ error) {
	filtering, known := meshoptFilters[filter]
	if !known || meshoptModes[mode] == "" {
		return nil, fmt.Errorf("the mode %.20q with the filter %.20q is unknown", mode, filter)
	}
	// The decoder trusts its caller to keep to these.
	fits := stride == 2 || stride == 4
	if mode == "ATTRIBUTES" {
		fits = stride%4 == 0 && stride > 0 && stride <= 256
	}
	padded := (int64(count) + 3) &^ 3 // filters work on four elements at a time
	if !fits || count < 0 || (mode == "TRIANGLES" && count%3 != 0) || padded*int64(stride)+int64(len(data)) > memoryLimit/2 {
		return nil, errDamaged
	}
	err := meshopt.run(meter, func(in *instance) {
		in.call("__wasm_call_ctors")
		target := in.module.Memory().Size()
		source := target + uint32(padded)*uint32(stride)
		if !in.growTo(uint64(source) + uint64(len(data))) {
			in.fail(errDamaged)
		}
		copy(in.view(source, uint32(len(data))), data)
		if in.call("meshopt_decode"+meshoptModes[mode], target, uint32(count), uint32(stride), source, uint32(len(data))) != 0 {
			in.fail(errDamaged)
		}
		if filtering != "" {
			in.call("meshopt_decodeFilter"+filtering, target, uint32(padded), uint32(stride))
		}
		decoded = in.copyOf(target, uint32(count*stride))
	})
	return decoded, err
}
