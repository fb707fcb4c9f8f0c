// Package slips reads a scene that a person wrote, and names what it says to no effect. It refuses a
// slip that would lose a piece, and gives every fault its line. It words the slips in a request too.
package slips

import (
	"encoding/json"
	"errors"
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

// Parse is scene.Parse, and fills in the scene's Slips. It may change data. Vet, which may be nil, returns more
// scene.Faults, also for a scene that has some already. They all come as one *Refusal.
func Parse(data []byte, vet func(*scene.Scene) error) (*scene.Scene, error) {
	if !json.Valid(data) || newReader(data).ahead()[0] != '{' {
		return scene.Parse(data) // which says why not
	}
	var found list
	var s scene.Scene
	readable, faults := walk(data, &found)
	if json.Unmarshal(readable, &s) != nil || s.Version > scene.Version || s.Version < 0 {
		return scene.Parse(readable)
	}
	if s.Entities == nil && len(faults) == 0 {
		return nil, errors.New(strings.Join(append([]string{`this is not a scene: it has no "entities" list.`}, found.hints()...), "\n"))
	}
	cutShort := len(faults) == scene.MaxFaults
	for _, check := range []func(*scene.Scene) error{(*scene.Scene).Check, vet} {
		if check == nil {
			continue
		}
		var more scene.Faults
		more.Add("", check(&s))
		faults, cutShort = addNew(faults, more), cutShort || len(more) == scene.MaxFaults
	}
	if len(faults) > 0 {
		r := refuse(data, &s, faults[:min(len(faults), scene.MaxFaults)])
		r.cutShort, r.hints = cutShort || len(faults) > scene.MaxFaults, found.hints()
		return nil, r
	}
	findIdle(s.Entities, false, &found)
	for _, prefab := range s.Prefabs {
		findIdle(prefab.Entities, false, &found)
	}
	s.Slips = found.lines()
	return &s, nil
}

// addNew leaves out what is said of a field, or of a part of one, that has a fault already, since one
// follows from the other.
func addNew(known, more scene.Faults) scene.Faults {
	for _, fault := range more {
		if !slices.ContainsFunc(known, func(k scene.Fault) bool {
			return len(k.Path) > 0 && len(k.Path) <= len(fault.Path) && slices.Equal(k.Path, fault.Path[:len(k.Path)]) && (isValue(k) || len(k.Path) == len(fault.Path))
		}) {
			known = append(known, fault)
		}
	}
	return known
}

// isValue reports whether a fault is of a value that was read as null.
func isValue(f scene.Fault) bool {
	_, unreadable := errors.AsType[unreadableError](f.Err)
	return unreadable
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

func (l *list) hints() []string {
	lines := l.lines()
	return lines[:min(len(lines), mostHinted)]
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
