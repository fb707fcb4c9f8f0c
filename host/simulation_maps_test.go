package host

import (
	"github.com/baize/baize/internal/net/mirror"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room/scene"
)

// mapIntent is something that a game master or a player does with a map.
func (c *simClient) mapIntent(chance roomtest.Chance) roomtest.Object {
	piece := roomtest.Pick(chance, append(c.ids(func(e *mirror.Entity) bool { return !isCards(e) }), "")...)
	sketch := roomtest.Pick(chance, append(mirror.Records[scene.Sketch](c.replica, "sketches"), scene.Sketch{})...)
	player, points := roomtest.Pick(chance, c.sim.clients...).player, []scene.Vec3{chance.Point(), chance.Point(), chance.Point()}
	fog := ""
	for _, z := range mirror.Records[scene.Zone](c.replica, "zones") {
		if z.Kind == scene.Fog {
			fog = z.ID
		}
	}
	return roomtest.Pick(chance,
		roomtest.Object{"type": "fog", "over": roomtest.Pick(chance, "", piece)},
		roomtest.Object{"type": "unfog", "id": fog},
		roomtest.Object{"type": roomtest.Pick(chance, "reveal", "conceal"), "id": fog, "position": points[0], "to": points[1], "radius": 3},
		roomtest.Object{"type": "sketch", "points": points, "parent": roomtest.Pick(chance, "", piece), "seats": []string{"red"}[:chance.IntN(2)]},
		roomtest.Object{"type": "trace", "points": points, "stroke": 1},
		roomtest.Object{"type": "unsketch", "id": sketch.ID},
		roomtest.Object{"type": "set", "id": piece, "sight": chance.IntN(5), "blocksSight": chance.OneIn(2)},
		roomtest.Object{"type": "door", "id": "door", "open": chance.OneIn(2)},
		roomtest.Object{"type": "vitals", "id": piece, "health": scene.Health{Now: chance.IntN(9), Max: 9}, "marks": []string{"Prone"}},
		roomtest.Object{"type": "annotate", "id": piece, "text": "Trapped"},
		roomtest.Object{"type": "initiative", "id": piece, "value": chance.IntN(20)},
		roomtest.Object{"type": "fight", "on": !chance.OneIn(3)},
		roomtest.Object{"type": "assignSeat", "player": player, "seat": "black"},
		roomtest.Object{"type": "blindfold", "player": roomtest.Pick(chance, "", player), "on": chance.OneIn(4)})
}

// addMap puts a corner of the table under fog, with a map, a door and a figure that sees.
func addMap(s *scene.Scene) {
	at := func(x, y, z float64) scene.Placement { return scene.Placement{Position: &scene.Vec3{x, y, z}} }
	s.Zones = append(s.Zones, scene.Zone{ID: "fog", Kind: scene.Fog, Position: scene.Vec3{-4, 1, -3}, Size: scene.Vec3{9, 2, 6}, Seats: []scene.Seat{"white"}})
	s.Entities = append(s.Entities,
		scene.Entity{ID: "map", Prefab: "mat", Placement: at(-4, 0.01, -3), Traits: scene.Traits{Image: &scene.Image{Asset: simMap}}},
		scene.Entity{ID: "door", Prefab: "door", Placement: at(-4, 0.5, -3), Traits: scene.Traits{Locked: true, BlocksSight: true}},
		scene.Entity{ID: "hero", Prefab: "pawn", Placement: at(-4, 0.5, -2), Traits: scene.Traits{Sight: 3}})
}

const simMap = "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"
