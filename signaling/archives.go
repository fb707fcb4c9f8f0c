package signaling

import (
	"errors"
	"mime"
	"net/http"

	"github.com/go-chi/chi/v5"

	"github.com/baize/baize/host"
	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/internal/files/intake"
	"github.com/baize/baize/room/scene"
)

func (s *Server) routeArchives() {
	rooms := s.options.Host
	s.router.Get("/api/rooms/{id}/archive", s.asArchive(func(r *http.Request, id, token string) (*scene.Scene, importers.Belongings, error) {
		return rooms.Export(r.Context(), id, token)
	}))
	s.router.Get("/api/rooms/{id}/replay", s.asArchive(func(r *http.Request, id, token string) (*scene.Scene, importers.Belongings, error) {
		return rooms.Replay(r.Context(), id, token)
	}))
	s.router.Get("/api/rooms/{id}/saves/{name}/archive", s.asArchive(func(r *http.Request, id, token string) (*scene.Scene, importers.Belongings, error) {
		return rooms.ExportSave(r.Context(), id, token, saveName(r))
	}))
}

// asArchive is an owner's route that answers with what it exports, and the art of that.
func (s *Server) asArchive(export func(r *http.Request, id, token string) (*scene.Scene, importers.Belongings, error)) http.HandlerFunc {
	return s.handle(func(w http.ResponseWriter, r *http.Request) error {
		token, err := bearer(r, "the room's owner token, as Authorization: Bearer")
		if err != nil {
			return err
		}
		id := chi.URLParam(r, "id")
		table, belongings, err := export(r, id, token)
		if err != nil {
			return err
		}
		w.Header().Set("Content-Type", "application/zip")
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": table.Name + ".baize"}))
		if err := intake.WriteArchive(slowDownload{w}, table, belongings, func(name string) (host.Asset, error) {
			found, err := s.options.Host.Asset(r.Context(), name)
			if errors.Is(err, host.ErrNotFound) {
				return host.Asset{}, s.options.Host.Missing(r.Context(), id)
			}
			return found, err
		}); err != nil {
			panic(http.ErrAbortHandler) // or half an archive would pass for a whole one
		}
		return nil
	})
}
