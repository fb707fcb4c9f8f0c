package store

import (
	"context"
	"database/sql"
	"fmt"

	"github.com/dustin/go-humanize"
)

// A use of space stops at a percentage of the cap, and at one of a room's and an uploader's share.
// What lies beyond is kept for the uses that matter more.
type use struct{ ofCap, ofShare int64 }

var (
	// uploading is for assets and named saves.
	uploading = use{ofCap: 80, ofShare: 100}
	creating  = use{ofCap: 90, ofShare: 110}
	// playing is held to its shares only beyond the part of the cap that uploading may fill.
	playing = use{ofCap: 100, ofShare: 125}
)

const (
	// journalsOfCap is the percentage of the cap beyond which no journal grows.
	journalsOfCap = 85
	// smallRoom is the size of a new room that may still take from the disk's space for play.
	smallRoom = 1 << 20
	// uncountedBytes is the most by which a room's size may run ahead of the total, or behind it.
	// Every node shares the total's row, and so most commits must not lock it.
	uncountedBytes = 16 << 10
)

type uploaderKey struct{}

// WithUploader names who is charged for the rooms and the assets that are stored with the context.
func WithUploader(ctx context.Context, uploader string) context.Context {
	return context.WithValue(ctx, uploaderKey{}, uploader)
}

func uploaderOf(ctx context.Context) string {
	uploader, _ := ctx.Value(uploaderKey{}).(string)
	return uploader
}

// fullError is an ErrFull in its own words.
type fullError string

func (e fullError) Error() string { return string(e) }
func (fullError) Unwrap() error   { return ErrFull }

// excess is how far the store is past a limit, with the refusal that names it.
type excess struct {
	bytes   int64
	refusal error
}

// over returns the excess of used over a percentage of a limit, for which the sentence has a %s.
func over(used, limit, percent int64, sentence string) excess {
	bytes := used - limit*percent/100
	if limit == 0 || bytes <= 0 {
		return excess{}
	}
	return excess{bytes, fullError(fmt.Sprintf(sentence, humanize.IBytes(uint64(limit))))}
}

func (s *Store) overCap(total int64, u use) excess {
	if u == playing {
		return over(total, s.options.MaxBytes, u.ofCap, "the server is full: it has reached its limit of %s of stored bytes")
	}
	return over(total, s.options.MaxBytes, u.ofCap, "the server is full: what is left of its %s of stored bytes is kept for play")
}

// overShares measures a room, and the uploader or else the room's own.
func (s *Store) overShares(tx *sql.Tx, id, uploader string, u use) (excess, error) {
	var room, uploaded int64
	var creator string
	if err := tx.QueryRow(`SELECT bytes + art, uploader FROM rooms WHERE id = $1`, id).Scan(&room, &creator); err != nil {
		return excess{}, err
	}
	inRoom := over(room, s.options.RoomBytes, u.ofShare, "this room would pass its share of the server's storage, which is %s")
	sentence := "your address would pass its share of the server's storage, which is %s"
	if uploader == "" {
		uploader, sentence = creator, "the address that made this room would pass its share of the server's storage, which is %s"
	}
	if inRoom.bytes > 0 || uploader == "" || s.options.UploaderBytes == 0 {
		return inRoom, nil
	}
	err := tx.QueryRow(`SELECT (SELECT coalesce(sum(bytes), 0) FROM rooms WHERE uploader = $1)
		+ (SELECT coalesce(sum(art), 0) FROM uploaders WHERE id = $1)`, uploader).Scan(&uploaded)
	return over(uploaded, s.options.UploaderBytes, u.ofShare, sentence), err
}

// admit refuses growth that has been counted, if it has brought the store or a share past its limit.
func (s *Store) admit(tx *sql.Tx, id, uploader string, growth, total int64, u use) error {
	// A disk may be smaller than the cap.
	if s.disk != nil && (u == uploading || growth > smallRoom) && s.disk.left(s.disk.used.Load()+growth) < s.disk.forPlay {
		return fullError("the server's disk is nearly full, and what is left is kept for play")
	}
	shares, err := s.overShares(tx, id, uploader, u)
	if err != nil {
		return err
	} else if shares.bytes > 0 {
		return shares.refusal
	}
	return s.overCap(total, u).refusal
}

// overInPlay returns what a room that has grown by play is past.
func (s *Store) overInPlay(tx *sql.Tx, id string, total int64) (excess, error) {
	past, inReserve := s.overCap(total, playing), s.overCap(total, uploading)
	if inReserve.bytes == 0 {
		return past, nil
	}
	shares, err := s.overShares(tx, id, "", playing)
	if bytes := min(shares.bytes, inReserve.bytes); bytes > past.bytes {
		past = excess{bytes, fmt.Errorf("%w, and the server is near its limit of %s", shares.refusal, humanize.IBytes(uint64(s.options.MaxBytes)))}
	}
	return past, err
}

// count adds a room's change in size, and returns the store's total, or 0 if nothing has changed.
func (s *Store) count(tx *sql.Tx, id string, growth int64) (total int64, err error) {
	if growth == 0 {
		return 0, nil
	}
	uncounted, slack := int64(0), int64(uncountedBytes)
	if s.options.MaxBytes > 0 {
		slack = min(slack, s.options.MaxBytes>>16)
	}
	if err := tx.QueryRow(`UPDATE rooms SET bytes = bytes + $1, uncounted = uncounted + $1 WHERE id = $2
		RETURNING uncounted, (SELECT totals.bytes FROM totals)`, growth, id).Scan(&uncounted, &total); err != nil {
		return 0, err
	}
	if max(uncounted, -uncounted) <= slack {
		return total + uncounted, nil
	}
	if _, err := tx.Exec(`UPDATE rooms SET uncounted = 0 WHERE id = $1`, id); err != nil {
		return 0, err
	}
	err = tx.QueryRow(`UPDATE totals SET bytes = bytes + $1 RETURNING bytes`, uncounted).Scan(&total)
	return total, err
}

// countAsset adds an asset's bytes, or takes them off, and returns the store's total.
func countAsset(tx *sql.Tx, uploader string, growth int64) (total int64, err error) {
	if err := tx.QueryRow(`UPDATE totals SET bytes = bytes + $1 RETURNING bytes`, growth).Scan(&total); err != nil || uploader == "" {
		return total, err
	}
	if _, err := tx.Exec(`INSERT INTO uploaders (id, art) VALUES ($1, $2)
		ON CONFLICT (id) DO UPDATE SET art = uploaders.art + excluded.art`, uploader, growth); err != nil {
		return 0, err
	}
	_, err = tx.Exec(`DELETE FROM uploaders WHERE id = $1 AND art <= 0`, uploader)
	return total, err
}
