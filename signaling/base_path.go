package signaling

import (
	"bytes"
	"net/http"
	"strings"
)

// stripBasePath takes the base path off a request, so that no route has to know of it.
func (s *Server) stripBasePath(next http.Handler) http.Handler {
	base := s.options.BasePath
	stripped := http.StripPrefix(base, next)
	return s.handle(func(w http.ResponseWriter, r *http.Request) error {
		switch path := r.URL.EscapedPath(); {
		case base == "" || path == healthPath || visitorOf(r).forwarded:
			next.ServeHTTP(w, r)
		case path == base:
			http.Redirect(w, r, base+"/"+strings.TrimPrefix(r.URL.RequestURI(), base), http.StatusTemporaryRedirect)
		case strings.HasPrefix(path, base+"/"):
			stripped.ServeHTTP(w, r)
		default:
			// A redirect would go round in a circle behind a proxy that takes the path off.
			return refuse(http.StatusNotFound, "There is nothing at this address. Baize is under %s/, and a proxy must pass that path on.", base)
		}
		return nil
	})
}

// underBasePath moves the addresses in index.html, from which the page learns the path too.
func underBasePath(index []byte, base string) []byte {
	return bytes.ReplaceAll(index, []byte(`="/`), []byte(`="`+base+`/`))
}
