package signaling

import (
	"encoding/json"
	"net/http"
	"strings"

	"github.com/go-chi/chi/v5"

	"github.com/baize/baize/host"
	"github.com/baize/baize/internal/files/importers"
)

// routeTables adds what an owner can put on a room's table, and the ways to do so.
func (s *Server) routeTables() {
	rooms := s.options.Host
	s.router.Put("/api/rooms/{id}/table", s.handle(s.changeTable))
	s.router.Post("/api/rooms/{id}/copies", s.handle(s.copyRoom))
	s.router.Get("/api/rooms/{id}/library", s.asOwner(func(r *http.Request, id, token string) (any, error) {
		return rooms.Library(r.Context(), id, token)
	}))
	s.router.Get("/api/rooms/{id}/setup", s.asOwner(func(r *http.Request, id, token string) (any, error) {
		return rooms.Saved(r.Context(), id, token, "")
	}))
	snapshot := s.asOwner(func(r *http.Request, id, token string) (any, error) {
		return rooms.Snapshot(r.Context(), id, token, saveName(r))
	})
	s.router.Get("/api/rooms/{id}/setup/snapshot", snapshot)
	s.router.Get("/api/rooms/{id}/saves/{name}/snapshot", snapshot)
}

// owned returns the room and the token of a request, if that is the room's owner's.
func (s *Server) owned(r *http.Request) (id, token string, err error) {
	token, err = bearer(r, "the room's owner token, as Authorization: Bearer")
	if err != nil {
		return "", "", err
	}
	id = chi.URLParam(r, "id")
	return id, token, s.options.Host.Authorize(r.Context(), id, token)
}

func (s *Server) changeTable(w http.ResponseWriter, r *http.Request) error {
	id, token, err := s.owned(r)
	if err != nil {
		return err
	}
	if strings.HasPrefix(strings.ToLower(r.Header.Get("Content-Type")), "multipart/form-data") || r.URL.Query().Has("name") {
		return s.withImport(w, r, nil, func(imported *importers.Result) error {
			changed, err := s.options.Host.ChangeTable(r.Context(), id, token, imported)
			if err != nil {
				return err
			}
			return writeJSON(w, http.StatusOK, map[string]any{"kept": changed.Kept, "warnings": changed.Warnings, "report": imported.Report})
		})
	}
	return s.withScene(w, r, func(body []byte) error {
		changed, err := s.changeTo(r, id, token, body)
		if err != nil {
			return err
		}
		return writeJSON(w, http.StatusOK, changed)
	})
}

// changeTo takes {"save": name}, or what a room can be made from.
func (s *Server) changeTo(r *http.Request, id, token string, body []byte) (host.Changed, error) {
	var request struct {
		Save           *string
		Game, Entities json.RawMessage
	}
	if len(body) <= maxGameRequest && json.Unmarshal(body, &request) == nil && request.Save != nil && request.Entities == nil {
		if *request.Save == "" || request.Game != nil {
			return host.Changed{}, refuse(http.StatusBadRequest, `Send {"save": name}, {"game": id} or a scene.`)
		}
		return s.options.Host.ChangeToSave(r.Context(), id, token, *request.Save)
	}
	table, err := s.sceneOf(body)
	if err != nil {
		return host.Changed{}, err
	}
	return s.options.Host.ChangeTable(r.Context(), id, token, &importers.Result{Scene: table})
}

func (s *Server) copyRoom(w http.ResponseWriter, r *http.Request) error {
	id, token, err := s.owned(r)
	if err != nil {
		return err
	}
	var request struct {
		Save, Name, Key string
		At              *int64
	}
	if err := readFields(r, &request, `{"save": …, "name": …, "key": …} or that with "at" for "save"`); err != nil {
		return err
	}
	r, err = s.mayCreateWith(r, request.Key)
	if err != nil {
		return err
	}
	var created host.Created
	switch {
	case request.At == nil:
		created, err = s.options.Host.Copy(r.Context(), id, token, request.Save, request.Name)
	case request.Save == "":
		created, err = s.options.Host.CopyMoment(r.Context(), id, token, *request.At, request.Name)
	default:
		err = refuse(http.StatusBadRequest, `Send "save" or "at", and not both.`)
	}
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusCreated, s.createdAnswer(w, r, created))
}
