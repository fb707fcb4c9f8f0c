package download

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestEachFileHasItsOutcome(t *testing.T) {
	bodies := map[string]string{"/art": "pixels", "/page": " <!DOCTYPE html>", "/huge": strings.Repeat("x", 101)}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/moved" {
			http.Redirect(w, r, "/art", http.StatusFound)
		} else if body, ok := bodies[r.URL.Path]; ok {
			fmt.Fprint(w, body)
		} else {
			http.NotFound(w, r)
		}
	}))
	defer server.Close()
	want := map[string]string{"/art": "pixels", "/moved": "pixels", "/page": "web page", "/huge": "limit of 100 B", "/gone": "404", "/%zz": "no URL"}
	var urls []string
	for path := range want {
		urls = append(urls, server.URL+path)
	}
	var bar strings.Builder
	Downloader{FileBytes: 100, TotalBytes: 1000, Progress: &bar, allow: only(server)}.All(t.Context(), urls, func(url string, data []byte, err error) {
		path := strings.TrimPrefix(url, server.URL)
		if got := fmt.Sprint(string(data), err); !strings.Contains(got, want[path]) {
			t.Errorf("%s gave %q, want %q", path, got, want[path])
		}
		delete(want, path)
	})
	if len(want) > 0 || !strings.Contains(bar.String(), "(6/6)") {
		t.Errorf("%v had no outcome, and the bar is %q", want, bar.String())
	}
}

func TestASharingPageBecomesItsFile(t *testing.T) {
	for link, want := range map[string]string{
		"https://www.dropbox.com/s/k/a%20b.png?dl=0": "https://www.dropbox.com/s/k/a%20b.png?dl=1",
		"http://pastebin.com/raw.php?i=abc":          "http://pastebin.com/raw/abc",
		"https://pastebin.com/abc":                   "https://pastebin.com/raw/abc",
		"https://art.example/a.png?dl=0":             "https://art.example/a.png?dl=0",
	} {
		if got := direct(link); got != want {
			t.Errorf("%s became %s, want %s", link, got, want)
		}
	}
}
