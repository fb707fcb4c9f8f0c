package intents

import (
	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room/scene"
)

func countScripts(s *scene.Scene) (count int) {
	s.VisitScripted(func(s *scene.Scripted) {
		if s.HasScript() {
			count++
		}
	})
	return count
}

// admitScripts is rule L1: a script sees everything, so only an owner brings one in, and all are told.
func (a *act) admitScripts(s *scene.Scene) *Refusal {
	switch count := countScripts(s); {
	case count == 0 || a.trusted:
	case a.isOwner():
		a.announce(words.AddedScripts(count))
	default:
		return refuse(Forbidden, words.ScriptsForOwners)
	}
	return nil
}

// importScripts returns a scene with the scripts that the actor may add to the table, and gives the room
// the art that those name.
func (a *act) importScripts(s *scene.Scene) (*scene.Scene, *Refusal) {
	pieces := &scene.Scene{Entities: s.Entities, Prefabs: s.Prefabs}
	if !a.isOwner() {
		if countScripts(s) == 0 {
			return s, nil
		}
		a.warn("The file's scripts are left out, because only an owner can add scripts.")
		return s.Rescripted(func(s *scene.Scripted) { s.Script, s.ScriptState, s.UI = "", "", "" }), nil
	}
	if s.HasScript() {
		a.warn("This table keeps its own script, so the file's is left out. Its pieces keep theirs.")
	}
	a.room.PutLinks(s.Links)
	return s, a.admitScripts(pieces)
}

// withoutScripted returns entities as players could tell them apart.
func withoutScripted(list []scene.Entity) []scene.Entity {
	return scene.Rewritten(list, func(e *scene.Entity) { e.Scripted = scene.Scripted{} })
}
