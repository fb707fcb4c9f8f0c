package history

import (
	"context"
	"hash/maphash"
	"maps"

	fastjson "github.com/goccy/go-json"

	"github.com/baize/baize/room"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// change is a time at which the table came to look otherwise to one viewer. Only a comparison of their own
// projections finds these: the times of the moments would tell of what happened out of their sight.
type change struct {
	time int64
	// deed is false if pieces only went on moving.
	deed bool
}

// walk shows visit each change after from, to which the reel has been wound, and up to until. Where one
// chapter gives way to the next depends on secrets too, so that is no change.
func (s *seeker) walk(ctx context.Context, r *reel, from, until int64, visit func(change) bool) error {
	seen := sight{digests: map[room.Ref]uint64{}, onlyMoved: map[room.Ref]bool{}}
	seen.look(r.table, s.eyesAt(from))
	var next *reel
	for {
		var err error
		if r.ahead == nil && next == nil {
			if next, err = s.reelAfter(ctx, r); next == nil {
				return err
			}
		}
		time := r.nextTime(next)
		if time > until {
			return nil
		}
		if err := r.windTo(ctx, time, seen.note); err != nil {
			return err
		}
		if r.ahead == nil && next == nil {
			if next, err = s.reelAfter(ctx, r); err != nil {
				return err
			}
		}
		if next != nil && next.began <= time {
			r, next = next, nil
			if err := r.apply(ctx, nil); err != nil { // the checkpoint
				return err
			}
			if err := r.windTo(ctx, time, seen.note); err != nil {
				return err
			}
		}
		if changed, deed := seen.look(r.table, s.eyesAt(time)); changed && !visit(change{time, deed}) {
			return nil
		}
	}
}

func (r *reel) nextTime(next *reel) int64 {
	if r.ahead != nil {
		return r.ahead.Time
	}
	return next.began
}

// reelAfter returns the next chapter's reel, which has not been wound, or nil.
func (s *seeker) reelAfter(ctx context.Context, r *reel) (*reel, error) {
	c, found, err := s.chapterAfter(ctx, r.began)
	if !found {
		return nil, err
	}
	next, err := newReel(c, s.newTable())
	if err != nil {
		return nil, err
	}
	return next, nil
}

// sight is what a viewer has of the table, as a digest of each record.
type sight struct {
	viewer  room.Viewer
	digests map[room.Ref]uint64
	// onlyMoved says of each record that has changed since the last look whether that was all motion.
	onlyMoved     map[room.Ref]bool
	changed, deed bool
}

var digestSeed = maphash.MakeSeed()

func (s *sight) note(c *room.Change) {
	moved, noted := s.onlyMoved[c.Ref]
	s.onlyMoved[c.Ref] = c.Motion && (moved || !noted)
}

// look reports whether the table looks otherwise than it did, and whether by more than motion.
func (s *sight) look(table *room.Earlier, eyes room.Eyes) (changed, deed bool) {
	viewer, r := table.Viewer(eyes), table.Room()
	s.changed, s.deed = false, false
	table.Drain(func(c *room.Changes) {
		entities, records, unseen := c.Touched, c.Records, map[room.Ref]uint64{}
		if viewer != s.viewer {
			entities, records, unseen = nil, r.Projected(), maps.Clone(s.digests)
			for e := range r.Entities() {
				entities = append(entities, e)
			}
		}
		s.viewer = viewer
		for _, e := range entities {
			delete(unseen, e.Ref())
			s.compare(e.Ref(), s.piece(e))
		}
		for _, ref := range records {
			delete(unseen, ref)
			s.compare(ref, s.record(ref))
		}
		for ref := range unseen {
			s.compare(ref, nil)
		}
	})
	clear(s.onlyMoved)
	return s.changed, s.deed
}

func (s *sight) piece(e *room.Entity) any {
	if !s.viewer.Sees(e) || e.Kind() == catalog.Avatar {
		return nil
	}
	return []any{s.viewer.View(e), s.viewer.Motion(e).Pose}
}

// record leaves out who comes and goes, which is no change to the table.
func (s *sight) record(ref room.Ref) any {
	_, _, view := s.viewer.Record(ref)
	switch view := view.(type) {
	case scene.Player:
		return nil
	case scene.Settings:
		shown := []any{view.Table}
		for _, seat := range view.Seats {
			shown = append(shown, seat.Score)
		}
		return shown
	}
	return view
}

func (s *sight) compare(ref room.Ref, view any) {
	var digest uint64
	if view != nil {
		data, _ := fastjson.Marshal(view) // what cannot be encoded fails where it is sent
		digest = maphash.Bytes(digestSeed, data)
	}
	if digest == s.digests[ref] {
		return
	}
	s.changed, s.deed = true, s.deed || !s.onlyMoved[ref]
	if view == nil {
		delete(s.digests, ref)
	} else {
		s.digests[ref] = digest
	}
}
