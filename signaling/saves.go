package signaling

import (
	"net/http"
	"net/url"

	"github.com/go-chi/chi/v5"
)

func (s *Server) routeSaves() {
	const named = "/api/rooms/{id}/saves/{name}"
	rooms := s.options.Host
	s.router.Get("/api/rooms/{id}/save", s.asOwner(func(r *http.Request, id, token string) (any, error) {
		return rooms.Save(r.Context(), id, token)
	}))
	s.router.Get("/api/rooms/{id}/saves", s.asOwner(func(r *http.Request, id, token string) (any, error) {
		return rooms.Saves(r.Context(), id, token)
	}))
	s.router.Put(named, s.asOwner(func(r *http.Request, id, token string) (any, error) {
		return nil, rooms.SaveAs(r.Context(), id, token, saveName(r))
	}))
	s.router.Get(named, s.asOwner(func(r *http.Request, id, token string) (any, error) {
		return rooms.Saved(r.Context(), id, token, saveName(r))
	}))
	s.router.Delete(named, s.asOwner(func(r *http.Request, id, token string) (any, error) {
		return nil, rooms.DeleteSave(r.Context(), id, token, saveName(r))
	}))
}

// saveName undoes the escapes, which chi leaves in exactly when the path has a raw form.
func saveName(r *http.Request) string {
	name := chi.URLParam(r, "name")
	if plain, err := url.PathUnescape(name); err == nil && r.URL.RawPath != "" {
		return plain
	}
	return name
}
