package signaling

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"os"
	"time"

	"github.com/dustin/go-humanize"
)

const (
	// smallBody is the size in bytes up to which any number of bodies may be in memory at once.
	smallBody = 256 << 10
	// largeUploads is how many larger ones may, and uploadWait how long another waits for its turn.
	largeUploads = 2
	uploadWait   = 10 * time.Second
	// largeBodyTime lets the largest scene cross a line of 2 Mbit/s, and stallTime frees the turn of
	// an upload that has stopped.
	largeBodyTime = 5 * time.Minute
	stallTime     = 10 * time.Second
)

// withBody reads a body of at most limit bytes, and calls use while its memory is accounted for.
// what names the body in a refusal, as in "A scene".
func (s *Server) withBody(w http.ResponseWriter, r *http.Request, what string, limit int64, use func([]byte) error) error {
	tooLarge := refuse(http.StatusRequestEntityTooLarge, "%s may have at most %s on this server.", what, humanize.IBytes(uint64(limit)))
	if r.ContentLength > limit {
		return tooLarge
	}
	source := io.LimitReader(r.Body, limit+1)
	var body bytes.Buffer
	_, err := io.CopyN(&body, source, smallBody)
	if err == nil {
		select {
		case s.uploads <- struct{}{}:
			defer func() { <-s.uploads }()
		case <-time.After(uploadWait):
			return refuse(http.StatusServiceUnavailable, "The server is busy with other large uploads. Try again in a minute.")
		}
		body.Grow(int(max(r.ContentLength-smallBody, 0)) + bytes.MinRead)
	}
	control, deadline := http.NewResponseController(w), time.Now().Add(largeBodyTime)
	for err == nil && time.Now().Before(deadline) {
		_ = control.SetReadDeadline(time.Now().Add(stallTime))
		_ = control.SetWriteDeadline(deadline.Add(time.Minute))
		_, err = io.CopyN(&body, source, smallBody)
	}
	switch {
	case int64(body.Len()) > limit:
		return tooLarge
	case err == nil || errors.Is(err, os.ErrDeadlineExceeded):
		return refuse(http.StatusRequestTimeout, "The upload was too slow.")
	case !errors.Is(err, io.EOF):
		return refuse(http.StatusBadRequest, "The upload broke off: %v.", err)
	}
	// A deadline that passes later would cancel the request's context.
	_ = control.SetReadDeadline(time.Time{})
	return use(body.Bytes())
}
