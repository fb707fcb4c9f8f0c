package room

import (
	"slices"

	"github.com/baize/baize/room/scene"
)

// Reading is a log line for one reader.
type Reading struct {
	scene.LogLine
	// Run is the same for a line and the later ones that take its place, or 0.
	Run Key
}

func (l *Line) reading() Reading {
	if l.Run == nil {
		return Reading{LogLine: l.LogLine}
	}
	return Reading{l.LogLine, l.Run.First}
}

func (v Viewer) reads(r Readers) bool {
	return r.Include(v.reader) || (r.Owners && v.owner && !slices.Contains(r.Except, v.reader))
}

// Log returns the viewer's lines among the changes, or with nil all that the room keeps.
func (v Viewer) Log(c *Changes) []Reading {
	if c == nil {
		lines, _ := v.newestLines(keptLines)
		return lines
	}
	var lines []Reading
	for _, line := range c.lines {
		if v.reads(line.Readers) {
			lines = append(lines, line.reading())
		}
	}
	return lines
}

// RecentLog returns the lines that a joiner is sent, and whether there are earlier ones.
func (v Viewer) RecentLog() (lines []Reading, more bool) { return v.newestLines(firstLines) }

func (v Viewer) newestLines(ofEachClass int) (lines []Reading, more bool) {
	chosen := map[Key]*Line{}
	for class := range v.room.lines.classes {
		left := ofEachClass
		for key, line := range v.room.lines.newest(class, v.reads) {
			if left == 0 {
				more = true
				break
			}
			chosen[key], left = line, left-1
		}
	}
	for _, key := range sortedKeys(chosen) {
		lines = append(lines, chosen[key].reading())
	}
	return lines, more
}

type logWanted struct{}

// AskForLog has a player sent all of the log that they may read.
func (r *Room) AskForLog(player string) { r.Announce(logWanted{}, player) }

// HasLog reports whether anyone may have lines to read among the changes.
func (c *Changes) HasLog() bool {
	return len(c.lines) > 0 || slices.ContainsFunc(c.Events, func(e Event) bool {
		_, wanted := e.What.(logWanted)
		return wanted
	})
}

// WantsLog reports whether the viewer's player has asked for the whole log among the changes.
func (v Viewer) WantsLog(c *Changes) bool {
	return slices.ContainsFunc(c.Events, func(e Event) bool {
		_, wanted := e.What.(logWanted)
		return wanted && e.Actor == v.player
	})
}
