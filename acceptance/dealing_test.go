//go:build acceptance

package acceptance

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/host/client"
)

func TestDealingKeepsTheServerSmall(t *testing.T) {
	for name, c := range map[string]struct{ cards, rounds, each int }{
		"all of 5,000 cards":           {5000, 1, 1250},
		"60 rounds from a deck of 500": {500, 60, 125},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProcess(t).start()
			var cards []string
			for n := range c.cards {
				cards = append(cards, fmt.Sprintf(`{"prefab": "card", "label": "Card %d"}`, n))
			}
			status, text := p.post([]byte(`{"entities": [{"id": "deck", "prefab": "deck", "position": [0, 2, 0], "faceUp": false, "contents": [` + strings.Join(cards, ",") + `]}]}`))
			var r madeRoom
			if status != http.StatusCreated || json.Unmarshal([]byte(text), &r) != nil {
				t.Fatalf("creating the room: %d %s", status, text)
			}
			dealer := p.join(r.URL, "webrtc")
			for range 3 {
				p.join(r.URL, "webrtc")
			}
			var slowest time.Duration
			for range c.rounds {
				for _, intent := range []client.Intent{{"type": "deal", "id": "deck", "count": c.each}, {"type": "recall", "id": "deck"}} {
					began := time.Now()
					result, err := dealer.Do(p.soon(), intent)
					if err != nil || !result.OK {
						t.Fatalf("%v gave %+v, %v", intent, result, err)
					}
					slowest = max(slowest, time.Since(began))
				}
			}
			peak := p.peakMB()
			t.Logf("the server's peak was %d MB, and its slowest answer took %v", peak, slowest)
			if peak >= 300 {
				t.Errorf("the server's peak was %d MB, want under 300", peak)
			}
		})
	}
}

// peakMB returns the most memory that the server has had resident.
func (p *process) peakMB() int {
	p.Helper()
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.cmd.Process.Pid))
	p.check(err)
	_, line, _ := strings.Cut(string(status), "VmHWM:")
	var kB int
	_, err = fmt.Sscan(line, &kB)
	p.check(err)
	return kB >> 10
}
