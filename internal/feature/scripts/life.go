package scripts

import (
	"github.com/baize/baize/intents"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// mostRollbacks is how often scripts are started again because the room took their changes back.
const mostRollbacks = 3

// life starts a room's scripts, and starts them afresh. A room that has none pays for a look at its writes.
type life struct {
	room    *room.Room
	options Options
	// running is nil until there is a script, and a player to run it for.
	running *runtime
	// wanted says that the scripts are to be started, in place of any that run.
	wanted bool
	// rollbacks are the reasons for which the room took the scripts' changes back.
	rollbacks []string
}

func hasCode(s *scene.Scripted) bool { return s.Script != "" || s.UI != "" }

func hasScripts(r *room.Room) bool {
	table := r.TableScripted()
	found := hasCode(&table)
	for e := range r.Entities() {
		found = found || hasCode(&e.Scripted)
	}
	for z := range r.Zones() {
		found = found || hasCode(&z.Scripted)
	}
	return found
}

func startsAfresh(c *room.Changes) bool {
	for _, e := range c.Events {
		switch e.What.(type) {
		case room.TableSet, room.ScriptsEdited:
			return true
		}
	}
	return false
}

func (l *life) watch(c *room.Changes) {
	if startsAfresh(c) {
		l.wanted, l.rollbacks = l.running != nil || hasScripts(l.room), nil
	}
	switch {
	case l.wanted:
	case l.running != nil:
		l.running.watch(c)
	case len(l.rollbacks) < mostRollbacks:
		l.wanted = bringsScript(c.Writes)
	}
}

func bringsScript(writes []room.Write) bool {
	for _, w := range writes {
		if piece, ok := w.After.(*room.State); ok && hasCode(&piece.Scripted) {
			return true
		}
		if zone, ok := w.After.(*scene.Zone); ok && hasCode(&zone.Scripted) {
			return true
		}
	}
	return false
}

// current returns the scripts that run, unless they belong to a table that is gone.
func (l *life) current() *runtime {
	if l.wanted {
		return nil
	}
	return l.running
}

func (l *life) due() int64 {
	if rt := l.current(); rt != nil {
		return rt.due()
	}
	if !l.wanted {
		return 0
	}
	for p := range l.room.Players() {
		if p.Connected {
			return l.room.Now
		}
	}
	return 0
}

func (l *life) wake(a *intents.Act) *intents.Refusal {
	if rt := l.current(); rt != nil {
		rt.within(a, rt.run)
		return nil
	}
	if l.running != nil {
		l.running.within(a, l.running.shutDown)
	}
	l.wanted, l.running = false, nil
	if n := len(l.rollbacks); n > 0 {
		logError(l.room, rolledBack(l.rollbacks[n-1]))
	}
	if len(l.rollbacks) >= mostRollbacks {
		logError(l.room, allStopped)
	} else if hasScripts(l.room) {
		l.running = newRuntime(l.room, l.options)
		l.running.within(a, l.running.start)
	}
	return nil
}

func (l *life) beforeStore(a *intents.Act) *intents.Refusal {
	if rt := l.current(); rt != nil {
		rt.storedAt = l.room.Now
		if len(rt.unsaved) > 0 {
			rt.within(a, rt.saveAll)
		}
	}
	return nil
}

// rolledBack starts the scripts again from their stored state, since their variables no longer fit the table.
func (l *life) rolledBack(why *intents.Refusal) {
	if l.running == nil {
		return
	}
	l.wanted = true
	if why.Reason != intents.Unavailable {
		l.rollbacks = append(l.rollbacks, why.Message)
	}
}
