package room

import (
	"fmt"
	"math"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room/scene"
)

const largestScore = 1e12

// Score is a seat's points. Peers get it with the seat, in the settings.
type Score struct {
	Seat   scene.Seat `json:"seat"`
	Points float64    `json:"points"`
}

// Check reports the score's fault.
func (s *Score) Check() error {
	if !(math.Abs(s.Points) <= largestScore) {
		return fmt.Errorf("a score must be within ±%.0f", largestScore)
	}
	return scene.CheckSeats(s.Seat)
}

var scoringSeats = scene.AllSeats()

var scores = &Kind[Score]{Name: "score", Undone: true, inSettings: true, Check: (*Score).Check, Most: len(scoringSeats), Plural: words.Things("scores")}

// Score returns a seat's points, or nil if it has never had any.
func (r *Room) Score(seat scene.Seat) *float64 {
	if _, s := r.score(seat); s != nil {
		return &s.Points
	}
	return nil
}

// PutScore sets a seat's points.
func (r *Room) PutScore(s Score) {
	key, _ := r.score(s.Seat)
	scores.Put(r, key, &s)
}

func (r *Room) score(seat scene.Seat) (oldest Key, score *Score) {
	for key, s := range recordsOf[Score](r, scores.Name) {
		if s.Seat == seat && (score == nil || key < oldest) {
			oldest, score = key, s
		}
	}
	return oldest, score
}
