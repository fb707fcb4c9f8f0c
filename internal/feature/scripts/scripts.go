// Package scripts runs a table's Lua, with Tabletop Simulator's API. Most files are named after the page
// of that game's manual which they implement; docs/dev/scripts.md explains the runtime under them.
package scripts

import (
	"time"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/feature/scripts/controls"
	"github.com/baize/baize/room"
)

const featureName = "A script"

// Options are what a self-hoster chooses. Each budget is for one room.
type Options struct {
	Off bool
	// Call is how long one handler may run, and Start how long all scripts may take to load.
	Call, Start time.Duration
	// Memory is how many bytes the scripts may hold.
	Memory int
}

// DefaultOptions keeps a room's answers within 2 s.
func DefaultOptions() Options {
	return Options{Call: time.Second, Start: 5 * time.Second, Memory: 64 << 20}
}

// Feature returns the scripts.
func Feature(options Options) intents.Feature {
	if options.Off {
		return switchedOff()
	}
	return intents.Feature{
		Name:  featureName,
		Kinds: controls.Kinds(),
		Intents: map[string]intents.Type{
			"press": intents.Control[press](""),
			"input": intents.Control[input](""),
		},
		Start: func(r *room.Room) intents.Hooks {
			l := &life{room: r, options: options, wanted: hasScripts(r)}
			return intents.Hooks{
				Forbid: l.forbid, Admit: l.admit, Overhear: l.overhear, Watch: l.watch,
				Due: l.due, Wake: l.wake, BeforeStore: l.beforeStore, RolledBack: l.rolledBack, State: l,
			}
		},
	}
}
