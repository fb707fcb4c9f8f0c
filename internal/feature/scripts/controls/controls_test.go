package controls_test

import (
	"math"
	"strings"
	"testing"

	"github.com/baize/baize/internal/feature/scripts/controls"
)

func (g *rig) addButton(piece, label string) {
	g.must(g.piece(piece).AddButton(button(label)))
	g.sync()
}

func TestControlsOnPieces(t *testing.T) {
	run(t, map[string]func(*rig){
		"a button is listed with its piece, for those who can play": func(g *rig) {
			g.addButton("box", "[b]Go[/b]")
			g.equal(g.red.controls(), []controls.Control{{ID: g.red.widget("Go").ID, Kind: "button", Label: "Go", Entity: "box"}})
			g.equal(g.red.presses("Go"), "on[b]Go[/b]()")
			g.equal(g.grey.labels(), "")
			g.equal(g.grey.widget("Go").Type, "button")
		},
		"an edit keeps the id, and a removal moves the others down": func(g *rig) {
			g.addButton("box", "A")
			g.addButton("box", "B")
			id := g.red.widget("B").ID
			g.equal(g.piece("box").RemoveButton(0), true)
			g.must(g.piece("box").EditButton(0, button("C")))
			g.sync()
			g.equal(g.red.labels()+g.red.widget("C").ID, "C"+id)
			g.equal(g.piece("box").EditButton(1, button("D")) != nil, true)
		},
		"one with no width is only a label": func(g *rig) {
			b := button("Sign")
			b.Width, b.Position[0] = 0, math.NaN()
			g.must(g.piece("box").AddButton(b))
			g.sync()
			g.equal(g.red.labels()+g.red.presses("Sign"), "not-found")
		},
		"it is hidden with its piece": func(g *rig) {
			g.addButton("box", "Go")
			id := g.blue.widget("Go").ID
			g.red.does(`{"type": "set", "id": "box", "position": [8, 0.5, 0]}`)
			g.equal(g.red.labels(), "Go")
			g.equal(len(g.blue.widgets()), 0)
			g.equal(g.blue.press(controls.Press{ID: id}), "not-found")
		},
		"it does not mark a card": func(g *rig) {
			g.addButton("ace", "Secret")
			g.equal(strings.Contains(g.red.received, "widgets"), false)
			g.red.does(`{"type": "flip", "id": "ace"}`)
			g.equal(g.blue.labels(), "Secret")
			g.red.does(`{"type": "flip", "id": "ace"}`)
			g.equal(len(g.blue.widgets()), 0)
		},
		"it is neither stored nor saved": func(g *rig) {
			g.addButton("box", "Go")
			g.xml(`<Button>Vote</Button>`)
			g.equal(g.lasting, false)
			g.equal(len(g.room.Save().Records), 0)
		},
		"it does not stand in the way of an undo": func(g *rig) {
			g.addButton(g.red.does(`{"type": "spawn", "prefab": "block", "position": [-4, 1, 0]}`).ID, "Go")
			g.red.does(`{"type": "undo"}`)
			g.equal(len(g.red.widgets()), 0)
		},
		"it goes with its piece, and frees its share of the limit": func(g *rig) {
			for range controls.MaxItems {
				g.must(g.piece("box").AddMenuItem(controls.MenuItem{}))
			}
			g.equal(g.screen().SetXML(`<Text/>`) != nil, true)
			g.red.does(`{"type": "delete", "id": "box"}`)
			g.xml(`<Button>Go</Button>`)
			g.equal(g.red.labels(), "Go")
		},
		"a rollback is made good by the next flush": func(g *rig) {
			g.addButton("box", "A")
			g.piece("box").ClearButtons()
			g.must(g.screen().SetXML(`<Button>B</Button>`))
			g.Flush()
			g.room.Rollback()
			g.sync()
			g.equal(g.red.labels(), "B")
			g.equal(len(g.red.widgets()), 1)
		},
		"a zone's are in a frame with no piece": func(g *rig) {
			g.must(g.On(controls.Place{Zone: "den"}).AddButton(button("Go")))
			g.sync()
			g.equal(g.red.presses("Go"), "onGo()")
			g.equal(g.red.widget("").ID, g.red.widget("Go").Parent)
		},
		"a label fades with its button, unless its alpha makes up for that": func(g *rig) {
			for alpha, want := range map[float64]string{1: "#00000003", 100: "#000000ff"} {
				b := button("Go")
				b.Color[3], b.FontColor[3] = 0, alpha
				g.piece("box").ClearButtons()
				g.must(g.piece("box").AddButton(b))
				g.sync()
				g.equal(strings.Contains(string(g.red.widget("Go").Style), want), true)
			}
		},
		"an input keeps what its validation allows": func(g *rig) {
			in := controls.NewInput()
			in.Label, in.Handler, in.Validation = "Gold", "typed", 3
			g.must(g.piece("box").AddInput(in))
			g.sync()
			g.equal(g.red.enters("Gold", "-1x.5.0-"), "typed(-1.50)")
			g.equal(g.blue.labels()+g.piece("box").Inputs()[0].Value, "Gold=-1.50-1.50")
			g.equal(g.red.presses("Gold"), "invalid")
			g.equal(g.red.enters("Gold", controls.Entered(strings.Repeat("1", controls.MaxValue+1))), "limit")
		},
	})
}

