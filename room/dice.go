package room

import (
	"math"
	"slices"

	"github.com/baize/baize/internal/words"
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

// ReportRoll has the room log a die's value when it rests, with the player's other dice in the air.
func (r *Room) ReportRoll(e *Entity, player string) {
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
		if slices.ContainsFunc(thrown.dice, func(e *Entity) bool { return !e.Resting() || e.stale }) {
			return false
		}
		rerolled := r.rerollCocked(thrown)
		if !rerolled {
			r.logRoll(thrown)
		}
		return !rerolled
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

// logRoll reports a roll, in one line for each audience among its dice.
func (r *Room) logRoll(thrown *roll) {
	var audiences []Audience
	for _, e := range thrown.dice {
		value, flat := e.face()
		r.Emit(Rolled{Value: value, Cocked: !flat}, e, thrown.player)
		if !slices.Contains(audiences, e.seenBy) {
			audiences = append(audiences, e.seenBy)
		}
	}
	for _, audience := range audiences {
		r.Note(audience, r.Player(thrown.player), rollSentence(thrown.dice, audience))
	}
}

// rollSentence words the dice that have exactly this audience.
func rollSentence(thrown []*Entity, audience Audience) words.Sentence {
	var dice words.Dice
	sum := 0
	for _, e := range thrown {
		if e.seenBy != audience {
			continue
		}
		die := words.Die{Kind: e.Prefab}
		if value, flat := e.face(); flat {
			die.Value, sum = &value, sum+value
		}
		dice = append(dice, die)
	}
	if len(dice) == 1 {
		return words.Rolled(dice)
	}
	return words.RolledMany(dice, sum)
}
