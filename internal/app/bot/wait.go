package bot

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/baize/baize/host/client"
	"github.com/baize/baize/internal/files/slips"
	"github.com/baize/baize/room/scene"
)

// defaultWait is in seconds.
const defaultWait = 60

var errTimeout = errors.New("the time is up")

// wait asks for the next event of some kinds. Each other field that is set must be the event's too.
type wait struct {
	header
	For     []string   `json:"for"`
	Player  string     `json:"player"`
	Entity  string     `json:"entity"`
	Zone    string     `json:"zone"`
	Seat    scene.Seat `json:"seat"`
	Seconds float64    `json:"seconds"`

	kinds map[scene.GameEventKind]bool
}

type waited struct {
	client.Result
	Event  *event `json:"event,omitempty"`
	Missed int    `json:"missed,omitempty"`
}

func (w *wait) read(line []byte) (err error) {
	switch err := slips.Decode(line, w); {
	case err != nil:
		return err
	case len(w.For) == 0:
		return errors.New(`a wait needs the kinds of event that it is for, such as "for": ["rolled"]`)
	case w.Seconds < 0 || w.Seconds > maxSeconds:
		return fmt.Errorf("a wait takes from 0 to %d seconds", maxSeconds)
	case w.Seat != "":
		if err := scene.CheckSeats(w.Seat); err != nil {
			return err
		}
	}
	w.kinds, err = kindsOf(w.For)
	return err
}

func (w *wait) fits(e event) bool {
	named := w.Entity == "" || w.Entity == e.Entity || w.Entity == e.Container ||
		slices.ContainsFunc(e.Dice, func(die scene.RolledDie) bool { return die.Entity == w.Entity })
	return w.kinds[e.Kind] && named && (w.Player == "" || w.Player == e.Player) &&
		(w.Zone == "" || w.Zone == e.Zone) && (w.Seat == "" || w.Seat == e.Seat)
}

// run looks at the events since the one that the last wait gave, so none can slip by between two lines.
func (w *wait) run(ctx context.Context, l *listener) waited {
	ctx, cancel := context.WithTimeoutCause(ctx, time.Duration(w.Seconds*float64(time.Second)), errTimeout)
	defer cancel()
	for from := 0; ; from = max(0, len(l.kept)-1) {
		if at := slices.IndexFunc(l.kept[from:], w.fits); at >= 0 {
			answer := waited{outcome(nil), new(l.kept[from+at]), l.missed}
			l.kept, l.missed = l.kept[from+at+1:], 0
			return answer
		}
		if err := l.next(ctx); errors.Is(err, errTimeout) {
			return waited{Result: client.Result{Reason: "timeout", Message: fmt.Sprintf("No such event came in %g s.", w.Seconds)}, Missed: l.missed}
		} else if err != nil {
			return waited{Result: outcome(err)}
		}
	}
}
