package signaling

import (
	"encoding/json"
	"io"
	"net/http"

	"github.com/go-chi/chi/v5"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room/scene"
)

// maxScriptBody holds a script and its XML, with each of their bytes escaped.
const maxScriptBody = 4*scene.MaxScriptBytes + maxFields

func (s *Server) routeScripts() {
	rooms := s.options.Host
	s.router.Get("/api/rooms/{id}/scripts", s.asPlayer(func(_ http.ResponseWriter, r *http.Request, id, token string) (any, error) {
		return rooms.Scripts(r.Context(), id, token)
	}))
	s.router.Get("/api/rooms/{id}/script", s.asPlayer(func(_ http.ResponseWriter, r *http.Request, id, token string) (any, error) {
		return rooms.ReadScript(r.Context(), id, token, scriptAddress(r))
	}))
	s.router.Put("/api/rooms/{id}/script", s.asPlayer(s.writeScript))
}

func (s *Server) asPlayer(route func(w http.ResponseWriter, r *http.Request, id, token string) (any, error)) http.HandlerFunc {
	return s.handle(func(w http.ResponseWriter, r *http.Request) error {
		token, err := bearer(r, "a player's token, as Authorization: Bearer")
		if err != nil {
			return err
		}
		answer, err := route(w, r, chi.URLParam(r, "id"), token)
		if err != nil {
			return err
		}
		return writeJSON(w, http.StatusOK, answer)
	})
}

func scriptAddress(r *http.Request) intents.ScriptAddress {
	query := r.URL.Query()
	return intents.ScriptAddress{GUID: query.Get("guid"), Piece: query.Get("piece"), Zone: query.Get("zone")}
}

func (s *Server) writeScript(w http.ResponseWriter, r *http.Request, id, token string) (any, error) {
	// A stranger is turned away before their body is read.
	if _, err := s.options.Host.Scripts(r.Context(), id, token); err != nil {
		return nil, err
	}
	body, err := s.receive(w, r, words.AScript, maxScriptBody)
	if err != nil {
		return nil, err
	}
	defer body.close()
	data, err := io.ReadAll(body)
	if err != nil {
		return nil, err
	}
	var given struct {
		Script, UI *string
		Revision   string
	}
	if json.Unmarshal(data, &given) != nil || given.Script == nil || given.UI == nil {
		return nil, refuse(http.StatusBadRequest, `Send {"script": Lua, "ui": XML}, with the "revision" that you read if you have one.`)
	}
	text := intents.ScriptText{Script: *given.Script, UI: *given.UI, Revision: given.Revision}
	text.ScriptAddress = scriptAddress(r)
	revision, err := s.options.Host.WriteScript(r.Context(), id, token, text)
	return map[string]string{"revision": revision}, err
}
