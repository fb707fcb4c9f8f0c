// Package slips reads a scene that a person wrote, and names what it says to no effect. It refuses a
// slip that would lose a piece.
package slips

import (
	"fmt"
	"slices"
	"strings"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room/scene"
)

const (
	mostNamed = 50
	// mostHinted is how many slips go with another error, which one of them may have caused.
	mostHinted = 3
)

// Parse is scene.Parse, and fills in the scene's Slips. It may change data.
func Parse(data []byte) (*scene.Scene, error) {
	var found list
	lost := walk(data, &found)
	s, err := scene.Parse(data)
	if err != nil && lost == nil && len(found.slips) > 0 {
		hints := found.lines()
		return nil, fmt.Errorf("%w. %s", err, strings.TrimRight(strings.Join(hints[:min(len(hints), mostHinted)], " "), "."))
	}
	if lost != nil && !isNewer(data) {
		return nil, lost
	}
	if err != nil {
		return nil, err
	}
	findIdle(s.Entities, false, &found)
	for _, prefab := range s.Prefabs {
		findIdle(prefab.Entities, false, &found)
	}
	s.Slips = found.lines()
	return s, nil
}

// list has each slip once, however many pieces repeat it.
type list struct {
	slips   []slip
	unnamed int
}

type slip struct {
	text, where string
	count       int
}

// add asks where only of the first of its kind, since counting lines takes time.
func (l *list) add(text string, where func() string) {
	switch at := slices.IndexFunc(l.slips, func(s slip) bool { return s.text == text }); {
	case at >= 0:
		l.slips[at].count++
	case len(l.slips) < mostNamed:
		l.slips = append(l.slips, slip{text, where(), 1})
	default:
		l.unnamed++
	}
}

func (l *list) lines() []string {
	var lines []string
	for _, s := range l.slips {
		if s.count > 1 {
			s.where += fmt.Sprintf(" and %d more", s.count-1)
		}
		lines = append(lines, words.Capital(s.where)+": "+s.text+".")
	}
	if l.unnamed > 0 {
		lines = append(lines, fmt.Sprintf("%d more fields are not used.", l.unnamed))
	}
	return lines
}
