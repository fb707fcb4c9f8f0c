package room

import (
	"cmp"
	"slices"

	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

const defaultTableWidth, defaultTableDepth = 24, 16

// TableSet is the event of a table that has been reset, replaced or rewound. It names no piece. By the time
// that it is heard, every record that belongs to the table is the new scene's.
type TableSet struct {
	// Reset is true if the scene is the set-up that the room had.
	Reset bool
	// Before is the table that was there, secrets included, and SetupBefore is what a reset restored.
	// A rewind has neither, since history keeps that table.
	Before, SetupBefore *scene.Scene
}

// SetupRef names the record of the scene that Reset restores.
func SetupRef() Ref { return setupRef }

// Setup returns the scene that Reset restores, which must not be changed.
func (r *Room) Setup() *scene.Scene { return r.record(setupRef).(*scene.Scene) }

// PutSetup replaces the scene that Reset restores. It must not change afterwards.
func (r *Room) PutSetup(setup *scene.Scene) {
	r.write(setupRef, setup)
	for i := range setup.Shapes {
		r.PutShape(&setup.Shapes[i])
	}
}

// Inherit gives a new room the settings and the setup of the one whose table it was made from.
func (r *Room) Inherit(settings Settings, setup *scene.Scene) {
	r.Configure(settings)
	r.PutSetup(setup)
	r.commitUnjournaled()
}

// KeepSetup makes the table as it is the one that Reset restores. A deck or a bag whose order was left
// to chance asks for a shuffle, or each game would be dealt alike (rule F2).
func (r *Room) KeepSetup() {
	setup, asked := r.Save(), map[string]bool{}
	for _, spec := range r.Setup().Entities {
		asked[spec.ID] = spec.Shuffle
	}
	for i := range setup.Entities {
		spec := &setup.Entities[i]
		e := r.byID[spec.ID]
		faceUp := e.Kind() == catalog.Deck && e.Exposed
		spec.Shuffle = len(spec.Contents) > 1 && !spec.Infinite && !faceUp && (asked[spec.ID] || e.Edition > 0)
	}
	setup.Name = r.Setup().Name
	r.PutSetup(setup)
}

// Reset puts the table back as its scene had it. Players, their avatars and the log stay.
func (r *Room) Reset() error {
	r.clear(true)
	_, err := r.furnish(r.Setup())
	r.coverHands(r.Setup())
	return err
}

// Replace puts another table in the room, and makes it the set-up. The scene must not change afterwards.
// What belongs to the people stays, and so does the room's name. Warnings are as for New.
func (r *Room) Replace(s *scene.Scene) (warnings []string, err error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	r.clear(false)
	settings := r.Settings()
	settings.TeamsShare = false // the next game's partners may have secrets from each other
	r.Configure(settings)
	for _, kind := range []string{kindPrefab, kindShape, kindSheet} {
		for _, key := range r.shelves[kind].keys(r) {
			r.write(Ref{kind, key}, nil)
		}
	}
	warnings, err = r.lay(s)
	r.coverHands(s)
	return slices.Concat(s.Slips, warnings), err
}

// clear takes off the table all that a scene furnishes it with, but for avatars.
func (r *Room) clear(reset bool) {
	r.open.events = append(r.open.events, Event{What: TableSet{reset, r.Save(), r.Setup()}, Audience: Everyone})
	for e := range r.Entities() {
		if e.Kind() != catalog.Avatar {
			r.Remove(e)
		}
	}
	for z := range r.Zones() {
		r.PutZone(z.ID, nil)
	}
	for ref := range r.savedRefs() {
		r.write(ref, nil)
	}
}

// lay makes a scene the set-up of a room that has no table, and sets it out.
func (r *Room) lay(s *scene.Scene) ([]string, error) {
	settings := r.Settings()
	settings.Description, settings.Table, settings.Suggested, settings.Snaps = s.Description, s.Table, s.Seats, s.Snaps
	settings.Table.Size = cmp.Or(s.Table.Size, [2]float64{defaultTableWidth, defaultTableDepth})
	r.Configure(settings)
	for i := range s.Prefabs {
		r.PutPrefab(Prefab{Assembly: s.Prefabs[i]})
	}
	r.PutSetup(s)
	return r.furnish(s)
}

// coverHands is for a scene that was saved in play. It has its cards' own ids, by which the other seats
// could find one that they saw go into a hand (rule V3).
func (r *Room) coverHands(s *scene.Scene) {
	if len(s.Sitters) == 0 {
		return
	}
	for _, seat := range scene.AllSeats() {
		if hand := r.Hand(seat); len(hand) > 0 {
			r.Arrange(seat, hand)
		}
	}
}
