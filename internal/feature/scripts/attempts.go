package scripts

import (
	"slices"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/room"
)

// actions are the members of Player.Action, in the order of their numbers.
var actions = []string{
	"Copy", "Cut", "Delete", "FlipIncrementalLeft", "FlipIncrementalRight", "FlipOver", "Group", "Paste", "PickUp", "Randomize",
	"RotateIncrementalLeft", "RotateIncrementalRight", "RotateOver", "Select", "Under",
}

// actionOf names what onPlayerAction calls an intent.
var actionOf = map[string]string{"grab": "PickUp", "delete": "Delete", "flip": "FlipOver", "roll": "Randomize", "shuffle": "Randomize"}

// question is an event that a script, or with nil every script, can answer with false.
type question struct {
	of    *script
	event event
	args  []any
}

// ask turns away what a handler does not allow. The handlers share a short limit, and may only read.
func (rt *runtime) ask(a *intents.Act, questions ...question) *intents.Refusal {
	var calls []question
	for _, q := range questions {
		for _, s := range rt.scripts {
			if (q.of == nil || q.of == s) && s.handles(q.event) {
				calls = append(calls, question{s, q.event, q.args})
			}
		}
	}
	if len(calls) == 0 {
		return nil
	}
	if rt.swamped() {
		return intents.Refuse(intents.Limit, busy)
	}
	rt.act, rt.onlyReading = a, true
	defer func() { rt.act, rt.onlyReading = nil, false }()
	allowed := true
	rt.metered(func() {
		rt.shareOut(rt.options.Call/4, len(calls), func(i int) { allowed = calls[i].of.hear(calls[i].event, calls[i].args...) && allowed })
	})
	rt.later(func() {}) // which shows and saves what they have done to their own variables and controls
	if !allowed {
		return intents.Refuse(intents.Forbidden, turnedAway)
	}
	return nil
}

// swamped reports whether the scripts have had so much time that a player must not wait for more.
func (rt *runtime) swamped() bool {
	rt.refill(rt.room.Now)
	return rt.credit < -rt.options.Call/2
}

// own returns the questions for an object's script, of which there are none if it has no script.
func (o *object) own(e event, args ...any) question {
	if o.script == nil {
		return question{}
	}
	return question{o.script, e, args}
}

func (l *life) admit(a *intents.Act, piece, container *room.Entity) *intents.Refusal {
	rt := l.current()
	if rt == nil {
		return nil
	}
	o, into := rt.byKey[piece.Key()], rt.byKey[container.Key()]
	if o == nil || into == nil {
		return nil
	}
	return rt.ask(a, into.own(tryObjectEnter, o), question{nil, tryObjectEnterContainer, []any{into, o}})
}

func (l *life) forbid(a *intents.Act, intent string) *intents.Refusal {
	rt := l.current()
	if rt == nil || intent == "release" || intent == "press" || intent == "input" {
		return nil
	}
	e := a.Subject()
	if e == nil || rt.byKey[e.Key()] == nil || l.room.Settings().EditMode {
		return nil
	}
	o, color := rt.byKey[e.Key()], colorOf(a.Actor())
	if o.untouchable && a.ChangesTable(intent) {
		return intents.Refuse(intents.Locked, notToTouch)
	}
	var questions []question
	if action := actionOf[intent]; action != "" {
		questions = append(questions, question{nil, onPlayerAction, []any{rt.playerFor(a.Actor()), slices.Index(actions, action), []*object{o}}})
	}
	switch intent {
	case "roll", "shuffle":
		questions = append(questions, o.own(tryRandomize, color), question{nil, tryObjectRandomize, []any{o, color}})
	case "flip":
		spin, was, flip := o.turning()
		questions = append(questions, o.own(tryRotate, spin, flip, color, spin, was), question{nil, tryObjectRotate, []any{o, spin, flip, color, spin, was}})
	case "state":
		fields := struct{ State int }{(e.State.State + 1) % (len(e.States) + 1)}
		if no := intents.NotPossible(a.Fields(&fields)); no != nil {
			return no
		}
		questions = append(questions, o.own(tryStateChange, fields.State+1, color), question{nil, tryObjectStateChange, []any{o, fields.State + 1, color}})
	}
	return rt.ask(a, questions...)
}

// overhear lets onChat keep a line out of the log. Scripts that are too busy for that hear it afterwards.
func (l *life) overhear(a *intents.Act, speaker *room.Player, text string) (kept bool) {
	rt := l.current()
	if rt == nil || !slices.ContainsFunc(rt.scripts, func(s *script) bool { return s.handles(onChat) }) {
		return false
	}
	p := rt.playerFor(speaker)
	if rt.swamped() || a.ReadOnly != "" {
		rt.later(func() { rt.tellAll(onChat, text, p) })
		return false
	}
	rt.act = a
	defer func() { rt.act = nil }()
	rt.metered(func() { rt.together(rt.options.Call/2, func() { kept = !rt.askAll(onChat, text, p) }) })
	rt.later(func() {}) // which shows and saves what they have done
	return kept
}
