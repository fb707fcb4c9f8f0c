package plaintext_test

import (
	"bytes"
	"encoding/json"
	"testing"
	"unicode/utf8"

	"github.com/baize/baize/internal/files/plaintext"
)

func TestLaxJSONBecomesStrict(t *testing.T) {
	for name, c := range map[string][2]string{
		"comments go, and their lines stay": {"// a\n[1/* b\n */]", "\n[1\n]"},
		"trailing commas go":                {`{"a": [1, ],}`, `{"a": [1  ] }`},
		"bare words become strings":         {`[NaN, -Infinity]`, `["NaN", "-Infinity"]`},
		"a tab in a string is escaped":      {"\"a\tb\"", `"a\u0009b"`},
		"strings are left alone":            {`["// \" NaN ,]"]`, `["// \" NaN ,]"]`},
		"a Markdown fence goes":             {"```json\n[]\n```\n", "\n[]\n"},
	} {
		if got := string(plaintext.JSON([]byte(c[0]))); got != c[1] {
			t.Errorf("%s: got %q, want %q", name, got, c[1])
		}
	}
}

// FuzzJSON holds that strict JSON passes unchanged.
func FuzzJSON(f *testing.F) {
	f.Add([]byte(`{"a": [1, "/*\\", null], "b": -1e3}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		if got := plaintext.JSON(data); json.Valid(data) && utf8.Valid(data) && !bytes.Equal(got, data) {
			t.Errorf("%q became %q", data, got)
		}
	})
}
