package room

import (
	"fmt"
	"math"
	"slices"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// A die that leans further than this shows no value.
const cockedAngle = 10 * math.Pi / 180

// Roll is the record of a die in the air. The host draws its face at the throw and tells nobody until
// it lands, so no aim, bump or grab can change the odds.
type Roll struct {
	Player string `json:"player"`
	// Die may be gone: the roll is logged all the same.
	Die Key `json:"die"`
	// Face is an index into the prefab's faces.
	Face   int       `json:"face"`
	Result words.Die `json:"result"`
	// Private is whether the die was thrown where not everyone saw it.
	Private bool `json:"private,omitempty"`
	// Caught is whether the die was picked up, fixed or removed before the roll was logged.
	Caught bool `json:"caught,omitempty"`
	// Logged is whether the log has the roll already, though the die still moves.
	Logged bool `json:"logged,omitempty"`
}

// Toss throws a loose entity up from a uniformly random orientation.
func (r *Room) Toss(e *Entity) {
	normal := r.Rand.NormFloat64
	pose := e.world.Pose
	pose.Rotation = scene.Quat{normal(), normal(), normal(), normal()}.Normalize()
	low, _ := e.Bounds()
	pose.Position[1] = low[1] + e.Shape().Times(e.world.Scale).Len()/2 + 0.05
	if r.Crosses(e, pose) { // into a hidden zone above its own
		pose.Position = e.world.Position
	}
	r.PlaceAt(e, pose)
	r.Edit(e, func(s *State) { s.Tosses++ })
	r.Throw(e, scene.Vec3{0, 7, 0}.Add(r.jitter(1)), r.jitter(16))
}

// jitter returns a random vector that stays within a reach along each axis.
func (r *Room) jitter(reach float64) scene.Vec3 {
	return scene.Vec3{r.Rand.Float64() - 0.5, r.Rand.Float64() - 0.5, r.Rand.Float64() - 0.5}.Mul(2 * reach)
}

// StartRoll makes a roll of an entity that has just been thrown, and reports whether it did. Only a loose
// die that no joint holds can come to show any of its faces.
func (r *Room) StartRoll(e *Entity, player string) bool {
	if e.Kind() != catalog.Die || r.EffectiveBodyType(e) != scene.Dynamic || e.Jointed() {
		return false
	}
	if key, rolling := r.rollOf[e.key]; rolling { // throwing again takes nothing back
		if earlier := r.rolls[key]; !earlier.Logged {
			r.logRolls(earlier.Player)
		}
		r.write(Ref{kindRoll, key}, nil)
	}
	if thrown := r.open.throws[e]; thrown.spin.Len() < leastTumble {
		r.Throw(e, thrown.velocity, thrown.spin.Add(r.jitter(leastTumble)))
	}
	r.Edit(e, func(s *State) { s.Tosses++ })
	face := r.Rand.IntN(len(e.prefab.Faces))
	r.write(Ref{kindRoll, r.keyOr(0)}, &Roll{Player: player, Die: e.key, Face: face, Result: e.reading(face), Private: e.seenBy != Everyone})
	return true
}

func (r *Room) indexRoll(key Key, before, after *Roll) {
	switch {
	case after == nil && before != nil:
		delete(r.rollOf, before.Die)
		delete(r.flights, key)
	case after != nil && before == nil:
		r.rollOf[after.Die], r.flights[key] = key, &flight{}
	}
}

// topFace returns the index of the face that is most nearly up, and false if the die is cocked.
func (e *Entity) topFace() (top int, flat bool) {
	up, faces := e.world.Rotation.Inverse().Rotate(scene.Vec3{0, 1, 0}), e.prefab.Faces
	for i := range faces {
		if faces[i].Up.Dot(up) > faces[top].Up.Dot(up) {
			top = i
		}
	}
	return top, faces[top].Up.Dot(up) > math.Cos(cockedAngle)
}

// ridersFace is topFace for a die that rides, and so turns while it rests. It is -1 for a cocked one, and any other piece.
func (e *Entity) ridersFace() int {
	if e.Riding && e.Kind() == catalog.Die {
		if top, flat := e.topFace(); flat {
			return top
		}
	}
	return -1
}

// reading returns what one of a die's faces says.
func (e *Entity) reading(face int) words.Die {
	number := e.prefab.Faces[face].Value
	if len(e.Values) < number {
		return words.Die{Kind: e.Prefab, Value: new(float64(number))}
	}
	own := e.Values[number-1]
	if value, isNumber := own.Number(); isNumber {
		return words.Die{Kind: e.Prefab, Custom: true, Value: &value}
	}
	return words.Die{Kind: e.Prefab, Custom: true, Face: own.Word()}
}

// stepRolls leads each die to its face, and logs a player's dice once all of them have landed.
func (r *Room) stepRolls() {
	if len(r.rolls) == 0 {
		return
	}
	var players []string
	waiting, overdue := map[string]bool{}, map[string]bool{}
	keys := r.shelves[kindRoll].keys(r)
	for _, key := range keys {
		f := r.flights[key]
		f.ticks++
		f.landed = r.caught(key) || r.lead(r.entities[r.rolls[key].Die], r.rolls[key].Face, f)
		if roll := r.rolls[key]; !roll.Logged {
			if !slices.Contains(players, roll.Player) {
				players = append(players, roll.Player)
			}
			waiting[roll.Player] = waiting[roll.Player] || !f.landed
			overdue[roll.Player] = overdue[roll.Player] || f.ticks > longestRoll
		}
	}
	for _, player := range players {
		if !waiting[player] || overdue[player] {
			r.logRolls(player)
		}
	}
	for _, key := range keys {
		if r.rolls[key].Logged && r.flights[key].landed {
			r.write(Ref{kindRoll, key}, nil)
		}
	}
}

// caught reports whether a die has stopped being loose since its throw. One that was fixed where it
// was is turned to its face, so that the table agrees with the log.
func (r *Room) caught(key Key) bool {
	roll := *r.rolls[key]
	if roll.Caught {
		return true
	}
	if e := r.entities[roll.Die]; e != nil && e.Prefab == roll.Result.Kind && e.hold.player == "" {
		if r.EffectiveBodyType(e) == scene.Dynamic {
			return false
		}
		r.setDown(e, roll.Face)
	}
	roll.Caught = true
	r.write(Ref{kindRoll, key}, &roll)
	return true
}

// logRolls reports all the dice that a player has in the air, in one line for each audience among them.
func (r *Room) logRolls(player string) {
	var audiences []Audience
	dice, told := map[Audience]words.Dice{}, map[Audience][]scene.RolledDie{}
	for _, key := range r.shelves[kindRoll].keys(r) {
		roll := *r.rolls[key]
		if roll.Player != player || roll.Logged {
			continue
		}
		audience := r.rollAudience(&roll)
		if dice[audience] == nil {
			audiences = append(audiences, audience)
		}
		dice[audience] = append(dice[audience], roll.Result)
		die := scene.RolledDie{Kind: roll.Result.Kind, Custom: roll.Result.Custom, Value: roll.Result.Value, Face: roll.Result.Face}
		if e := r.entities[roll.Die]; e != nil {
			die.Entity = e.ID
		}
		told[audience] = append(told[audience], die)
		roll.Logged = true
		r.write(Ref{kindRoll, key}, &roll)
	}
	for _, audience := range audiences {
		r.Note(audience, r.Player(player), dice[audience].Sentence())
		r.Report(r.ReadersOf(audience), scene.GameEvent{Kind: scene.Rolled, Player: player, Dice: told[audience], Total: dice[audience].Sum()})
	}
}

// rollAudience returns who reads of a roll. Carrying a die away neither hides its roll nor tells it.
func (r *Room) rollAudience(roll *Roll) Audience {
	switch e, thrower := r.entities[roll.Die], r.Player(roll.Player); {
	case e != nil && !roll.Caught:
		return e.seenBy
	case !roll.Private:
		return Everyone
	case thrower != nil && thrower.Seat != "":
		return Only(thrower.Seat)
	}
	return 0
}

// Rolling reports whether a die is on its way to a face that was drawn for it.
func (r *Room) Rolling(e *Entity) bool {
	_, rolling := r.rollOf[e.key]
	return rolling
}

// SetFace turns a die to the face with a number, and returns what that says. It is false if there is none.
func (r *Room) SetFace(e *Entity, number int) (words.Die, bool) {
	face := slices.IndexFunc(e.prefab.Faces, func(f catalog.Face) bool { return f.Value == number })
	if face < 0 {
		return words.Die{}, false
	}
	r.setDown(e, face)
	return e.reading(face), true
}

// CheckValues reports a die whose own values are not one for each face.
func CheckValues(name string, values []scene.DieValue) error {
	if prefab, _ := catalog.Lookup(name); len(values) > 0 && prefab.Kind == catalog.Die && len(values) != len(prefab.Faces) {
		return fmt.Errorf("a %s needs %d values, one for each face, and has %d", name, len(prefab.Faces), len(values))
	}
	return nil
}
