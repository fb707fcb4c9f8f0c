package signaling

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/go-chi/chi/v5"

	"github.com/baize/baize/host"
	"github.com/baize/baize/internal/words"
)

const (
	adminPath = "/api/admin/"
	// wrongAdminKeys may come from one address in a minute.
	wrongAdminKeys = 10
	listedRoom     = "{room:[0-9a-f]{64}}"
)

// onRoomsNode matches the admin's routes that only the room's node can answer.
var onRoomsNode = regexp.MustCompile(`^` + adminPath + `rooms/([0-9a-f]{64})(/owner-link)?$`)

// checkAdmin guards all under adminPath, before a request can load a room or go to another node.
func (s *Server) checkAdmin(next http.Handler) http.Handler {
	return s.handle(func(w http.ResponseWriter, r *http.Request) error {
		if strings.HasPrefix(r.URL.Path, adminPath) {
			if err := s.mayAdminister(r); err != nil {
				return err
			}
		}
		next.ServeHTTP(w, r)
		return nil
	})
}

func (s *Server) mayAdminister(r *http.Request) error {
	if s.options.AdminKey == "" {
		return refuse(http.StatusNotFound, "This server has no admin. Start it with --admin-key to have one.")
	}
	key, err := bearer(r, "the server's admin key")
	if err != nil {
		return err
	}
	// The right key waits too, or the answer would still tell a guess from it.
	if s.adminGuesses.Spent(visitorOf(r).Client, time.Now()) {
		return refuse(http.StatusTooManyRequests, "Your address has sent %d wrong admin keys. Wait a minute.", wrongAdminKeys)
	}
	if !sameKey(key, s.options.AdminKey) {
		s.adminGuesses.Allow(visitorOf(r).Client, time.Now())
		return refuseWith(http.StatusForbidden, words.WrongAdminKey)
	}
	return nil
}

func (s *Server) routeAdmin() {
	admin := s.options.Host.Admin()
	keep := func(kept bool) http.HandlerFunc {
		return s.answer(func(r *http.Request) (any, error) { return nil, admin.Keep(r.Context(), chi.URLParam(r, "room"), kept) })
	}
	s.router.Get(adminPath+"rooms", s.answer(s.listRooms))
	s.router.Delete(adminPath+"rooms/"+listedRoom, s.answer(func(r *http.Request) (any, error) {
		return nil, admin.Delete(r.Context(), chi.URLParam(r, "room"))
	}))
	s.router.Put(adminPath+"rooms/"+listedRoom+"/kept", keep(true))
	s.router.Delete(adminPath+"rooms/"+listedRoom+"/kept", keep(false))
	s.router.Post(adminPath+"rooms/"+listedRoom+"/owner-link", s.answer(func(r *http.Request) (any, error) {
		made, err := admin.NewOwnerLink(r.Context(), chi.URLParam(r, "room"), r.URL.Query().Get("link"))
		return map[string]string{"id": made.ID, "ownerUrl": s.ownerLink(r, made.ID, made.OwnerToken), "ownerToken": made.OwnerToken}, err
	}))
	s.router.Get(adminPath+"members", s.answer(func(r *http.Request) (any, error) { return admin.Members(r.Context()) }))
	s.router.Post(adminPath+"members", s.answer(s.addMember))
	s.router.Delete(adminPath+"members", s.answer(func(r *http.Request) (any, error) {
		return nil, admin.Revoke(r.Context(), r.URL.Query().Get("name"))
	}))
}

func (s *Server) listRooms(r *http.Request) (any, error) {
	all, err := s.options.Host.Admin().Rooms(r.Context())
	if err != nil || !r.URL.Query().Has("link") {
		return all, err
	}
	stored, err := s.options.Host.Find(r.Context(), r.URL.Query().Get("link"))
	all.Rooms = slices.DeleteFunc(all.Rooms, func(listed host.Listed) bool { return listed.ID != stored })
	if err == nil && len(all.Rooms) == 0 || statusOf(err) == http.StatusNotFound {
		err = refuse(http.StatusNotFound, "No room here has that link.")
	}
	return all, err
}

func (s *Server) addMember(r *http.Request) (any, error) {
	if s.options.CreateKey == "" {
		return nil, refuse(http.StatusConflict, "Anyone may make rooms on this server, so a key would do nothing. Start it with --create-key first.")
	}
	var member struct{ Name string }
	if err := readFields(r, &member, `{"name": …}`); err != nil {
		return nil, err
	}
	key, err := s.options.Host.Admin().AddMember(r.Context(), member.Name)
	return map[string]string{"name": member.Name, "key": key}, err
}
