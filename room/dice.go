package room

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

const (
	cockedAngle = 10 * math.Pi / 180
	maxRerolls  = 5
)

// roll is the dice that one player has in the air.
type roll struct {
	player  string
	dice    []*Entity
	rerolls int
}

// Toss throws a loose entity up from a uniformly random orientation, so that a roll is fair
// however little the die tumbles.
func (r *Room) Toss(e *Entity) {
	normal := r.Rand.NormFloat64
	spread := func(reach float64) float64 { return reach * (2*r.Rand.Float64() - 1) }
	pose := e.world.Pose
	pose.Rotation = scene.Quat{normal(), normal(), normal(), normal()}.Normalize()
	low, _ := e.Bounds()
	pose.Position[1] = low[1] + e.Shape().Times(e.world.Scale).Len()/2 + 0.05
	r.PlaceAt(e, pose)
	r.Throw(e, scene.Vec3{spread(1), 7 + spread(1), spread(1)}, scene.Vec3{spread(16), spread(16), spread(16)})
}

// Watch has the room log a die's value when it rests, with the player's other dice in the air.
func (r *Room) Watch(e *Entity, player string) {
	if e.Kind() == catalog.Die {
		r.open.rolls = append(r.open.rolls, roll{player: player, dice: []*Entity{e}})
	}
}

func (r *Room) startRolls() {
	for _, started := range r.open.rolls {
		for _, other := range r.rolls {
			other.dice = without(other.dice, started.dice[0])
		}
		if i := slices.IndexFunc(r.rolls, func(other *roll) bool { return other.player == started.player }); i >= 0 {
			r.rolls[i].dice = append(r.rolls[i].dice, started.dice[0])
		} else {
			r.rolls = append(r.rolls, &started)
		}
	}
}

// face returns the value that a die shows, and false if it is cocked.
func (e *Entity) face() (int, bool) {
	up := e.world.Rotation.Inverse().Rotate(scene.Vec3{0, 1, 0})
	for _, face := range e.prefab.Faces {
		if face.Up.Dot(up) > math.Cos(cockedAngle) {
			return face.Value, true
		}
	}
	return 0, false
}

func (r *Room) readRolls() {
	r.rolls = slices.DeleteFunc(r.rolls, func(thrown *roll) bool {
		thrown.dice = slices.DeleteFunc(thrown.dice, func(e *Entity) bool { return e.gone || r.EffectiveBodyType(e) != scene.Dynamic })
		if slices.ContainsFunc(thrown.dice, func(e *Entity) bool { return !e.Resting() || e.stale }) || r.rerollCocked(thrown) {
			return false
		}
		r.announce(thrown)
		return true
	})
}

func (r *Room) rerollCocked(thrown *roll) bool {
	again := false
	for _, e := range thrown.dice {
		if _, flat := e.face(); !flat && thrown.rerolls < maxRerolls {
			r.Toss(e)
			again = true
		}
	}
	if again {
		thrown.rerolls++
	}
	return again
}

// announce logs a roll, in one line for each audience among its dice.
func (r *Room) announce(thrown *roll) {
	for dice := thrown.dice; len(dice) > 0; {
		audience, sum := dice[0].seenBy, 0
		var values []string
		dice = slices.DeleteFunc(dice, func(e *Entity) bool {
			if e.seenBy != audience {
				return false
			}
			value, flat := e.face()
			text := strconv.Itoa(value)
			if !flat {
				text = "cocked"
			}
			values, sum = append(values, fmt.Sprintf("%s (%s)", text, e.Prefab)), sum+value
			return true
		})
		text := "rolled " + strings.Join(values, " + ")
		if len(values) > 1 {
			text += " = " + strconv.Itoa(sum)
		}
		r.Note(audience, r.Player(thrown.player), text+".")
	}
}
