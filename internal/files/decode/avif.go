package decode

import (
	"encoding/binary"
	"image"
	"slices"
	"strings"

	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental/table"
)

// The module is libavif behind one Embind function, which answers with new ImageData(new Uint8ClampedArray(pixels),
// width, height). The host takes the arguments of those two calls, and lets every other binding pass.
var avif = &program{file: "avif.wasm", host: func(name string) hostFunction {
	switch {
	case name == "emscripten_resize_heap":
		return resizeHeap
	case name == "embind_register_function":
		return func(in *instance, stack []uint64) { in.invoker, in.export = uint32(stack[4]), uint32(stack[5]) }
	case name == "emval_call":
		return construct
	case strings.HasPrefix(name, "embind_"), strings.HasPrefix(name, "emval_"):
		return func(*instance, []uint64) {}
	case strings.HasPrefix(name, "invoke_"):
		return invoking(strings.TrimPrefix(name, "invoke_"))
	}
	return nil
}}

func construct(in *instance, stack []uint64) {
	const slot = 8 // bytes for each argument
	arguments := uint32(stack[3])
	if len(in.values) == 0 {
		in.values = append(in.values, in.copyOf(in.word(arguments+4), in.word(arguments)))
	} else {
		in.values = append(in.values, image.Pt(int(in.word(arguments+slot)), int(in.word(arguments+2*slot))))
	}
	stack[0] = 0
}

// invoking answers the calls that Emscripten leads through the host, for a longjmp that only damage causes. A
// signature has v or i for the result, and an i for each argument.
func invoking(signature string) hostFunction {
	return func(in *instance, stack []uint64) {
		arguments := make([]uint32, len(signature)-1)
		for i := range arguments {
			arguments[i] = uint32(stack[1+i])
		}
		stack[0] = in.invoke(in.pointer(uint32(stack[0]), signature), arguments...)
	}
}

// pointer returns the function that a C pointer names.
func (in *instance) pointer(index uint32, signature string) api.Function {
	words := func(n int) []api.ValueType { return slices.Repeat([]api.ValueType{api.ValueTypeI32}, n) }
	return table.LookupFunction(in.module, 0, index, words(len(signature)-1), words(strings.Count(signature[:1], "i")))
}

// AVIF decodes an image, or the first of a sequence, as it is stored and without turning it.
func AVIF(data []byte, meter Meter) (picture *image.NRGBA, _ error) {
	const bitsPerSample = 8
	err := avif.run(meter, func(in *instance) {
		in.call("__wasm_call_ctors")
		text := in.malloc(4 + int64(len(data))) // a string is its length and then its bytes
		binary.LittleEndian.PutUint32(in.view(text, 4), uint32(len(data)))
		copy(in.view(text+4, uint32(len(data))), data)
		in.invoke(in.pointer(in.invoker, "iiii"), in.export, text, bitsPerSample)
		if len(in.values) != 2 {
			in.fail(errDamaged)
		}
		pixels, size := in.values[0].([]byte), in.values[1].(image.Point)
		if len(pixels) == 0 || len(pixels) != 4*size.X*size.Y {
			in.fail(errDamaged)
		}
		picture = &image.NRGBA{Pix: pixels, Stride: 4 * size.X, Rect: image.Rectangle{Max: size}}
	})
	return picture, err
}
