package room

import (
	"slices"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room/scene"
)

const (
	// keptLines is how many lines of each class a room keeps, and firstLines how many a joiner is sent.
	keptLines, firstLines = 10_000, 200
	// runPause is the most milliseconds between like changes that share a line.
	runPause = 15_000
)

// Line is a log line's record.
type Line struct {
	scene.LogLine
	Readers
	Run *Run `json:"run,omitempty"`
	// Lasting lines are stored before anyone reads them, as chat is.
	Lasting bool `json:"lasting,omitempty"`
}

// Run is what a line remembers of the like changes that it tells of.
type Run struct {
	// Kind tells like changes from others.
	Kind string `json:"kind"`
	// First is the key of the run's first line.
	First Key `json:"first"`
	// The rest is the caller's.
	Count int     `json:"count,omitempty"`
	Start float64 `json:"start,omitempty"`
	Piece string  `json:"piece,omitempty"`
	From  string  `json:"from,omitempty"`
	To    string  `json:"to,omitempty"`
	// ToPhrase is To in the form that is translated.
	ToPhrase scene.Phrase `json:"toPhrase,omitzero"`
}

// class keeps chat, errors and all other lines apart, so that none pushes out another.
func (l *Line) class() int {
	switch {
	case l.Chat:
		return 1
	case l.Error:
		return 2
	}
	return 0
}

// Note logs what happened, for an audience. With an actor, the sentence continues from their name.
func (r *Room) Note(audience Audience, actor *Player, s words.Sentence) {
	r.AddLine(actor, Worded(r.ReadersOf(audience), actor, s))
}

// Worded returns the line that tells some readers a sentence.
func Worded(readers Readers, actor *Player, s words.Sentence) Line {
	text := words.Capital(s.Text)
	if actor != nil {
		text = actor.Name + " " + s.Text
	}
	return Line{LogLine: scene.LogLine{Text: text, Key: s.Key, Values: s.Values, Phrases: s.Phrases}, Readers: readers}
}

// AddLine adds a line, with the time and with its actor if it has one. Whoever wears a blindfold reads
// only chat, then and later (rule M6).
func (r *Room) AddLine(actor *Player, line Line) {
	if !line.Chat {
		line.Except = r.Blindfolded()
	}
	r.addLine(actor, line)
}

// Proclaim logs what happened for everyone, whether or not they wear a blindfold.
func (r *Room) Proclaim(actor *Player, s words.Sentence) {
	r.addLine(actor, Worded(Readers{}, actor, s))
}

func (r *Room) addLine(actor *Player, line Line) {
	key := r.keyOr(0)
	line.Time = r.Now
	if actor != nil {
		line.Player, line.Name, line.Seat = actor.ID, actor.Name, actor.Seat
	}
	if line.Run != nil && line.Run.First == 0 {
		line.Run.First = key
	}
	r.write(Ref{kindLine, key}, &line)
	if class := &r.lines.classes[line.class()]; class.count > keptLines {
		for oldest := range class.all() {
			r.write(Ref{kindLine, oldest}, nil)
			break
		}
	}
}

// NoteRun is Note for a change of which several in a row make one line. If the last that the audience
// has read is the actor's line of that kind, word gets a copy of its run to bring up to date, and may
// report that this change starts another. Otherwise it gets an empty run.
func (r *Room) NoteRun(audience Audience, actor *Player, kind string, word func(run *Run, sameMoment bool) (s words.Sentence, continues bool)) {
	readers, run, sameMoment := r.ReadersOf(audience), Run{Kind: kind}, false
	key, last := r.lastLine(readers)
	if last != nil && last.Run != nil && last.Run.Kind == kind && last.Player == actor.ID && readers.covers(last.Readers) &&
		slices.Equal(last.Except, r.Blindfolded()) {
		run, sameMoment = *last.Run, last.Time == r.Now
	}
	s, continues := word(&run, sameMoment)
	if continues && run.First != 0 {
		r.write(Ref{kindLine, key}, nil)
	} else {
		run.First = 0
	}
	line := Worded(readers, actor, s)
	line.Run = &run
	r.AddLine(actor, line)
}

// lastLine returns the newest of the recent lines that all of some readers can read. Were a run ended by
// a line that some of them cannot read, they would learn of it.
func (r *Room) lastLine(readers Readers) (Key, *Line) {
	for key, line := range r.lines.newest(0, func(Readers) bool { return true }) {
		switch {
		case r.Now-line.Time > runPause:
			return 0, nil
		case line.covers(readers):
			return key, line
		}
	}
	return 0, nil
}
