package signaling_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/baize/baize/signaling"
)

// rules fills three parts of the store, and no two stretches of it are alike.
var rules = func() string {
	var text strings.Builder
	for n := range 100_000 {
		fmt.Fprintln(&text, n)
	}
	return "%PDF-1.4\n" + text.String() + "%%EOF\n"
}()

func TestAPDFIsServedInRanges(t *testing.T) {
	f := start(t, signaling.Options{})
	f.importRoom("rules.pdf", rules)
	for _, c := range []struct {
		name, asked string
		status      int
		want        string
	}{
		{"its start", "0-8", http.StatusPartialContent, rules[:9]},
		{"across the store's parts", "262000-525000", http.StatusPartialContent, rules[262000:525001]},
		{"its end", "-6", http.StatusPartialContent, "%%EOF\n"},
		{"a range is cut at the end", "580000-999999", http.StatusPartialContent, rules[580000:]},
		{"several ranges get the whole", "0-0,300000-300000", http.StatusOK, rules},
	} {
		t.Run(c.name, func(t *testing.T) {
			got := f.in(t).ask(assetRoute(rules), nil, "Range: bytes="+c.asked)
			if got.status != c.status || got.body != c.want {
				t.Errorf("got %d with %d bytes, want %d with %d", got.status, len(got.body), c.status, len(c.want))
			}
			if h := got.header; h.Get("Content-Type") != "application/pdf" || h.Get("Content-Disposition") != "attachment" {
				t.Errorf("a browser might open it: %v", h)
			}
		})
	}
	if got := f.ask(assetRoute(rules), nil, "Range: bytes=999999-"); got.status != http.StatusRequestedRangeNotSatisfiable {
		t.Errorf("a range past the end got %d", got.status)
	}
}

func TestAPDFHasALimitOfItsOwn(t *testing.T) {
	limits := signaling.DefaultLimits()
	limits.Files.AssetBytes, limits.Files.PDFBytes = 1000, int64(len(rules))
	here, there := start(t, signaling.Options{Limits: limits}), start(t, signaling.Options{Limits: limits})
	here.expect(here.upload("/api/imports", "", "rules.pdf", rules+"\n"), http.StatusRequestEntityTooLarge, "larger than the limit of 575 KiB")

	first := here.importRoom("rules.pdf", rules)
	moved := there.importRoom("room.baize", here.ask("GET /api/rooms/"+first.ID+"/archive", nil, first.owner()).body)
	piece, _ := there.join(moved.URL, "websocket").Entity("piece-1")
	if got := there.ask("GET /api/assets/"+piece.Book.PDF, nil); got.body != rules {
		t.Errorf("the archive brought %d bytes of %d", len(got.body), len(rules))
	}
}

func TestOnlyTheWorkersMayCompileAndTheyMayNotConnect(t *testing.T) {
	f := start(t, signaling.Options{})
	for route, isWorker := range map[string]bool{"/": false, "/static/main-1a.js": false, "/static/pdfjs-1/worker.js": true, "/static/basis-1/worker.js": true} {
		policy := f.ask("GET "+route, nil).header.Get("Content-Security-Policy")
		if !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe-eval") != isWorker || strings.Contains(policy, "connect-src") == isWorker {
			t.Errorf("%s has the policy %q", route, policy)
		}
	}
}
