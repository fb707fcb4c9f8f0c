package intents

import (
	"cmp"
	"maps"
	"slices"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

type reset struct{ header }

func (*reset) apply(a *act) *Refusal {
	a.terms = &terms{Forgets: true}
	a.announce(words.ResetTable)
	return invalid(a.room.Reset())
}

// keepSetup makes the table as it is the one that a reset restores (rule N2).
type keepSetup struct{ header }

func (*keepSetup) apply(a *act) *Refusal {
	a.room.KeepSetup()
	a.announce(words.KeptSetup)
	return nil
}

// savesTable reports whether the intent leaves a copy of the table, which must have all that features keep.
func (in Intent) savesTable() bool {
	return in.name == "reset" || in.name == "keepSetup" || in.name == "rewind"
}

// GameName returns what the game of a set-up is called. A save has the name of its room instead.
func GameName(setup *scene.Scene) string {
	game, _ := catalog.Origin(setup)
	return cmp.Or(game.Name, setup.Name, "Table")
}

// Played reports whether anyone has changed the table since it was set.
func (ref *Referee) Played() bool { return len(ref.history.done) > 0 }

// ChangeTable puts another table in the room, for whoever holds the owner link (rule N1). A reset then
// restores setup, or with nil that table. The result's warnings are those of loading it.
func (ref *Referee) ChangeTable(s, setup *scene.Scene) Result {
	if no := ref.limits.CheckScene(s); no != nil {
		return Result{Refusal: no}
	}
	ref.BeforeStore()
	a := &act{Referee: ref, actor: &room.Player{}, trusted: true, terms: &terms{Forgets: true}, result: Result{OK: true}}
	return a.transact(false, func() *Refusal { return a.changeTable(s, setup) })
}

func (a *act) changeTable(s, setup *scene.Scene) *Refusal {
	earlier, embodied := GameName(a.room.Setup()), a.takeAvatarsOff()
	warnings, err := a.room.Replace(s) // which saves the table under the room's present name
	if err != nil {
		return invalid(err)
	}
	// A room that an owner has named keeps that name.
	if settings := a.room.Settings(); settings.Name == earlier {
		settings.Name = GameName(s)
		a.room.Configure(settings)
	}
	if setup != nil {
		a.room.PutSetup(setup)
	}
	for _, player := range embodied {
		a.embody(player)
	}
	a.result.Warnings = warnings
	a.room.Note(room.Everyone, nil, words.ChangedTable(words.Label(GameName(s))))
	a.handOverSeats(s.Sitters)
	return nil
}

// takeAvatarsOff returns whose they were. Each is made anew, at its seat's place on the next table.
func (a *act) takeAvatarsOff() (players []string) {
	for member := range a.room.Players() {
		a.releaseAll(member.ID)
		if avatar := a.room.Entity(member.Avatar); avatar != nil {
			p := *member
			p.Avatar, players = "", append(players, p.ID)
			a.room.Remove(avatar)
			a.room.PutPlayer(p)
		}
	}
	return players
}

// handOverSeats settles whose the secrets of a new table are. Those of a taken seat are its player's, and
// the log says so. An empty seat is kept for whoever had it in the save, if the room still knows them, and
// otherwise for an owner to give (rule A8).
func (a *act) handOverSeats(sitters []scene.Sitter) {
	settings := a.room.Settings()
	settings.Former, settings.Awaited = maps.Collect(maps.All(settings.Former)), nil
	for _, seat := range scene.AllSeats() {
		at := slices.IndexFunc(sitters, func(s scene.Sitter) bool { return s.Seat == seat })
		holder, p := settings.Former[seat], a.room.Seated(seat)
		switch {
		case p != nil && at >= 0 && sitters[at].Mark != p.TokenHash && a.room.MayHaveSecrets(seat):
			a.room.Note(room.Everyone, p, words.GotOthersHand(a.room.Called(seat), cleanName(sitters[at].Name)))
		case p != nil && len(a.room.Hand(seat)) > 0:
			a.room.Note(room.Everyone, p, words.GotHand(a.room.Called(seat)))
		case p != nil:
		case at >= 0 && a.room.MayHaveSecrets(seat):
			settings.Former[seat] = ""
			if _, known := a.room.NameOf(sitters[at].Mark); known {
				settings.Former[seat] = sitters[at].Mark
			} else {
				settings.Awaited = append(settings.Awaited, scene.Sitter{Seat: seat, Name: sitters[at].Name})
			}
		case holder == "" || a.room.PlayerWith(holder) != nil || len(a.room.Hand(seat)) > 0:
			delete(settings.Former, seat)
		}
	}
	a.room.Configure(settings)
}
