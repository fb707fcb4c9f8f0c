package room

import (
	"reflect"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// The kinds of record that every room has. Databases hold these words.
const (
	kindCounter  = "counter"
	kindSettings = "settings"
	kindSetup    = "setup"
	kindPlayer   = "player"
	kindZone     = "zone"
	kindShape    = "shape"
	kindItem     = "item"
	kindEntity   = "entity"
	kindJoint    = "joint"
	kindPrefab   = "prefab"
	kindRoll     = "roll"
	kindSheet    = "sheet"
	kindText     = "text"
	kindScript   = "script"
	kindLink     = "link"
	kindLine     = "line"
)

// coreKinds is the table of those kinds. Each refers only to those above it, and is loaded after them.
var coreKinds = []AnyKind{
	&Kind[counter]{Name: kindCounter, OfPeople: true, Lasts: func(_, _ *counter) bool { return false }},
	&Kind[Settings]{
		Name: kindSettings, Field: "settings", inScene: true, installed: (*Room).installSettings,
		Project: func(v Viewer, _ *Settings) (string, any) { return "", v.Settings() },
		Lasts:   func(before, after *Settings) bool { return !reflect.DeepEqual(before, after) },
	},
	&Kind[storedText]{Name: kindText, inScene: true, installed: (*Room).indexText},
	&Kind[scene.Scripted]{Name: kindScript, inScene: true},
	&Kind[scene.Link]{
		Name: kindLink, inScene: true, Most: scene.MaxLinks, Plural: words.Things("images and models for scripts"), installed: (*Room).indexLink,
		Assets: func(l *scene.Link) []string { return []string{l.Asset} },
	},
	&Kind[scene.Scene]{Name: kindSetup, inScene: true, Assets: (*scene.Scene).Assets},
	&Kind[Player]{
		Name: kindPlayer, Field: "players", OfPeople: true, inSettings: true, installed: (*Room).indexPlayer,
		Project: func(v Viewer, p *Player) (string, any) { return p.ID, v.publicPlayer(p) },
		Lasts:   playerLasts,
	},
	Departures,
	Knocks,
	Passes,
	&Kind[scene.Zone]{
		Name: kindZone, Field: "zones", Undone: true, inScene: true, inSettings: true, Most: scene.MaxZones, Plural: words.Things("zones"),
		Project: projectZone, installed: (*Room).installZone,
	},
	&Kind[scene.Shape]{Name: kindShape, inScene: true, Most: scene.MaxShapes, Plural: words.Things("different models"), installed: (*Room).installShape},
	&Kind[Item]{Name: kindItem, Undone: true, inScene: true, Assets: (*Item).Assets, installed: (*Room).indexItem},
	entityKind{&Kind[State]{Name: kindEntity, Undone: true, inScene: true, Assets: (*State).assets, Lasts: stateLasts}},
	&Kind[Joint]{
		Name: kindJoint, Field: "joints", Undone: true, inScene: true, Most: scene.MaxJoints, Plural: words.Things("joints"), installed: (*Room).indexJoint,
		Project: func(v Viewer, j *Joint) (string, any) { return j.ID, v.room.describe(j) },
		Pieces:  func(j *Joint) []*Key { return []*Key{&j.Ends[0], &j.Ends[1]} },
	},
	&Kind[Prefab]{
		Name: kindPrefab, Undone: true, inScene: true, inSettings: true, Most: scene.MaxPrefabs, Plural: words.Things("prefabs"),
		Assets: func(a *Prefab) []string { return (&scene.Scene{Entities: a.Entities}).Assets() },
	},
	&Kind[Roll]{
		Name: kindRoll, OfPeople: true, installed: (*Room).indexRoll,
		Lasts: func(before, _ *Roll) bool { return before == nil },
	},
	&Kind[scene.Sheet]{
		Name: kindSheet, Field: "templates", Undone: true, inScene: true, Most: scene.MaxSheets, Plural: words.Things("spreadsheets"),
		Assets: (*scene.Sheet).Assets, Project: projectTemplate,
	},
	scores,
	fogPatches,
	mapTiles,
	Sketches,
	lineKind{&Kind[Line]{
		Name: kindLine, OfPeople: true,
		Lasts: func(_, after *Line) bool { return after != nil && (after.Chat || after.Lasting) },
	}},
}

// playerLasts lets presence wait.
func playerLasts(before, after *Player) bool {
	if before == nil || after == nil {
		return true
	}
	same := *after
	same.Connected, same.AwaySince, same.Device = before.Connected, before.AwaySince, before.Device
	return same != *before
}

// stateLasts lets holds, animation and the poses of what a player is still moving wait.
func stateLasts(before, after *State) bool {
	if before == nil || after == nil {
		return true
	}
	same := *after
	same.hold, same.Animation = before.hold, before.Animation
	if prefab, _ := catalog.Lookup(after.Prefab); after.hold.player != "" || prefab.Kind == catalog.Avatar {
		same.Local = before.Local
	}
	return firedBetween(before.Animation, after.Animation) || !reflect.DeepEqual(&same, before)
}

// entityKind keeps each State inside its Entity, where motion changes it with no write. Entities
// have no Field either: with their handles and poses, they are the one kind that feed sends by hand.
type entityKind struct{ *Kind[State] }

type entityShelf struct{ shelfOf[State] }

func (k entityKind) newShelf() shelf { return &entityShelf{shelfOf[State]{kind: k.Kind}} }

func (*entityShelf) get(r *Room, key Key) any {
	if e := r.entities[key]; e != nil {
		return new(e.State)
	}
	return nil
}

func (*entityShelf) put(r *Room, key Key, item any) {
	state, _ := item.(*State)
	r.installEntity(key, state)
}

func (*entityShelf) keys(r *Room) []Key { return sortedKeys(r.entities) }
