package client

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/baize/baize/internal/net/routes"
	"github.com/baize/baize/room/scene"
)

// Server makes and deletes rooms, by the routes of docs/manual/http.md.
type Server struct {
	// URL is the address of the server's start page, with its path if it has one.
	URL string
	// CreateKey is for a server that has one.
	CreateKey string
	// HTTPClient is for a caller with its own proxy or certificates.
	HTTPClient *http.Client
}

// Room is a room that was just made. Keep its OwnerToken or OwnerURL: the server gives them only once.
type Room struct {
	ID string `json:"id"`
	// URL is the link for players, and OwnerURL the one that joins as an owner.
	URL        string `json:"url"`
	OwnerURL   string `json:"ownerUrl"`
	OwnerToken string `json:"ownerToken"`
	// Warnings name what was not used in the scene, or had to be repaired.
	Warnings []string `json:"warnings"`
	// Name and Report are set by an import.
	Name   string `json:"name,omitzero"`
	Report Report `json:"report,omitzero"`
}

// Game names a built-in game, such as "chess", and optionally the room.
type Game struct {
	ID   string `json:"game"`
	Name string `json:"name,omitzero"`
}

// HTTPError is a server's refusal of a request. It has a Status, and a Message for a person.
type HTTPError = routes.Refusal

// CreateRoom makes a room of a Game, a scene.Scene, or a scene's JSON as a string or bytes. A refusal
// is an *HTTPError.
func (s Server) CreateRoom(ctx context.Context, table any) (Room, error) {
	text, err := sceneText(table)
	if err != nil {
		return Room{}, fmt.Errorf("the scene is not JSON: %w", err)
	}
	var room Room
	err = s.routes().Call(ctx, http.MethodPost, "/api/rooms", s.CreateKey, "application/json", bytes.NewReader(text), &room)
	return room, err
}

// sceneText leaves text as it is, so that an error's line is the caller's.
func sceneText(table any) ([]byte, error) {
	switch t := table.(type) {
	case string:
		return []byte(t), nil
	case []byte:
		return t, nil
	case json.RawMessage:
		return t, nil
	case *scene.Scene:
		if t != nil {
			return sceneText(*t)
		}
	case scene.Scene:
		t.Version = cmp.Or(t.Version, scene.Version)
		t.Entities = append([]scene.Entity{}, t.Entities...)
		return marshal(t)
	}
	return marshal(table)
}

// DeleteRoom deletes a room and its saves. It needs the room's ID and OwnerToken.
func (s Server) DeleteRoom(ctx context.Context, room Room) error {
	return s.routes().Call(ctx, http.MethodDelete, "/api/rooms/"+url.PathEscape(room.ID), room.OwnerToken, "", nil, nil)
}

func (s Server) routes() routes.Under {
	return routes.Under{URL: strings.TrimRight(s.URL, "/"), Client: s.HTTPClient}
}
