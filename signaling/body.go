package signaling

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/netip"
	"os"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/baize/baize/internal/files/intake"
	"github.com/baize/baize/internal/files/scratch"
	"github.com/baize/baize/internal/net/quota"
	"github.com/baize/baize/internal/words"
)

const (
	// smallBody is the size in bytes up to which a body stays in memory. A larger one goes to the disk,
	// where it keeps nobody waiting, however slow it is.
	smallBody = scratch.InMemory
	// largeBodyTime lets the largest scene cross a line of 2 Mbit/s, and stallTime ends an upload that
	// has stopped. An upload that is let past its limit gets the time again for each multiple of that.
	largeBodyTime = 5 * time.Minute
	stallTime     = 10 * time.Second
	// The disk for uploads is given out in lots, as their bytes arrive. There is enough for so many of the
	// largest, in all and from one address, and for a room's download beside them.
	lotsPerUpload, uploadsInAll, uploadsPerAddress = 64, 16, 4
)

// upload is a request's body, within its limits of size, pace and disk.
type upload struct {
	// file is where its reader keeps it.
	file *scratch.File

	source   io.Reader
	control  *http.ResponseController
	deadline time.Time
	// what names it in a refusal, as in words.AScene. declared is its size, or -1.
	what            words.Term
	limit, declared int64
	// read is the bytes so far. The next part of them is due when they reach paced.
	read, paced int64

	disk           *quota.Slots
	client         netip.Addr
	lots, lotBytes int64
}

// receive starts on a body of at most limit bytes. One that says it has more is refused unread.
func (s *Server) receive(w http.ResponseWriter, r *http.Request, what words.Term, limit int64) (*upload, error) {
	if r.ContentLength > limit {
		return nil, tooLarge(what, limit)
	}
	return s.open(w, r, what, limit), nil
}

func (s *Server) open(w http.ResponseWriter, r *http.Request, what words.Term, limit int64) *upload {
	return &upload{
		file: s.options.Host.Scratch(), source: r.Body, control: http.NewResponseController(w),
		deadline: time.Now().Add(largeBodyTime), what: what, limit: limit, declared: r.ContentLength, paced: smallBody,
		disk: s.uploads, client: visitorOf(r).Client, lotBytes: max(s.options.Limits.UploadBytes, limit)/lotsPerUpload + 1,
	}
}

func tooLarge(what words.Term, limit int64) error {
	return refuseWith(http.StatusRequestEntityTooLarge, words.TooLarge(what, humanize.IBytes(uint64(limit))))
}

// uploadDisk returns the lots of disk that uploads share.
func uploadDisk(limits Limits) *quota.Slots {
	room := int(limits.Files.RoomBytes / (limits.UploadBytes/lotsPerUpload + 1))
	return &quota.Slots{Total: uploadsInAll*lotsPerUpload + room, Share: max(uploadsPerAddress*lotsPerUpload, room+1)}
}

// expect is told of each file before its bytes. A room's download may be as large as a room.
func (u *upload) expect(file string, roomBytes int64) error {
	if intake.IsRoom(file) && roomBytes > u.limit {
		u.deadline = u.deadline.Add(time.Duration(roomBytes/u.limit) * largeBodyTime)
		u.what, u.limit = words.ARoomDownload, roomBytes
	}
	if u.declared > u.limit {
		return tooLarge(u.what, u.limit)
	}
	return nil
}

var errTooSlow = refuseWith(http.StatusRequestTimeout, words.UploadTooSlow)

// Read fails only with a refusal.
func (u *upload) Read(to []byte) (int, error) {
	if u.read >= u.paced {
		if time.Now().After(u.deadline) {
			return 0, errTooSlow
		}
		u.paced = u.read + smallBody
		_ = u.control.SetReadDeadline(time.Now().Add(stallTime))
		_ = u.control.SetWriteDeadline(u.deadline.Add(time.Minute))
	}
	n, err := u.source.Read(to)
	u.read += int64(n)
	if u.read > u.limit {
		return 0, tooLarge(u.what, u.limit)
	}
	for u.read > smallBody+u.lots*u.lotBytes {
		if u.disk.TakeOrYield(u.client, int(u.lots)) != quota.Granted {
			u.lots = 0
			return 0, refuseWith(http.StatusServiceUnavailable, words.BusyWithUploads)
		}
		u.lots++
	}
	switch {
	case err == nil:
	case errors.Is(err, io.EOF):
		// A deadline that passes later would cancel the request's context.
		_ = u.control.SetReadDeadline(time.Time{})
		_ = u.control.SetWriteDeadline(time.Now().Add(importTime))
	case errors.Is(err, os.ErrDeadlineExceeded):
		err = errTooSlow
	default:
		err = refuse(http.StatusBadRequest, "The upload broke off: %v.", err)
	}
	return n, err
}

// keep adds all of the body, or a part of it, to the upload's file.
func (u *upload) keep(from io.Reader) (*io.SectionReader, error) {
	kept, err := u.file.Append(from)
	if errors.Is(err, scratch.ErrNoSpace) {
		err = refuseWith(http.StatusServiceUnavailable, words.DiskTooFull)
	}
	return kept, err
}

func (u *upload) close() {
	u.file.Close()
	for range u.lots {
		u.disk.Release(u.client)
	}
}

// maxFields is the size in bytes of a body that holds only a few names and tokens.
const maxFields = 4 << 10

// readFields reads such a body, which may be absent. form describes it in a refusal.
func readFields(r *http.Request, into any, form string) error {
	if err := json.NewDecoder(io.LimitReader(r.Body, maxFields)).Decode(into); err != nil && !errors.Is(err, io.EOF) {
		return refuse(http.StatusBadRequest, "Send no body, or %s, in at most %d bytes.", form, maxFields)
	}
	return nil
}