func TestMenusHotkeysAndDialogs(t *testing.T) {
	ask := func(g *rig, d controls.Dialog) {
		d.Seat, d.Text, d.Handler = "red", "Which?", "chose"
		g.must(g.ShowDialog(d))
		g.sync()
	}
	run(t, map[string]func(*rig){
		"a menu item is a control": func(g *rig) {
			g.must(g.screen().AddMenuItem(controls.MenuItem{Label: "Tidy", Handler: "tidy"}))
			g.sync()
			g.equal(g.red.controls()[0].Kind, "menu")
			g.equal(g.red.presses("Tidy"), "tidy()")
		},
		"a hotkey is told of no piece that its player cannot see": func(g *rig) {
			g.must(g.AddHotkey(controls.Hotkey{Label: "Zap"}))
			g.red.does(`{"type": "set", "id": "box", "position": [8, 0.5, 0]}`)
			press := controls.Press{ID: g.red.widget("Zap").ID, Over: "box"}
			seen, _ := g.Press(g.room.Player(g.red.id), press)
			unseen, _ := g.Press(g.room.Player(g.blue.id), press)
			g.equal([]any{seen[0].Over, unseen[0].Over}, []any{g.room.Entity("box").Key(), 0})
			g.equal(g.red.press(controls.Press{ID: press.ID, Event: controls.MouseUp}), "not-found")
		},
		"a dialog is for one seat, and goes with its answer": func(g *rig) {
			ask(g, controls.Dialog{Kind: controls.OptionsDialog, Options: []string{"Ash", "Oak"}})
			g.equal(strings.Contains(g.white.received, "Which"), false)
			g.equal(g.red.enters("Which?", "Elm"), "invalid")
			g.equal(g.red.enters("Which?", "Oak"), "chose(Oak)")
			g.equal(len(g.red.widgets()), 0)
		},
		"a cancelled dialog calls nothing": func(g *rig) {
			ask(g, controls.Dialog{Kind: controls.ConfirmDialog})
			g.equal(g.red.press(controls.Press{ID: g.red.widget("Which?").ID, Alt: true}), "")
			g.equal(len(g.red.widgets()), 0)
		},
		"only so many wait for a seat": func(g *rig) {
			for range controls.MaxDialogs {
				ask(g, controls.Dialog{Kind: controls.InfoDialog})
			}
			g.equal(g.ShowDialog(controls.Dialog{Seat: "red"}) != nil, true)
			g.must(g.ShowDialog(controls.Dialog{Seat: "blue"}))
		},
	})
}
