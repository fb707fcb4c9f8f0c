package intents

import (
	"reflect"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

type editMode struct {
	header
	On *bool `json:"on"`
}

func (in *editMode) apply(a *act) *Refusal {
	if no := needsOn(in.On); no != nil || *in.On == a.editing() {
		return no
	}
	a.setEditMode(*in.On)
	a.announce(choose(*in.On, words.BeganEditing, words.FinishedEditing))
	return nil
}

func (ref *Referee) setEditMode(on bool) {
	if on {
		for p := range ref.room.Players() {
			ref.releaseAll(p.ID)
		}
	}
	settings := ref.room.Settings()
	if settings.EditMode && !on {
		ref.room.MendAllJoints()
	}
	settings.EditMode = on
	ref.room.Configure(settings)
}

// putZone creates a zone, or with an id replaces one.
type putZone struct {
	header
	scene.Zone `ts:"optional=id"`
}

func (in *putZone) apply(a *act) *Refusal {
	zone := in.Zone
	if zone.ID == "" {
		zone.ID = a.room.NewID()
	} else if a.room.Zone(zone.ID) == nil {
		return noZone(zone.ID)
	}
	if no := first(invalid(zone.Check()), a.admitScripts(&scene.Scene{Scripted: zone.Scripted})); no != nil {
		return no
	}
	if before := a.room.Zone(zone.ID); before != nil && reflect.ValueOf(zone.Scripted).IsZero() { // no peer has that part to send back
		zone.Scripted = before.Scripted
	}
	a.result.ID = zone.ID
	return a.editZone(zone.ID, &zone)
}

type unzone struct {
	header
	ID string `json:"id"`
}

func (in *unzone) apply(a *act) *Refusal {
	if a.room.Zone(in.ID) == nil {
		return noZone(in.ID)
	}
	return a.editZone(in.ID, nil)
}

func (a *act) editZone(id string, zone *scene.Zone) *Refusal {
	before, lifts := a.room.Screens(), mayLiftFog(a.room.Zone(id), zone)
	if lifts && a.careful(true) {
		return refuse(Unconfirmed, words.MayUncover)
	}
	a.room.PutZone(id, zone)
	if no := a.checkUncovering(before); no != nil {
		return no
	}
	for _, seat := range scene.AllSeats() {
		a.room.Fan(seat, a.room.Hand(seat))
	}
	_, revealed := a.room.Resolve()
	if revealed {
		a.announce(words.ZoneRevealed)
	} else if lifts {
		a.announce(words.ChangedFog)
	}
	return nil
}

func noZone(id string) *Refusal { return refuse(NotFound, words.NoSuchZone(id)) }

// tableGrid gives the table a grid of its own, or with none takes it away.
type tableGrid struct {
	header
	Grid *scene.Lattice `json:"grid,omitzero"`
}

func (in *tableGrid) apply(a *act) *Refusal {
	if no := invalid(in.Grid.Check()); no != nil {
		return no
	}
	settings := a.room.Settings()
	settings.Table.Grid = in.Grid
	a.room.Configure(settings)
	a.noStep = true // undo does not cover the settings
	a.room.NoteRun(room.Everyone, a.actor, "grid", func(*room.Run, bool) (words.Sentence, bool) { return words.ChangedGrid, true })
	return nil
}
