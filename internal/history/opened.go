package history

import (
	"context"
	crypto "crypto/rand"
	"math/rand/v2"

	"github.com/baize/baize/room"
)

// Opened is the part of a history that has been opened, as a replay file has it.
type Opened struct {
	// Last is the table at its end.
	Last *room.Earlier
	// Art is the assets that it names. A later one would show a secret of the game that has been played since.
	Art []string

	history *History
	excerpt *room.Excerpt
}

// Opened reads the opened history through once. It has only what a room.Excerpt leaves in.
func (h *History) Opened(ctx context.Context) (_ *Opened, err error) {
	defer survive(&err)
	end, err := h.Table(ctx, h.opened-1)
	if err != nil {
		return nil, err
	}
	var seed [32]byte
	_, _ = crypto.Read(seed[:]) // it never fails
	o := &Opened{history: h, excerpt: room.NewExcerpt(end, rand.New(rand.NewChaCha8(seed)), h.kinds...)}
	if err := o.Write(ctx, func(text []byte) error {
		o.Last = room.NewEarlier(h.kinds...)
		r, err := newReel(chapter{moments: text}, o.Last)
		if err != nil {
			return err
		}
		return r.windTo(ctx, h.opened, func(c *room.Change) { o.Art = append(o.Art, o.Last.Art(c.Ref)...) })
	}); err != nil {
		return nil, err
	}
	if o.Last == nil { // the oldest chapters have just gone
		return nil, ErrEarly
	}
	o.Art = notes{Art: o.Art}.clone().Art
	return o, o.Last.Finish()
}

// Write hands write the text of each chapter.
func (o *Opened) Write(ctx context.Context, write func(text []byte) error) (err error) {
	defer survive(&err)
	h := o.history
	begins, err := h.begins(ctx)
	if err != nil {
		return err
	}
	c, err := h.chapterAt(ctx, begins)
	for more := true; more && err == nil && c.began < h.opened; c, more, err = h.chapterAfter(ctx, c.began) {
		text, err := o.textOf(c)
		if err == nil {
			err = write(text)
		}
		if err != nil {
			return err
		}
	}
	return err
}

func (o *Opened) textOf(c chapter) (text []byte, err error) {
	o.excerpt.BeginChapter()
	r, err := newReel(c, nil)
	for ; err == nil && r.ahead != nil && r.ahead.Time < o.history.opened; err = r.read() {
		m, err := o.excerpt.Moment(r.ahead)
		if err != nil {
			return nil, err
		}
		if len(m.Changes) > 0 {
			text = append(text, line(m)...)
		}
	}
	return text, err
}
