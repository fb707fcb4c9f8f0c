// Package download fetches the art that a save names, for the command line. The server never uses it.
package download

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/schollz/progressbar/v3"
	"golang.org/x/sync/errgroup"
)

const (
	atOnce  = 4
	timeout = 2 * time.Minute // for one file
)

// Downloader fetches files a few at a time.
type Downloader struct {
	// FileBytes bounds one file, and TotalBytes all of them.
	FileBytes, TotalBytes int64
	// Progress gets a bar that is drawn again for each file.
	Progress io.Writer
	// allow says why an address may not be dialled. Nil allows only the public internet.
	allow func(netip.AddrPort) error
}

// All fetches the URLs, and passes each outcome to done, one at a time.
func (d Downloader) All(ctx context.Context, urls []string, done func(url string, data []byte, err error)) {
	if len(urls) == 0 {
		return
	}
	bar := progressbar.NewOptions(len(urls), progressbar.OptionSetWriter(d.Progress), progressbar.OptionSetDescription("Downloading"),
		progressbar.OptionShowCount(), progressbar.OptionSetRenderBlankState(true), progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionOnCompletion(func() { fmt.Fprintln(d.Progress) }))
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var (
		fetching errgroup.Group
		mu       sync.Mutex
		total    int64
	)
	client := d.client()
	defer client.CloseIdleConnections()
	fetching.SetLimit(atOnce)
	for _, link := range urls {
		fetching.Go(func() error {
			data, err := d.fetch(ctx, client, link)
			mu.Lock()
			defer mu.Unlock()
			total += int64(len(data))
			if total > d.TotalBytes {
				data, err = nil, fmt.Errorf("past the limit of %s in all", humanize.IBytes(uint64(d.TotalBytes)))
				stop(err)
			}
			done(link, data, err)
			return bar.Add(1)
		})
	}
	_ = fetching.Wait() // a bar that cannot be drawn stops nothing
}

func (d Downloader) fetch(ctx context.Context, client *http.Client, link string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, direct(link), nil)
	if err != nil {
		return nil, errors.New("it is no URL")
	}
	request.Header.Set("User-Agent", "baize-import")
	response, err := client.Do(request)
	if errors.Is(err, errNotPublic) {
		return nil, errNotPublic
	} else if err != nil {
		return nil, errors.Unwrap(err) // without the URL again
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, errors.New(response.Status)
	}
	data, err := io.ReadAll(io.LimitReader(response.Body, d.FileBytes+1))
	start := bytes.ToLower(bytes.TrimSpace(data[:min(len(data), 256)]))
	switch {
	case err != nil:
		return nil, err
	case int64(len(data)) > d.FileBytes:
		return nil, fmt.Errorf("larger than the limit of %s", humanize.IBytes(uint64(d.FileBytes)))
	case bytes.HasPrefix(start, []byte("<!doctype html")), bytes.HasPrefix(start, []byte("<html")):
		return nil, errors.New("it is a web page")
	}
	return data, nil
}

// direct turns a link to a file's page on a sharing site into one to the file.
func direct(link string) string {
	u, err := url.Parse(link)
	if err != nil {
		return link
	}
	switch strings.TrimPrefix(u.Host, "www.") {
	case "dropbox.com":
		query := u.Query()
		query.Set("dl", "1")
		u.RawQuery = query.Encode()
	case "pastebin.com":
		if id := u.Query().Get("i"); id != "" {
			u.Path, u.RawQuery = "/raw/"+id, ""
		} else if !strings.HasPrefix(u.Path, "/raw/") {
			u.Path = "/raw" + u.Path
		}
	}
	return u.String()
}
