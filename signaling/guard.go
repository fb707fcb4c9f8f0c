package signaling

import (
	"crypto/sha256"
	"crypto/subtle"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/baize/baize/internal/words"
)

// contentPolicy lets the page run its own files and nothing else. Textures are drawn on canvases
// or unpacked from models, which is why blob: and data: are there.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; " +
	"img-src 'self' blob: data:; media-src 'self' blob: data:; connect-src 'self' blob: data:; " +
	"worker-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

// pdfPolicy is for the worker that parses strangers' PDFs. It may compile its image decoders, and may
// make no request but for the server's scripts.
const pdfPolicy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'"

// basisPolicy is for the worker that reads strangers' KTX2 textures. Its transcoder writes its own bindings as it
// starts, and it may make no request at all.
const basisPolicy = "default-src 'none'; script-src 'unsafe-eval'"

// workerPolicies are by the patterns of the workers' paths.
var workerPolicies = map[string]string{"static/pdfjs-*/worker.js": pdfPolicy, "static/basis-*/worker.js": basisPolicy}

func secureHeaders(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("Permissions-Policy", "microphone=(self), camera=()")
		header.Set("X-Content-Type-Options", "nosniff")
		// A room's address is its secret: no other site and no search engine may learn it.
		header.Set("Referrer-Policy", "same-origin")
		header.Set("X-Robots-Tag", "noindex")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		next.ServeHTTP(w, r)
	})
}

func (s *Server) limitRequests(next http.Handler) http.Handler {
	return s.handle(func(w http.ResponseWriter, r *http.Request) error {
		rate, limit := s.requests, s.options.Limits.RequestsPerMinute
		if strings.HasPrefix(r.URL.Path, assetPath) {
			rate, limit = s.downloads, assetsPerRequest*limit
		}
		if r.URL.Path != healthPath && !rate.Allow(visitorOf(r).Client, time.Now()) {
			return refuseWith(http.StatusTooManyRequests, words.TooManyRequests(limit))
		}
		next.ServeHTTP(w, r)
		return nil
	})
}

// checkOrigin keeps other sites' pages from acting through a player's browser, which may be inside
// a private network. Programs send no Origin, and pass.
func (s *Server) checkOrigin(next http.Handler) http.Handler {
	return s.handle(func(w http.ResponseWriter, r *http.Request) error {
		origin, own := r.Header.Get("Origin"), visitorOf(r).origin()
		same := func(other string) bool { return strings.EqualFold(origin, strings.TrimSuffix(other, "/")) }
		w.Header().Add("Vary", "Origin")
		switch {
		case origin == "" || same(own):
		case slices.ContainsFunc(s.options.AllowedOrigins, same):
			w.Header().Set("Access-Control-Allow-Origin", origin)
			if r.Method == http.MethodOptions {
				w.Header().Set("Access-Control-Allow-Methods", "GET, POST, PUT, DELETE")
				w.Header().Set("Access-Control-Allow-Headers", "Authorization, Content-Type")
				w.WriteHeader(http.StatusNoContent)
				return nil
			}
		case r.Header.Get("Sec-Fetch-Site") == "same-origin" && !strings.HasPrefix(r.URL.Path, "/api/"):
			// The page still loads behind a proxy that hides its name, and can then show the reason.
		default:
			return refuse(http.StatusForbidden, "A page at %.100s may not use the server at %.100s. "+
				"A proxy must pass on the Host header, and another site must be named in --allow-origin.", origin, own)
		}
		next.ServeHTTP(w, r)
		return nil
	})
}

// bearer returns the request's token. what names it in the refusal if there is none.
func bearer(r *http.Request, what string) (string, error) {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	token = strings.TrimSpace(token)
	if token == "" || !strings.EqualFold(scheme, "Bearer") {
		return "", refuse(http.StatusUnauthorized, "This needs %s.", what)
	}
	return token, nil
}

func sameKey(given, key string) bool {
	got, want := sha256.Sum256([]byte(given)), sha256.Sum256([]byte(key))
	return subtle.ConstantTimeCompare(got[:], want[:]) == 1
}
