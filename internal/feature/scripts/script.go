package scripts

import (
	"errors"
	"slices"
	"strings"

	"github.com/baize/baize/internal/feature/scripts/controls"
	"github.com/baize/baize/internal/files/tts"
	"github.com/baize/baize/internal/lua"
	"github.com/baize/baize/internal/lua/values"
	"github.com/baize/baize/room/scene"
)

const (
	// compileSteps is what a byte of source costs, since the compiler itself counts nothing.
	compileSteps = 4
	// mostChunkBytes is how much source is remembered with its chunk, for the many pieces that share one.
	mostChunkBytes = 8 << 20
)

// script is the variables of the table, a piece or a zone, with the code that has been run in them.
type script struct {
	*object
	env *lua.Env
	allowance
	overruns int
	// ended is for a script whose object is gone, or that has been stopped.
	ended                       bool
	unsaved, unreviewed, saving bool
	// greeted is whether owners have been told of its handlers that are never called.
	greeted bool
	// wants lists the handlers for which the runtime has to keep watch.
	wants wants
}

// scriptOrNew returns an object's script. One that has no code still has variables, for setVar.
func (o *object) scriptOrNew() *script {
	if o.script != nil {
		return o.script
	}
	rt := o.rt
	name := o.guid
	if o == rt.global {
		name = "Global"
	}
	s := &script{object: o, env: rt.lua.NewEnv(name), allowance: newAllowance(scriptLines)}
	o.script, s.env.Host = s, s
	rt.scripts = append(rt.scripts, s)
	if o.dead {
		s.end()
	}
	values.Install(rt.lua, s.env)
	for i := 0; i < len(rt.globals); i += 2 {
		s.env.Globals.Set(rt.globals[i], rt.globals[i+1])
	}
	s.env.Globals.Set("self", o)
	s.env.Globals.Set("vector", s.env.Globals.Field("Vector"))
	s.env.Globals.Set("color", s.env.Globals.Field("Color"))
	return s
}

// load shows an object's XML and runs its script's text, unless that has been done.
func (o *object) load() {
	if !o.unloaded || o.dead {
		return
	}
	o.unloaded = false
	rt, texts := o.rt, o.scripted()
	if texts.UI != "" || texts.TTS != nil && strings.Contains(texts.TTS.Kept, "CustomUIAssets") {
		o.loadUI(texts)
	}
	if texts.Script == "" {
		return
	}
	s := o.scriptOrNew()
	s.protect(func() {
		chunk, err := rt.compile(texts.Script)
		if err != nil {
			rt.report(s, err)
			return
		}
		s.call(s.env.Load(chunk))
	})
}

func (o *object) loadUI(texts *scene.Scripted) {
	var assets []controls.Asset
	for _, asset := range tts.UIAssets(texts) {
		assets = append(assets, controls.Asset(asset))
	}
	o.scriptOrNew().protect(func() {
		o.rt.lua.Charge(len(texts.UI) * compileSteps)
		surface := o.rt.controls.On(o.place())
		if err := errors.Join(surface.SetAssets(assets), surface.SetXML(texts.UI)); err != nil {
			o.rt.report(o.script, err)
		}
	})
}

func (rt *runtime) compile(source string) (*lua.Chunk, error) {
	if chunk := rt.chunks[source]; chunk != nil {
		rt.lua.Charge(len(source) / 100)
		return chunk, nil
	}
	rt.lua.Charge(len(source) * compileSteps)
	chunk, err := lua.Compile("", source)
	if err != nil {
		return nil, err
	}
	if rt.chunkBytes += len(source); rt.chunkBytes > mostChunkBytes {
		clear(rt.chunks)
		rt.chunkBytes = len(source)
	}
	rt.chunks[source] = chunk
	return chunk, nil
}

func (o *object) callOnLoad() {
	if o.script != nil && !o.dead {
		o.script.hear(onLoad, o.scripted().ScriptState)
	}
}

