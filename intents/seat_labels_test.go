package intents_test

import (
	"strings"
	"testing"

	"github.com/baize/baize/intents"
)

func TestASeatIsCalledByTheGamesLabel(t *testing.T) {
	tb := parse(t, deck("AS 2S"), `"seats": [{"seat": "red", "label": "Dealer"}]`)
	tb.expectLog("watcher", "red took the Dealer seat.")
	tb.expectLog("watcher", "blue took the blue seat.")

	tb.does("blue", `{"type": "deal", "id": "deck", "seats": ["red"]}`)
	lines := tb.Viewer(tb.players["watcher"]).Log(nil)
	expect(t, "the line", lines[len(lines)-1].Text, "blue dealt a card to the Dealer seat.")
	expect(t, "the seat for a program", lines[len(lines)-1].Values["seat"], any("red"))

	if message := tb.refused(intents.Restricted, "blue", `{"type": "seat", "seat": "red"}`); !strings.Contains(message, "the Dealer seat") {
		t.Errorf("the refusal is %q", message)
	}
}
