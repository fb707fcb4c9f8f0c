package scene

import (
	"encoding/json"
	"slices"
	"testing"
)

func FuzzAVectorReadsAsAListOfNumbersDoes(f *testing.F) {
	for _, text := range []string{
		`[1,2,3]`, " [ -0.5 ,\n2e-3,\t3E2 ] ", `[1,2]`, `[1,2,3,4]`, `[]`, `[1,null,3]`, `[1,2,"3"]`, `[1,2,[3]]`, `[[1,2,3]]`,
		`[1,2,1e999]`, `["1,2,3]"]`, `"[1,2,3]"`, `{"x":1}`, `7`,
	} {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var want []*float64
		err := json.Unmarshal(data, &want)
		if err == nil && want == nil {
			return // null changes nothing
		}
		valid := err == nil && len(want) == 3 && !slices.Contains(want, nil)
		var got Vec3
		if err := json.Unmarshal(data, &got); (err == nil) != valid || (valid && got != Vec3{*want[0], *want[1], *want[2]}) {
			t.Errorf("%q gave %v, %v", data, got, err)
		}
	})
}
