package signaling

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/go-chi/chi/v5"

	"github.com/baize/baize/host"
	"github.com/baize/baize/internal/files/intake"
	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// maxGameRequest is the size in bytes above which a body can only be a scene.
const maxGameRequest = 4 << 10

// largeScene is the size in bytes above which a scene waits its turn with the imports.
const largeScene = 1 << 20

func (s *Server) routeRooms() {
	s.router.Post("/api/rooms", s.handle(s.createRoom))
	s.router.Get("/api/rooms/{id}", s.handle(func(w http.ResponseWriter, r *http.Request) error {
		token, _ := bearer(r, "a token") // an open room needs none
		info, err := s.options.Host.Info(r.Context(), chi.URLParam(r, "id"), token)
		if err != nil {
			return err
		}
		if info == nil {
			return writeJSON(w, http.StatusOK, json.RawMessage(`{"settings":{"closed":true},"players":[]}`))
		}
		return writeJSON(w, http.StatusOK, info)
	}))
	s.router.Post("/api/rooms/{id}/owner-link", s.asOwner(s.replaceOwnerLink))
	s.router.Delete("/api/rooms/{id}", s.asOwner(func(r *http.Request, id, token string) (any, error) {
		return nil, s.options.Host.Delete(r.Context(), id, token)
	}))
}

// asOwner is a route that passes the owner's token on to the host, which checks it.
func (s *Server) asOwner(route func(r *http.Request, id, token string) (answer any, err error)) http.HandlerFunc {
	return s.answer(func(r *http.Request) (any, error) {
		token, err := bearer(r, "the room's owner token, as Authorization: Bearer")
		if err != nil {
			return nil, err
		}
		return route(r, chi.URLParam(r, "id"), token)
	})
}

func (s *Server) replaceOwnerLink(r *http.Request, id, token string) (any, error) {
	var asker struct{ Token string }
	if err := readFields(r, &asker, `{"token": …} with the token of the player who stays an owner`); err != nil {
		return nil, err
	}
	fresh, err := s.options.Host.ReplaceOwnerToken(r.Context(), id, token, asker.Token)
	return map[string]string{"ownerUrl": s.ownerLink(r, id, fresh), "ownerToken": fresh}, err
}

func (s *Server) roomLink(r *http.Request, id string) string {
	return visitorOf(r).origin() + s.options.BasePath + "/r/" + id
}

func (s *Server) ownerLink(r *http.Request, id, token string) string {
	return s.roomLink(r, id) + "#owner=" + token
}

func (s *Server) createRoom(w http.ResponseWriter, r *http.Request) error {
	r, err := s.mayCreate(r)
	if err != nil {
		return err
	}
	return s.withScene(w, r, func(body []byte) error {
		start, err := s.sceneOf(body)
		if err != nil {
			return err
		}
		created, err := s.options.Host.Create(r.Context(), start)
		if err != nil {
			return err
		}
		return writeJSON(w, http.StatusCreated, s.createdAnswer(w, r, created))
	})
}

// withScene reads a scene's text, and calls use while the memory for opening it is accounted for.
func (s *Server) withScene(w http.ResponseWriter, r *http.Request, use func([]byte) error) error {
	body, err := s.receive(w, r, words.AScene, s.options.Limits.Files.SceneBytes)
	if err != nil {
		return err
	}
	defer body.close()
	kept, err := body.keep(body)
	if err != nil {
		return err
	}
	open := func() error {
		share := s.options.Host.FileMemory().Open(r.Context())
		defer share.Close()
		if err := share.Take(intake.TextMemory(kept.Size())); err != nil {
			return cannotBe("opened", err)
		}
		text := make([]byte, kept.Size())
		if _, err := io.ReadFull(kept, text); err != nil {
			return err
		}
		if err := share.Take(intake.RecordsMemory(text)); err != nil {
			return cannotBe("opened", err)
		}
		return use(text)
	}
	if kept.Size() > largeScene {
		return s.inTurn(r, open)
	}
	return open()
}

func (s *Server) createdAnswer(w http.ResponseWriter, r *http.Request, created host.Created) map[string]any {
	url := s.roomLink(r, created.ID)
	w.Header().Set("Location", url)
	return map[string]any{
		"id":         created.ID,
		"url":        url,
		"ownerUrl":   s.ownerLink(r, created.ID, created.OwnerToken),
		"ownerToken": created.OwnerToken,
		"warnings":   created.Warnings,
	}
}

// sceneOf reads a scene, or {"game": id} with an optional name.
func (s *Server) sceneOf(body []byte) (*scene.Scene, error) {
	var request struct {
		Game     *string
		Name     string
		Entities json.RawMessage
	}
	if len(body) > maxGameRequest || json.Unmarshal(body, &request) != nil || request.Game == nil || request.Entities != nil {
		parsed, err := intake.ReadScene(body, s.options.Host.Vet)
		if err != nil {
			return nil, cannotBe("opened", err)
		}
		return parsed, nil
	}
	game, ok := catalog.Game(*request.Game)
	if !ok {
		var ids []string
		for _, known := range catalog.Games() {
			ids = append(ids, known.ID)
		}
		return nil, refuse(http.StatusBadRequest, "There is no game %.40q. The games are %s.", *request.Game, strings.Join(ids, ", "))
	}
	game.Name = cmp.Or(request.Name, game.Name)
	var fields map[string]json.RawMessage
	_ = json.Unmarshal(body, &fields) // it was read above
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		if !strings.EqualFold(key, "game") && !strings.EqualFold(key, "name") {
			game.Slips = append(game.Slips, fmt.Sprintf(`%.40q is not used. A built-in game takes only a "name".`, key))
		}
	}
	return game, nil
}
