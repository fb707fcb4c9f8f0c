package scripts

import (
	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/feature/scripts/controls"
	"github.com/baize/baize/room"
)

// switchedOff is the feature on a server that runs no script. Where they would have started, it says that
// they do not, since their game would otherwise look broken. Its kinds let rooms that have had controls open.
func switchedOff() intents.Feature {
	return intents.Feature{Name: featureName, Kinds: controls.Kinds(), Start: func(r *room.Room) intents.Hooks {
		l, told := &life{room: r, wanted: hasScripts(r)}, false
		return intents.Hooks{
			Due: l.due,
			Watch: func(c *room.Changes) {
				if startsAfresh(c) {
					l.wanted, told = hasScripts(r), false
				}
				l.wanted = l.wanted || !told && bringsScript(c.Writes)
			},
			Wake: func(*intents.Act) *intents.Refusal {
				l.wanted, told = false, true
				r.AddLine(nil, lineOf(room.Readers{}, allOff))
				return nil
			},
		}
	}}
}
