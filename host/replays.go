package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/internal/history"
	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/internal/store"
	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// clockSlack is how far the clock of the server that wrote a replay may have been ahead of this one's.
const clockSlack = 5 * time.Minute

// Replay returns a room's opened history for an archive, with the table as it was at the end. That holds
// the faces of face-down cards too, so the room's log announces it as it does a save.
func (h *Host) Replay(ctx context.Context, id, ownerToken string) (*scene.Scene, importers.Belongings, error) {
	var b importers.Belongings
	stored, err := h.authorize(ctx, id, ownerToken)
	if err != nil {
		return nil, b, err
	}
	var past *history.History
	replay := &importers.Replay{}
	if _, err := h.visit(ctx, stored, func(t *table) {
		past, replay.Ends = t.history(), t.room.Settings().Opened
		for _, line := range t.room.Viewer("").Log(nil) {
			if !line.Chat && line.Time < replay.Ends {
				replay.Log = append(replay.Log, line.LogLine)
			}
		}
	}); err != nil {
		return nil, b, err
	}
	if replay.Ends == 0 {
		return nil, b, failWith(ErrConflict, words.HistoryNotOpen)
	}
	opened, err := past.Opened(ctx)
	if err != nil {
		return nil, b, refused(noPast(err, h.log))
	}
	last, err := sceneAt(opened.Last)
	if err == nil {
		_, err = h.visit(ctx, stored, func(t *table) { t.announce(words.DownloadedReplay) })
	}
	replay.Art = opened.Art
	replay.Chapters = func(use func([]byte) error) error { return opened.Write(ctx, use) }
	b.Replay = replay
	return last, b, err
}

// tableAt returns the table at a time as a scene, which shows every secret.
func (h *Host) tableAt(ctx context.Context, past *history.History, at int64) (*scene.Scene, error) {
	var table *room.Earlier
	var err error
	h.readingPast(ctx, func(ctx context.Context) { table, err = past.Table(ctx, at) })
	if err != nil {
		return nil, refused(noPast(err, h.log))
	}
	return sceneAt(table)
}

// sceneAt goes by way of text, so that a replay's records pass all that a scene file must.
func sceneAt(table *room.Earlier) (*scene.Scene, error) {
	s, err := scene.Parse(wire.Encode(table.Room().Save()))
	if err != nil {
		return nil, failure(ErrInvalid, "That moment cannot be opened: "+err.Error()+".")
	}
	return s, nil
}

// CopyMoment makes a new room of the table as it was at a time, as Copy does of a save.
func (h *Host) CopyMoment(ctx context.Context, id, ownerToken string, at int64, name string) (Created, error) {
	stored, err := h.authorize(ctx, id, ownerToken)
	if err != nil {
		return Created{}, err
	}
	var past *history.History
	if _, err := h.visit(ctx, stored, func(t *table) { past = t.history() }); err != nil {
		return Created{}, err
	}
	s, err := h.tableAt(ctx, past, at)
	if err != nil {
		return Created{}, err
	}
	s.Name = cmp.Or(name, s.Name)
	return h.copyOf(ctx, stored, s, words.CopiedMoment)
}

// checkReplay refuses a replay that this server cannot keep, before anything is stored.
func (h *Host) checkReplay(replay *importers.Replay) error {
	switch {
	case replay == nil:
		return nil
	case h.limits.HistoryBytes == 0:
		return failure(ErrLimit, "This server keeps no history, so it cannot play a replay.")
	case replay.Ends <= 0 || replay.Ends > time.Now().Add(clockSlack).UnixMilli():
		return failure(ErrInvalid, "The replay ends at a time that has not come yet by this server's clock, or has no end.")
	}
	return nil
}

// restoreLog gives a new room a replay's lines, as plain text. Their keys stay, for the timeline's marks.
func restoreLog(r *room.Room, replay *importers.Replay) {
	for _, line := range replay.Log {
		r.Now = min(max(line.Time, r.Now), replay.Ends)
		r.AddLine(nil, room.Line{LogLine: scene.LogLine{Name: line.Name, Seat: line.Seat, Text: line.Text, Key: line.Key}})
	}
}

// bringReplay checks a replay's chapters, and stores them in a room that is unfinished.
func (h *Host) bringReplay(ctx context.Context, stored string, replay *importers.Replay) error {
	return h.readReplay(ctx, replay, func(c *store.Chapter) error { return h.stored(h.store.BringChapter(ctx, stored, c)) })
}

func (h *Host) readReplay(ctx context.Context, replay *importers.Replay, keep func(*store.Chapter) error) error {
	if replay == nil {
		return nil
	}
	in := history.Intake{Kinds: intents.Kinds(h.features), Ends: replay.Ends, Fits: func(counts room.Counts) error {
		return refused(h.limits.PerRoom.CheckCounts(counts))
	}}
	left, count := h.limits.HistoryBytes, 0
	err := replay.Chapters(func(text []byte) error {
		count++
		c, err := in.Chapter(ctx, text)
		if err != nil {
			return fmt.Errorf("chapter %d: %w", count, err)
		}
		left -= c.Bytes()
		if left < 0 {
			return failure(ErrLimit, "The replay is past this server's limit of "+humanize.IBytes(uint64(h.limits.HistoryBytes))+" for a room's history.")
		}
		return keep(c)
	})
	if _, worded := errors.AsType[*hostError](err); err == nil || worded {
		return err
	}
	reason := ErrInvalid
	if errors.Is(err, importers.ErrLimit) {
		reason = ErrLimit
	}
	return failure(reason, "The replay cannot be played: "+err.Error()+".")
}
