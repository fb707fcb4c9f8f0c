package tts

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/baize/baize/room/scene"
)

// The most tabs that one seat may see in a notebook, and a tab's characters.
const maxTabs, maxTabText = 100, 200_000

type notebookTab struct{ Title, Body, Color text }

type turnSettings struct {
	Enable, Reverse, DisableInteractions flag
	// Type is 1 if TurnOrder counts, and 0 for clockwise.
	Type      number
	TurnOrder []text
}

func seatOf(colour text) scene.Seat { return scene.Seat(strings.ToLower(string(colour))) }

func (c *converter) addRecord(kind string, record any) {
	data, _ := json.Marshal(record) // plain data
	c.scene.Records = append(c.scene.Records, scene.Record{Kind: kind, Data: data})
}

// addNotebook makes tabs of the notebook's pages, the rules and the notes on the screen. The game gives
// each seat an empty page, which is kept only for a script that may write on it.
func (c *converter) addNotebook() {
	s := c.save
	scriptWrites := strings.Contains(s.scripted.Script, "NotebookTab")
	visit(s.ObjectStates, func(o *object) { scriptWrites = scriptWrites || strings.Contains(o.scripted.Script, "NotebookTab") })
	var pages []notebookTab
	for _, key := range slices.SortedFunc(maps.Keys(s.TabStates), byNumber) {
		if page := s.TabStates[key]; page.Body != "" || scriptWrites {
			pages = append(pages, page)
		}
	}
	if s.Rules != "" && !slices.ContainsFunc(pages, func(page notebookTab) bool { return page.Body == s.Rules }) {
		pages = append(pages, notebookTab{Title: "Rules", Body: s.Rules})
	}
	if s.Note != "" {
		pages = append(pages, notebookTab{Title: "Notes", Body: s.Note})
	}
	tabs := 0
	for _, page := range pages {
		tab := scene.Tab{ID: fmt.Sprint("tab-", tabs+1), Revision: 1, Title: cmp.Or(plain(page.Title, maxLabel), "Untitled"), Text: plain(page.Body, maxTabText)}
		switch seat := seatOf(page.Color); {
		case tabs == maxTabs:
			c.report.Note(fmt.Sprintf("Notebook pages past the first %d were left out", maxTabs), tab.Title)
			continue
		case seat.Index() >= 0:
			tab.Seats = []scene.Seat{seat}
		case seat != "" && seat != "grey":
			tab.Seats = []scene.Seat{scene.Black}
		}
		tabs++
		c.addRecord("tab", tab)
	}
}

// addTurns keeps how the turn goes round. It starts with the first seat that gets a player, since the one
// that had it may stay empty.
func (c *converter) addTurns() {
	given := c.save.Turns
	turns := scene.Turns{On: bool(given.Enable), Reversed: bool(given.Enable && given.Reverse), Enforce: bool(given.DisableInteractions)}
	for _, colour := range given.TurnOrder {
		if seat := seatOf(colour); given.Type == 1 && seat.Index() >= 0 && seat != scene.Black && !slices.Contains(turns.Order, seat) {
			turns.Order = append(turns.Order, seat)
		}
	}
	if turns.On || len(turns.Order) > 0 {
		c.addRecord("turns", turns)
	}
}
