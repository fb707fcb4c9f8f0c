package scripts

import (
	"math"
	"time"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/feature/scripts/controls"
	"github.com/baize/baize/internal/files/tts"
	"github.com/baize/baize/internal/lua"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// saveInterval is the most milliseconds for which what timers do to a script's variables goes unsaved.
const saveInterval = 1000

// runtime is one room's scripts, from their start until the table is replaced or a script is edited.
type runtime struct {
	room     *room.Room
	api      *api
	lua      *lua.State
	space    tts.Space
	controls *controls.Set
	budget
	console
	schedule
	registry
	presence
	neighbours

	// act is the one in which scripts run now. While onlyReading it is a player's, which may be refused.
	act         *intents.Act
	onlyReading bool
	// current is the script whose handler the runtime has called.
	current *script
	// scripts are in the order in which they hear events. One that has ended stays until the next review.
	scripts []*script
	// unsaved scripts have run since their onSave last did, and unreviewed ones since their handlers were listed.
	unsaved, unreviewed []*script
	// savedAt and storedAt are the room's time at the last saving, and when the host last asked for one.
	savedAt, storedAt int64
	chunks            map[string]*lua.Chunk
	chunkBytes        int

	// jobs answer what has happened, in order. Urgent ones are the rest of a job that has begun.
	jobs, urgent []func()
	// globals are the names and values that each script starts with.
	globals []lua.Value
	// kept has the values of settings that scripts can only set and read back, and the clipboard.
	kept map[string]lua.Value
	// hotkeys and dialogs are the handlers that the controls hold.
	hotkeys map[string]lua.Value
	dialogs []lua.Value
	// hovered has what each player was last said to point at.
	hovered   map[string]*object
	startedAt int64
}

func newRuntime(r *room.Room, options Options) *runtime {
	rt := &runtime{
		room: r, api: theAPI(), space: tts.SpaceOf(r.TableScripted()), startedAt: r.Now,
		budget: newBudget(options, r.Now), console: newConsole(), schedule: newSchedule(r.Now), registry: newRegistry(), presence: newPresence(r),
		chunks: map[string]*lua.Chunk{}, kept: map[string]lua.Value{}, hotkeys: map[string]lua.Value{}, hovered: map[string]*object{},
	}
	rt.lua = lua.New(lua.Options{
		Memory: options.Memory, Roots: rt.roots, Interrupt: rt.interrupt, Random: r.Rand,
		Now:   func() time.Time { return time.UnixMilli(r.Now) },
		Print: func(_ *lua.Env, line string) { rt.say(owners, line, nil, false) },
	})
	rt.controls = controls.New(r, controls.Options{Art: rt.art, Frame: rt.frame})
	rt.global, rt.surface = rt.newObject(), rt.newObject()
	rt.global.guid, rt.surface.guid = "-1", "table"
	rt.globals = rt.api.globalsFor(rt)
	return rt
}

// roots names the Lua values that only the host holds.
func (rt *runtime) roots(visit func(lua.Value)) {
	for _, w := range rt.waits {
		for _, v := range w.holds {
			visit(v)
		}
	}
	for _, values := range [...]map[string]lua.Value{rt.kept, rt.hotkeys} {
		for _, v := range values {
			visit(v)
		}
	}
	for _, v := range rt.dialogs {
		visit(v)
	}
	visit(rt.global)
	for _, o := range rt.objects {
		visit(o)
	}
}

// within does some work in an act of the feature's own, and then shows what the scripts have made.
func (rt *runtime) within(a *intents.Act, work func()) {
	rt.act, rt.stopwatch = a, a.Stopwatch
	work()
	rt.metered(func() {
		rt.review()
		rt.controls.Flush()
	})
	rt.flushLines()
	rt.act = nil
}

// start runs every script's text, and then every onLoad, so that each finds the others' functions.
func (rt *runtime) start() {
	for e := range rt.room.Entities() {
		rt.syncPiece(e.Key())
	}
	for z := range rt.room.Zones() {
		rt.syncZone(z.ID)
	}
	all := append([]*object{rt.global}, rt.objects...)
	rt.started, rt.global.unloaded = true, true
	made := rt.shareOut(rt.options.Start, 2*len(all), func(i int) {
		if i < len(all) {
			all[i].load()
		} else {
			all[i-len(all)].callOnLoad()
		}
	})
	if made < 2*len(all) {
		rt.fail(rt.global.scriptOrNew(), startTooLong(rt.options.Start.Seconds()))
	}
}

// shutDown leaves the room as if the scripts had never run, but for what they have done to the table.
func (rt *runtime) shutDown() {
	rt.controls.Clear()
	for _, o := range rt.objects {
		if o.piece != nil && !o.dead {
			o.restore()
		}
	}
}

func (rt *runtime) due() int64 {
	var due int64
	if len(rt.urgent)+len(rt.jobs)+len(rt.moved) > 0 {
		due = rt.room.Now
	} else if next, waiting := rt.nextWait(); waiting {
		due = int64(math.Ceil(next))
	}
	if len(rt.lines) > 0 {
		return rt.room.Now
	}
	if due == 0 {
		return 0
	}
	return max(due, rt.restsUntil())
}

// run does the jobs and the waits that are due, for as long as the budget lasts.
func (rt *runtime) run() {
	now, answered := rt.room.Now, false
	rt.refill(now)
	rt.catchUp(now)
	rt.review()
	for rt.credit > 0 {
		if len(rt.urgent) > 0 {
			job := rt.urgent[0]
			rt.urgent[0], rt.urgent = nil, rt.urgent[1:]
			rt.metered(job)
		} else if len(rt.jobs) > 0 {
			job := rt.jobs[0]
			rt.jobs[0], rt.jobs, answered = nil, rt.jobs[1:], true
			rt.metered(job)
		} else if len(rt.moved) > 0 {
			rt.metered(rt.reviewNeighbours)
		} else if w := rt.popWait(now); w != nil {
			rt.metered(w.then)
		} else {
			break
		}
	}
	rt.review()
	if _, waiting := rt.nextWait(); answered || !waiting || now == rt.storedAt || now >= rt.savedAt+saveInterval {
		rt.saveAll()
	}
}

// later adds a job. Scripts that make work faster than they can do it lose the rest.
func (rt *runtime) later(job func()) {
	const mostJobs = 100_000
	if len(rt.jobs) < mostJobs {
		rt.jobs = append(rt.jobs, job)
	} else {
		rt.fail(rt.global.scriptOrNew(), tooManyEvents(mostJobs))
	}
}

// try makes a change to the room or none of it, and brings the objects up to date.
func (rt *runtime) try(change func() *intents.Refusal) *intents.Refusal {
	writes, events := rt.room.Uncommitted()
	firstWrite, firstEvent := len(writes), len(events)
	if no := rt.act.Try(change); no != nil {
		return no
	}
	writes, events = rt.room.Uncommitted()
	rt.absorb(writes[firstWrite:], events[firstEvent:])
	return nil
}

func (rt *runtime) art(url string) string {
	if link := tts.Links(rt.room.Link).Find(url); link != nil && link.Size == nil {
		return link.Asset
	}
	return ""
}

func (rt *runtime) frame(place controls.Place) scene.Transform {
	inch := tts.Vector(scene.Vec3{1, 0, 0})[0]
	if e := rt.room.At(place.Piece); e != nil {
		frame := tts.FitOf(specOf(e)).Local(tts.Transform{Scale: ones})
		frame.Scale = frame.Scale.Mul(inch)
		if e.TTS != nil && e.TTS.Name == "Bag" { // the game draws a stock bag's controls smaller, and scripts make up for that
			frame.Scale = frame.Scale.Mul(0.8)
		}
		return frame
	}
	if z := rt.room.Zone(place.Zone); z != nil {
		at := rt.space.ReadZone(z)
		return scene.Transform{Pose: scene.Pose{Position: rt.space.Point(at.Position), Rotation: tts.Rotation(at.Rotation)}, Scale: at.Scale.Mul(inch)}
	}
	return scene.Identity()
}
