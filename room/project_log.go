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

func (v Viewer) reads(l *Line) bool {
	return l.Include(v.reader) || (l.Owners && v.owner && !slices.Contains(l.Except, v.reader))
}

// Log returns the viewer's lines among the changes, or with nil all that the room keeps.
func (v Viewer) Log(c *Changes) []Reading {
	if c == nil {
		lines, _ := v.newestLines(keptLines)
		return lines
	}
	var lines []Reading
	for _, line := range c.lines {
		if v.reads(line) {
			lines = append(lines, line.reading())
		}
	}
	return lines
}

// RecentLog returns the lines that a joiner is sent, and whether there are earlier ones.
func (v Viewer) RecentLog() (lines []Reading, more bool) { return v.newestLines(firstLines) }

func (v Viewer) newestLines(ofEachClass int) (lines []Reading, more bool) {
	var chosen []Key
	for _, keys := range v.room.lineKeys {
		left := ofEachClass
		for _, key := range slices.Backward(keys) {
			if !v.reads(v.room.lines[key]) {
				continue
			}
			if left == 0 {
				more = true
				break
			}
			chosen, left = append(chosen, key), left-1
		}
	}
	slices.Sort(chosen)
	for _, key := range chosen {
		lines = append(lines, v.room.lines[key].reading())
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
