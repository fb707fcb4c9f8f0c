package signaling

import (
	"errors"
	"net/http"
	"time"

	"github.com/baize/baize/host"
	"github.com/baize/baize/internal/words"
)

// mayCreate returns the request as that of the member whose key it has, if any.
func (s *Server) mayCreate(r *http.Request) (*http.Request, error) {
	key, _ := bearer(r, "a key") // most servers need none
	return s.mayCreateWith(r, key)
}

// mayCreateWith counts an attempt before it checks the key, so that keys cannot be guessed quickly.
func (s *Server) mayCreateWith(r *http.Request, key string) (*http.Request, error) {
	if !s.creations.Allow(visitorOf(r).Client, time.Now()) {
		return nil, refuseWith(http.StatusTooManyRequests, words.TooManyRooms(s.options.Limits.RoomsPerHour))
	}
	return s.checkCreateKey(r, key)
}

func (s *Server) checkCreateKey(r *http.Request, key string) (*http.Request, error) {
	if s.options.CreateKey == "" || sameKey(key, s.options.CreateKey) {
		return r, nil
	}
	if key == "" {
		return nil, refuseWith(http.StatusUnauthorized, words.NeedsCreateKey)
	}
	ctx, err := s.options.Host.AsMember(r.Context(), key)
	if errors.Is(err, host.ErrNotFound) {
		err = refuseWith(http.StatusForbidden, words.WrongCreateKey)
	}
	return r.WithContext(ctx), err
}

// mayPreview admits whoever could make a room now. Only a wrong key counts as an attempt.
func (s *Server) mayPreview(r *http.Request) error {
	key, _ := bearer(r, "a key")
	if _, err := s.checkCreateKey(r, key); err == nil && !s.creations.Spent(visitorOf(r).Client, time.Now()) {
		return nil
	}
	_, err := s.mayCreateWith(r, key)
	return err
}