// protect runs Go code on a script's behalf, within the budget, and reports its failure (rule L4).
func (s *script) protect(work func()) (ok bool) {
	if s.ended {
		return false
	}
	rt := s.rt
	outer := rt.current
	rt.current = s
	defer func() { rt.current = outer }()
	s.touch()
	var err error
	rt.together(rt.options.Call, func() { err = rt.lua.Protect(work) })
	if err == nil {
		return true
	}
	if fault, isLua := errors.AsType[*lua.Error](err); isLua && isOverrun(fault) {
		if outer != nil { // it ends the outer call too, which reports it
			return false
		}
		s.overruns++
	}
	rt.report(s, err)
	if s.stopped() {
		rt.fail(s, stopped(s.title(), mostOverruns))
		s.end()
	}
	return false
}

// stopped reports whether there is a script, and it has overrun its budget too often.
func (s *script) stopped() bool { return s != nil && s.overruns >= mostOverruns }

func isOverrun(err *lua.Error) bool {
	return err.Kind == lua.OutOfSteps || err.Kind == lua.OutOfMemory || err.Kind == lua.Interrupted
}

// call runs a function with Go's values as its arguments. It returns the first result, and whether there was no error.
func (s *script) call(function lua.Value, args ...any) (result lua.Value, ok bool) {
	ok = s.protect(func() { result = s.rt.callLua(s, function, args...) })
	return result, ok
}

// callLua is call for code that is protected already, and so hands an error on.
func (rt *runtime) callLua(s *script, function lua.Value, args ...any) lua.Value {
	if f, isFunction := function.(*lua.Function); isFunction && f.Env() != nil {
		f.Env().Host.(*script).touch()
	}
	given := make([]lua.Value, len(args))
	for i, arg := range args {
		given[i] = rt.toLua(s.env, arg)
	}
	results, err := rt.lua.Call(function, given...)
	if err != nil {
		rt.lua.Raise(err)
	}
	if len(results) == 0 {
		return nil
	}
	return results[0]
}

// touch notes that a script's variables may have changed.
func (s *script) touch() {
	if !s.unsaved && !s.saving {
		s.unsaved, s.rt.unsaved = true, append(s.rt.unsaved, s)
	}
	if !s.unreviewed {
		s.unreviewed, s.rt.unreviewed = true, append(s.rt.unreviewed, s)
	}
}

// end cancels what a script waits for, and lets go of its variables.
func (s *script) end() {
	s.ended = true
	s.touch()
	s.rt.cancelWaits(func(w *wait) bool { return w.owner == s })
	s.env.Close()
}

// saveAll stores the state of each script that has run, in the commit that has its changes (rule L7).
func (rt *runtime) saveAll() {
	all := slices.DeleteFunc(rt.unsaved, func(s *script) bool {
		s.unsaved = false
		return s.dead || !s.handles(onSave)
	})
	rt.unsaved, rt.savedAt = nil, rt.room.Now
	rt.metered(func() {
		made := rt.shareOut(rt.options.Call/2, len(all), func(i int) { all[i].save() })
		for _, s := range all[made:] {
			s.touch()
		}
	})
}

// save stores what onSave returns, also for a piece that has just gone into a container.
func (s *script) save() {
	rt, handler := s.rt, s.handler(onSave[0])
	if handler == nil || s.saving || rt.onlyReading {
		return
	}
	s.saving = true
	defer func() { s.saving = false }()
	result, _ := s.call(handler)
	state, given := lua.ToString(result)
	if !given || (!s.alive() && (s.piece == nil || rt.room.Item(s.piece.Key()) == nil)) {
		return
	}
	state = clean(state)
	if no := rt.try(s.editScripted(func(kept *scene.Scripted) { kept.ScriptState = state })); no != nil {
		rt.fail(s, notSaved(s.title(), no.Message))
	}
}
