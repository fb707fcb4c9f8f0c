package wire

import (
	"bytes"
	"encoding/json"
	"math"
	"reflect"
	"testing"

	fastjson "github.com/goccy/go-json"
)

// Whatever package json has let into a room must be written and read again just as that package would.
func FuzzEncodeAgreesWithPackageJSON(f *testing.F) {
	for i, raw := range []string{
		`null`, ` { "b" : [1, 2.50, 1e400], "a": "<&>" , "b": 0 }`, `"\ud800 \u0000 \/"`, "\"\xff\u2028\"", "{\"\xff\":\n{}}", `-0`,
	} {
		f.Add([]byte(raw), raw, []float64{math.Copysign(0, -1), 1e21, 1e-7, 5e-324, 1.0 / 3, -math.MaxFloat64}[i])
	}
	type record struct {
		Raw    json.RawMessage `json:"raw,omitempty"`
		Text   string          `json:"text,omitempty"`
		Number float64         `json:"number,omitempty"`
		Vector [3]float64      `json:"vector,omitzero"`
		Values map[string]any  `json:"values"`
	}
	f.Fuzz(func(t *testing.T, raw []byte, text string, number float64) {
		value := record{raw, text, number, [3]float64{number}, map[string]any{text: number, "n": text}}
		want, err := json.Marshal(value)
		if err != nil {
			if got, err := fastjson.Marshal(value); err == nil {
				t.Fatalf("%q was written, though package json refuses it", got)
			}
			return
		}
		if got := Encode(value); !bytes.Equal(got, want) {
			t.Fatalf("wrote %q, want %q", got, want)
		}
		var fast, standard record
		fastErr, standardErr := fastjson.Unmarshal(want, &fast), json.Unmarshal(want, &standard)
		if (fastErr == nil) != (standardErr == nil) || (fastErr == nil && !reflect.DeepEqual(fast, standard)) {
			t.Fatalf("read %q as %+v (%v), want %+v (%v)", want, fast, fastErr, standard, standardErr)
		}
	})
}

func FuzzTypeOf(f *testing.F) {
	f.Add("update", uint64(1))
	f.Add(`a"b\c`, uint64(0))
	f.Fuzz(func(t *testing.T, name string, seq uint64) {
		_, _ = TypeOf([]byte(`{"type":"` + name)) // it must not panic
		for _, message := range []any{Barrier{Type: name, Seq: seq}, map[string]any{"seq": seq, "type": name}} {
			var want Barrier
			if err := json.Unmarshal(Encode(message), &want); err != nil {
				t.Fatal(err)
			}
			if got, err := TypeOf(Encode(message)); got != want.Type || err != nil {
				t.Fatalf("the type of %s is %q (%v)", Encode(message), got, err)
			}
		}
	})
}
