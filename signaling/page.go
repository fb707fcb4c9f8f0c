package signaling

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/go-chi/chi/v5"
)

// The two ways of caching: a file under /static has its content's hash in its name.
const (
	revalidate = "no-cache"
	forever    = "public, max-age=31536000, immutable"
)

// strictTypes are those that a browser insists on, and that Windows's registry often has wrong.
var strictTypes = map[string]string{".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8"}

// page holds the built files by their paths.
type page map[string]*file

func loadPage(files fs.FS, basePath string) (page, error) {
	if files == nil {
		return nil, nil
	}
	loaded := page{}
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || path.Dir(name) == modelFolder {
			return err
		}
		body, err := fs.ReadFile(files, name)
		caching, extension := revalidate, path.Ext(name)
		if strings.HasPrefix(name, "static/") {
			caching = forever
		} else if name == "index.html" {
			body = underBasePath(body, basePath)
		}
		loaded[name] = newFile(body, cmp.Or(strictTypes[extension], mime.TypeByExtension(extension), http.DetectContentType(body)), caching)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("read the page: %w", err)
	}
	return loaded, nil
}

func (s *Server) routePage(p page) {
	serve := func(w http.ResponseWriter, r *http.Request, name string) {
		if f := p[name]; f != nil {
			for pattern, policy := range workerPolicies {
				if isWorker, _ := path.Match(pattern, name); isWorker {
					w.Header().Set("Content-Security-Policy", policy)
				}
			}
			f.serve(w, r)
		} else {
			s.router.NotFoundHandler()(w, r)
		}
	}
	index := func(w http.ResponseWriter, r *http.Request) { serve(w, r, "index.html") }
	s.router.Get("/", index)
	s.router.Get("/admin", index)
	s.router.Get("/admin/", index)
	s.router.Get("/r/{id}", index)
	s.router.Get("/r/{id}/*", index)
	s.router.Get("/waiting.js", func(w http.ResponseWriter, r *http.Request) { serve(w, r, "waiting.js") })
	s.router.Get("/static/*", func(w http.ResponseWriter, r *http.Request) { serve(w, r, "static/"+chi.URLParam(r, "*")) })
}

// serveMissing gives a browser that has opened a wrong address the page, which says so. It reports whether it did.
func (p page) serveMissing(w http.ResponseWriter, r *http.Request) bool {
	index := p["index.html"]
	if index == nil || strings.HasPrefix(r.URL.Path, "/api/") || !strings.Contains(r.Header.Get("Accept"), "text/html") {
		return false
	}
	w.Header().Set("Content-Type", index.contentType)
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(http.StatusNotFound)
	_, _ = w.Write(index.body)
	return true
}

// file is an answer that never changes while the server runs.
type file struct {
	body                       []byte
	gzipped                    func() []byte
	contentType, caching, hash string
}

func newFile(body []byte, contentType, caching string) *file {
	sum := sha256.Sum256(body)
	return &file{
		body: body, contentType: contentType, caching: caching, hash: fmt.Sprintf("%x", sum[:12]),
		gzipped: sync.OnceValue(func() []byte {
			var packed bytes.Buffer
			w, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // fails only for a level out of range
			_, _ = w.Write(body)
			_ = w.Close()
			return packed.Bytes()
		}),
	}
}

func (f *file) serve(w http.ResponseWriter, r *http.Request) {
	header, body, tag := w.Header(), f.body, f.hash
	if acceptsGzip(r) && len(f.gzipped()) < len(body) {
		body, tag = f.gzipped(), tag+"-gzip"
		header.Set("Content-Encoding", "gzip")
	}
	header.Set("Content-Type", f.contentType)
	header.Set("Cache-Control", f.caching)
	header.Set("ETag", strconv.Quote(tag))
	header.Add("Vary", "Accept-Encoding")
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(body))
}

func acceptsGzip(r *http.Request) bool {
	return slices.ContainsFunc(listed(r.Header, "Accept-Encoding"), func(item string) bool {
		coding, parameters, _ := mime.ParseMediaType(item)
		weight, _ := strconv.ParseFloat(cmp.Or(parameters["q"], "1"), 64)
		return coding == "gzip" && weight > 0
	})
}
