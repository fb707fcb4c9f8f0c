package room

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/baize/baize/room/scene"
)

func asJSON(t *testing.T, value any) string {
	t.Helper()
	data, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// randomLine is mostly of the class that fills up.
func randomLine(random *rand.Rand, n int) Line {
	line := Line{LogLine: scene.LogLine{Text: fmt.Sprint("line <", n, ">"), Chat: random.IntN(20) == 0, Error: random.IntN(30) == 0}}
	line.Values = map[string]any{"n": n, "spans": []struct{ Text, Color string }{{"a\n", "red"}}, "none": nil}
	line.Phrases = map[string]scene.Phrase{"piece": {Key: "the", Values: map[string]any{"kind": scene.Phrase{Key: "pawn"}}}}
	if line.Error || random.IntN(5) == 0 {
		line.Readers = Readers{Private: true, Players: []string{"someone"}}
	}
	return line
}

func TestPackedLinesAreReadAsTheyWereWritten(t *testing.T) {
	r, random := roomWithZones(t, nil), rand.New(rand.NewPCG(3, 4))
	var written []Line
	stored := map[Ref][]byte{}
	store := func(c *Changes) {
		for _, w := range c.Writes {
			stored[w.Ref], _ = r.Encode(w.Ref)
			if w.After == nil {
				delete(stored, w.Ref)
			}
		}
		for _, ref := range c.Unstored {
			stored[ref], _ = r.Encode(ref)
		}
	}
	for n := range keptLines * 3 / 2 {
		line := randomLine(random, n)
		r.AddLine(nil, line)
		if random.IntN(10) == 0 {
			r.Rollback()
		} else {
			r.Commit()
			written = append(written, line)
		}
		r.Drain(store)
	}

	var all, recent []Reading
	var kept, read [3]int
	for _, line := range slices.Backward(written) {
		class := line.class()
		kept[class]++
		if kept[class] <= keptLines && !line.Private {
			all, read[class] = append(all, line.reading()), read[class]+1
			if read[class] <= firstLines {
				recent = append(recent, line.reading())
			}
		}
	}
	slices.Reverse(all)
	slices.Reverse(recent)
	loaded, err := Decode(stored, random)
	if err != nil {
		t.Fatal(err)
	}
	if got := loaded.Viewer("").Log(nil); len(got) != len(all) || got[0].Text != all[0].Text {
		t.Errorf("after a load the log has %d lines from %q, want %d from %q", len(got), got[0].Text, len(all), all[0].Text)
	}
	if asJSON(t, r.Viewer("").Log(nil)) != asJSON(t, all) {
		t.Error("the whole log is not what was written")
	}
	if got, more := r.Viewer("").RecentLog(); !more || asJSON(t, got) != asJSON(t, recent) {
		t.Error("a joiner's lines are not the newest that were written")
	}
	for _, room := range []*Room{r, loaded} {
		bytes := 0
		for _, page := range room.lines.classes[0].pages {
			bytes += len(page.packed)
		}
		if loose := len(room.lines.byKey); loose >= 3*(looseLines+pageLines) || bytes > 20*keptLines {
			t.Errorf("%d lines are loose, and the others take %d bytes", loose, bytes)
		}
	}
}

func TestAJoinerOpensNoPageOfLinesThatTheyMayNotRead(t *testing.T) {
	r := roomWithZones(t, nil)
	for range 1000 {
		r.AddLine(nil, Line{LogLine: scene.LogLine{Text: "It broke.", Error: true}, Readers: Readers{Private: true, Owners: true}})
	}
	r.Commit()
	r.Drain(func(*Changes) {})
	failures := &r.lines.classes[2]
	if lines, more := r.Viewer("").RecentLog(); len(lines) > 0 || more || len(failures.pages) == 0 || failures.opened != nil {
		t.Errorf("got %d lines (more: %v) of %d pages, and opened %p", len(lines), more, len(failures.pages), failures.opened)
	}
}
