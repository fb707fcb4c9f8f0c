package signaling

import (
	"net/http"

	"github.com/go-chi/chi/v5"
)

// routePasses adds the links that move a player to another device. A code travels in a body, or in a
// link's fragment, so no proxy logs it.
func (s *Server) routePasses() {
	s.router.Post("/api/rooms/{id}/passes", s.handle(func(w http.ResponseWriter, r *http.Request) error {
		token, err := bearer(r, "a player's token, as Authorization: Bearer")
		if err != nil {
			return err
		}
		var asker struct{ OwnerToken string }
		if err := readFields(r, &asker, `{"ownerToken": …}`); err != nil {
			return err
		}
		id := chi.URLParam(r, "id")
		pass, err := s.options.Host.IssuePass(r.Context(), id, token, asker.OwnerToken)
		if err != nil {
			return err
		}
		return writeJSON(w, http.StatusCreated, map[string]any{"code": pass.Code, "until": pass.Until, "url": s.roomLink(r, id) + "#pass=" + pass.Code})
	}))
	s.router.Post("/api/rooms/{id}/passes/use", s.handle(func(w http.ResponseWriter, r *http.Request) error {
		var pass struct{ Code string }
		if err := readFields(r, &pass, `{"code": …}`); err != nil {
			return err
		}
		who, err := s.options.Host.UsePass(r.Context(), chi.URLParam(r, "id"), pass.Code)
		if err != nil {
			return err
		}
		return writeJSON(w, http.StatusOK, who)
	}))
}
