package signaling

import (
	"bytes"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/go-chi/chi/v5"

	"github.com/baize/baize/internal/files/asset"
)

const (
	assetPath = "/api/assets/"
	// assetsPerRequest is how many assets an address may fetch for each other request: a table can
	// have a thousand, and its players may share an address.
	assetsPerRequest = 10
)

func (s *Server) routeAssets() {
	s.router.Get(assetPath+"{name}", s.handle(s.serveAsset))
}

func (s *Server) serveAsset(w http.ResponseWriter, r *http.Request) error {
	name := chi.URLParam(r, "name")
	found, err := s.options.Host.Asset(r.Context(), name)
	if err != nil {
		w.Header().Set("Cache-Control", "no-store")
		return err
	}
	header := w.Header()
	header.Set("Cache-Control", forever)
	header.Set("ETag", strconv.Quote(name))
	header.Set("Content-Security-Policy", "default-src 'none'; sandbox")
	if r.Header.Get("If-None-Match") == strconv.Quote(name) {
		w.WriteHeader(http.StatusNotModified)
		return nil
	}
	header.Set("Content-Type", found.Type)
	if found.Type == asset.PDF { // a browser's own viewer would run its scripts
		header.Set("Content-Disposition", "attachment")
	}
	if found.Open != nil {
		if strings.Contains(r.Header.Get("Range"), ",") { // each of many tiny ranges would cost a read of the database
			r.Header.Del("Range")
		}
		http.ServeContent(slowDownload{w}, r, "", time.Time{}, found.Open())
		return nil
	}
	header.Set("Content-Length", strconv.FormatInt(found.Bytes, 10))
	if r.Method != http.MethodHead {
		_ = found.Copy(slowDownload{w}) // the client sees that the body is short
	}
	return nil
}

// slowDownload lets a download take any time, so long as it keeps moving.
type slowDownload struct{ http.ResponseWriter }

func (p slowDownload) Write(data []byte) (written int, err error) {
	const partTime = 30 * time.Second
	for rest := bytes.NewReader(data); rest.Len() > 0 && err == nil; {
		_ = http.NewResponseController(p.ResponseWriter).SetWriteDeadline(time.Now().Add(partTime))
		var n int64
		n, err = io.CopyN(p.ResponseWriter, rest, int64(min(rest.Len(), smallBody)))
		written += int(n)
	}
	return written, err
}
