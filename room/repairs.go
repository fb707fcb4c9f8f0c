package room

import (
	"cmp"
	"fmt"
	"math/rand/v2"

	"github.com/baize/baize/room/scene"
)

// mostLaterRepairs is how many LaterRepairs names. It counts the rest.
const mostLaterRepairs = 50

// LaterRepairs names the links that will be cut in a checked scene's prefabs, and in the assemblies
// inside its bags. Those are built only in play, when whoever has the file is no longer looking.
func LaterRepairs(s *scene.Scene) []string {
	t := trial{named: map[string]bool{}}
	t.inside(s.Entities)
	for _, prefab := range s.Prefabs {
		t.build(fmt.Sprintf("In the prefab “%s”", prefab.Name), prefab.Entities, prefab.Joints)
		t.inside(prefab.Entities)
	}
	if more := len(t.named) - len(t.warnings); more > 0 {
		return append(t.warnings, fmt.Sprintf("%d more links in prefabs and bags are broken.", more))
	}
	return t.warnings
}

// trial builds assemblies in a room of its own, and keeps only the warnings.
type trial struct {
	room     *Room
	named    map[string]bool
	warnings []string
}

func (t *trial) inside(list []scene.Entity) {
	for i := range list {
		e := &list[i]
		if len(e.Parts)+len(e.Joints) > 0 {
			whole := append([]scene.Entity{{ID: e.ID, Prefab: e.Prefab}}, e.Parts...)
			for j := range whole {
				whole[j].Contents, whole[j].States = nil, nil // they have a trial of their own
			}
			t.build(fmt.Sprintf("In the bag's item “%s”", cmp.Or(e.Label, e.ID)), whole, e.Joints)
		}
		for _, inner := range e.Inner() {
			t.inside(inner)
		}
	}
}

func (t *trial) build(where string, entities []scene.Entity, joints []scene.Joint) {
	if t.room == nil {
		t.room = newRoom(rand.New(rand.NewPCG(0, 0)), nil)
		t.room.commitUnjournaled()
	}
	defer t.room.Rollback()
	_, warnings, err := t.room.Build(&scene.Assembly{Entities: entities, Joints: joints})
	if err != nil {
		warnings = []string{fmt.Sprintf("It cannot be put on the table, because of %v.", err)}
	}
	for _, warning := range warnings {
		line := where + ": " + warning
		if !t.named[line] && len(t.warnings) < mostLaterRepairs {
			t.warnings = append(t.warnings, line)
		}
		t.named[line] = true
	}
}
