package client

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/baize/baize/internal/net/mirror"
	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/room/scene"
)

// Seek says which moment of the room's history is wanted.
type Seek struct {
	// At outside the history stands for its nearer end.
	At time.Time
	// Step 1 goes on from there to the end of the next change that this player could see, and -1 back to
	// the end of the one before.
	Step int
	// Eyes are a seat's name or "spectator", and count only where an owner has opened the history. Without
	// them an opened history shows all hands and hidden pieces.
	Eyes string
}

// Past is the table at one time, as this player may see it. It has no log and no markers, and its cards
// have ids of their own.
type Past struct {
	Table
	// At is that time. Begins and Ends are the first and the last that the history has.
	At, Begins, Ends time.Time
	// Seat is the one from which it is seen.
	Seat scene.Seat
	// Opened says that an owner has opened the history past this time.
	Opened bool
}

// Past reads the room's history. It changes nothing, here or for anyone else. A refusal is a *RefusedError.
func (c *Client) Past(ctx context.Context, seek Seek) (Past, error) {
	r := &request{Request: wire.Request{Type: wire.TypePast, Seek: &wire.Seek{At: seek.At.UnixMilli(), Step: seek.Step, Eyes: seek.Eyes}}}
	if err := c.ask(ctx, r); err != nil {
		return Past{}, err
	}
	if r.past == nil {
		return Past{}, &RefusedError{r.result}
	}
	replica := mirror.New()
	if err := replica.Apply(r.past.Table); err != nil {
		return Past{}, fmt.Errorf("the host sent a bad view of the past: %w", err)
	}
	p := r.past
	return Past{tableOf(replica), time.UnixMilli(p.At), time.UnixMilli(p.Begins), time.UnixMilli(p.Ends), p.Seat, p.Opened}, nil
}

func (q *requests) answerPast(answer *wire.PastAnswer) error {
	if answer.Past != nil && answer.Past.Table == nil {
		return errors.New("the host sent a view of the past with no table")
	}
	for _, r := range q.waiting {
		if r.Type == wire.TypePast && r.Seq == answer.Seq && !r.answered {
			r.refuse(answer.Reason, answer.Message)
			r.past = answer.Past
		}
	}
	return nil
}
