package scripts

import (
	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/feature/notebook"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// notesID names the tab that stands for the notes on the screen. Scripts do not count it among the tabs.
const notesID = "notes"

// tabs returns the keys of the notebook's tabs, and that of the notes or 0.
func (rt *runtime) tabs() (tabs []room.Key, notes room.Key) {
	for key, tab := range notebook.Tabs.All(rt.room) {
		rt.lua.Charge(callSteps)
		if tab.ID == notesID {
			notes = key
		} else {
			tabs = append(tabs, key)
		}
	}
	return tabs, notes
}

func (c *call) tabAt(index arg) room.Key {
	if tabs, _ := c.tabs(); index.whole() >= 0 && index.whole() < len(tabs) {
		return tabs[index.whole()]
	}
	return 0
}

func (c *call) putTab(key room.Key, tab scene.Tab) {
	tab.Revision++
	c.must(notebook.Check(&tab))
	c.change(func() *intents.Refusal {
		notebook.Tabs.Put(c.room, key, &tab)
		return nil
	})
}

func (c *call) deleteTab(key room.Key) {
	c.change(func() *intents.Refusal {
		notebook.Tabs.Delete(c.room, key)
		return nil
	})
}

// readTab lays a script's parameters over a tab.
func readTab(p arg, tab scene.Tab) scene.Tab {
	tab.Title, tab.Text = p.field("title").shown(tab.Title), p.field("body").shown(tab.Text)
	if !p.field("color").given() {
		return tab
	}
	tab.Seats = nil
	if seat := p.field("color").player().seat; seat != "" {
		tab.Seats = []scene.Seat{seat}
	}
	return tab
}

func bindNotes(b members[*runtime]) {
	b.fn("getNotebookTabs", func(rt *runtime, _ *call) any {
		tabs, _ := rt.tabs()
		list := make([]record, len(tabs))
		for i, key := range tabs {
			tab := notebook.Tabs.Get(rt.room, key)
			list[i] = record{"index", i, "title", tab.Title, "body", tab.Text, "color", append(colorsOf(tab.Seats), spectating)[0]}
		}
		return list
	})
	b.fn("addNotebookTab", func(rt *runtime, c *call) any {
		c.putTab(0, readTab(c.arg(0), scene.Tab{ID: rt.room.NewID()}))
		tabs, _ := rt.tabs()
		return len(tabs) - 1
	})
	b.fn("editNotebookTab", func(rt *runtime, c *call) any {
		key := c.tabAt(c.arg(0).field("index"))
		if key != 0 {
			c.putTab(key, readTab(c.arg(0), *notebook.Tabs.Get(rt.room, key)))
		}
		return c.edited(rt.global, key != 0, "a tab")
	})
	b.fn("removeNotebookTab", func(rt *runtime, c *call) any {
		key := c.tabAt(c.arg(0))
		if key != 0 {
			c.deleteTab(key)
		}
		return c.edited(rt.global, key != 0, "a tab")
	})
	b.fn("getNotes", func(rt *runtime, _ *call) any {
		if _, key := rt.tabs(); key != 0 {
			return notebook.Tabs.Get(rt.room, key).Text
		}
		return ""
	})
	b.do("setNotes", func(rt *runtime, c *call) {
		text, tab := c.arg(0).shown(""), scene.Tab{ID: notesID, Title: "Notes"}
		_, key := rt.tabs()
		if key != 0 {
			tab = *notebook.Tabs.Get(rt.room, key)
		}
		if tab.Text != text {
			tab.Text = text
			c.putTab(key, tab)
		}
	})
}
