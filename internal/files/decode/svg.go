package decode

import (
	"errors"
	"fmt"
	"image"
	"math"
	"regexp"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goitalic"
	"golang.org/x/image/font/gofont/goregular"
)

// The module is resvg behind wasm-bindgen, whose imports work on handles to a script's values. Those are a []byte
// for a Uint8Array, a [][]byte for an Array of them, and an error. The first handles are for constants.
const firstHandle = 132

var (
	resvg = &program{file: "resvg.wasm", host: func(name string) hostFunction {
		if answer := bindings[name]; answer != nil {
			return answer
		}
		return bindings[bindingHash.ReplaceAllString(name, "")]
	}}
	bindingHash = regexp.MustCompile(`_[0-9a-f]{16}$`)
	fonts       = [][]byte{goregular.TTF, gobold.TTF, goitalic.TTF}
)

// cursor is an iterator over an Array.
type cursor struct{ left [][]byte }

var bindings = map[string]hostFunction{
	"__wbindgen_object_drop_ref": func(in *instance, s []uint64) {
		if uint32(s[0]) == 0 {
			in.pause()
		}
	},
	// These two are new Error(text) and new Uint8Array(other).
	"__wbg_new_28c511d9baebfa89": func(in *instance, s []uint64) {
		s[0] = in.hold(fmt.Errorf("%.200s", in.view(uint32(s[0]), uint32(s[1]))))
	},
	"__wbg_new_63b92bc8671ed464": func(in *instance, s []uint64) { s[0] = in.hold(held[[]byte](in, s[0])) },

	"__wbindgen_memory": func(in *instance, s []uint64) { s[0] = in.hold(in.view(0, in.module.Memory().Size())) },
	"__wbg_buffer":      func(*instance, []uint64) {},
	"__wbg_newwithbyteoffsetandlength": func(in *instance, s []uint64) {
		s[0] = in.hold(in.copyOf(uint32(s[1]), uint32(s[2])))
	},
	"__wbg_instanceof_Uint8Array": func(_ *instance, s []uint64) { s[0] = 1 },
	"__wbindgen_string_get":       func(in *instance, s []uint64) { clear(in.view(uint32(s[0]), 8)) },
	"__wbg_length":                func(in *instance, s []uint64) { s[0] = uint64(len(held[[]byte](in, s[0]))) },
	"__wbg_set": func(in *instance, s []uint64) {
		data := held[[]byte](in, s[1])
		copy(in.view(uint32(s[2]), uint32(len(data))), data)
	},
	"__wbg_values": func(in *instance, s []uint64) { s[0] = in.hold(&cursor{held[[][]byte](in, s[0])}) },
	"__wbg_next": func(in *instance, s []uint64) {
		var next []byte
		if c := held[*cursor](in, s[0]); len(c.left) > 0 {
			next, c.left = c.left[0], c.left[1:]
		}
		s[0] = in.hold(next)
	},
	"__wbg_done":  func(in *instance, s []uint64) { s[0] = uint64(1 - min(len(held[[]byte](in, s[0])), 1)) },
	"__wbg_value": func(*instance, []uint64) {},
}

func (in *instance) hold(value any) uint64 {
	in.values = append(in.values, value)
	return uint64(firstHandle + len(in.values) - 1)
}

func held[T any](in *instance, handle uint64) T {
	if i := int(uint32(handle)) - firstHandle; i >= 0 && i < len(in.values) {
		if value, ok := in.values[i].(T); ok {
			return value
		}
	}
	in.fail(errDamaged)
	return *new(T)
}

// result calls a function that answers on the stack, with a value or an error.
func (in *instance) result(name string, arguments ...uint32) uint32 {
	answer := in.call("__wbindgen_add_to_stack_pointer", math.MaxUint32-15)
	in.call(name, append([]uint32{answer}, arguments...)...)
	if in.word(answer+8) != 0 {
		in.fail(held[error](in, uint64(in.word(answer+4))))
	}
	return in.word(answer)
}

// parse returns a drawing that will be rendered at a zoom. All its text is set in the fonts that are given.
func (in *instance) parse(data []byte, zoom float64, fonts [][]byte) uint32 {
	options := fmt.Sprintf(`{"fitTo": {"mode": "zoom", "value": %g}, "font": {"defaultFontSize": 16, "defaultFontFamily": "Go",
		"serifFamily": "Go", "sansSerifFamily": "Go", "cursiveFamily": "Go", "fantasyFamily": "Go", "monospaceFamily": "Go"}}`, zoom)
	at := in.call("__wbindgen_malloc", uint32(len(options)), 1)
	copy(in.view(at, uint32(len(options))), options)
	return in.result("resvg_new", uint32(in.hold(data)), at, uint32(len(options)), uint32(in.hold(fonts)))
}

// SVG draws an image, at the zoom that is returned for its own size. It runs no script and follows no link.
func SVG(data []byte, zoomFor func(width, height float64) float64, meter Meter) (picture *image.RGBA, _ error) {
	err := resvg.run(meter, func(in *instance) {
		drawing := in.parse(data, 1, nil)
		side := func(name string) float64 {
			return float64(math.Float32frombits(uint32(in.invoke(in.module.ExportedFunction(name), drawing))))
		}
		width, height := side("resvg_width"), side("resvg_height")
		if !(min(width, height) > 0 && max(width, height) < math.MaxFloat32) {
			in.fail(errors.New("it has no size"))
		}
		in.call("__wbg_resvg_free", drawing)
		drawn := in.result("resvg_render", in.parse(data, zoomFor(width, height), fonts))
		size := image.Pt(int(in.call("renderedimage_width", drawn)), int(in.call("renderedimage_height", drawn)))
		pixels := held[[]byte](in, uint64(in.call("renderedimage_pixels", drawn)))
		if len(pixels) != 4*size.X*size.Y {
			in.fail(errDamaged)
		}
		picture = &image.RGBA{Pix: pixels, Stride: 4 * size.X, Rect: image.Rectangle{Max: size}}
	})
	return picture, err
}
