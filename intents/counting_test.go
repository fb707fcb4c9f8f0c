package intents_test

import (
	"testing"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/testing/roomtest"
)

func TestACounterCountsAsPeopleDo(t *testing.T) {
	for _, c := range []struct{ name, value, fields, want string }{
		{"a difference has no stray digits", "7", `"by": -6.9`, "0.1"},
		{"nor has a sum", "0.1", `"by": 0.2`, "0.3"},
		{"stray digits that were stored go", "0.09999999999999964", `"by": 1`, "1.1"},
		{"what is left of nothing is a plain zero", "0.3", `"by": -0.30000000000000004`, "0"},
		{"small steps count on a large value", "1000", `"by": 0.000001`, "1000.000001"},
		{"a locked counter takes a new value", "7", `"to": 0.1`, "0.1"},
		{"the new value may be zero", "7", `"to": 0`, "0"},
	} {
		t.Run(c.name, func(t *testing.T) {
			tb := parse(t, `{"id": "n", "prefab": "counter", "locked": true, "value": `+c.value+`}`)
			tb.does("red", `{"type": "count", "id": "n", %s}`, c.fields)
			expect(t, "the value", string(roomtest.JSON(tb.Entity("n").Value)), c.want)
			tb.refused(intents.Invalid, "red", `{"type": "count", "id": "n", "to": 1.7e308, "by": 1.7e308}`)
		})
	}
}
