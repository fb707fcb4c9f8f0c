package client

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/baize/baize/room/scene"
)

// maxAnswer bounds the bytes that are read of an answer over HTTP.
const maxAnswer = 64 << 20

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

// HTTPError is a server's refusal of a request.
type HTTPError struct {
	Status int
	// Message is a sentence for a person.
	Message string
}

func (e *HTTPError) Error() string { return e.Message }

// CreateRoom makes a room of a Game, a scene.Scene, or a scene's JSON as a string or bytes. A refusal
// is an *HTTPError.
func (s Server) CreateRoom(ctx context.Context, table any) (Room, error) {
	text, err := sceneText(table)
	if err != nil {
		return Room{}, fmt.Errorf("the scene is not JSON: %w", err)
	}
	var room Room
	err = s.routes().call(ctx, http.MethodPost, "/api/rooms", s.CreateKey, "application/json", bytes.NewReader(text), &room)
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
	return s.routes().call(ctx, http.MethodDelete, "/api/rooms/"+url.PathEscape(room.ID), room.OwnerToken, "", nil, nil)
}

func (s Server) routes() routes { return routes{strings.TrimRight(s.URL, "/"), s.HTTPClient} }

// routes are the addresses under one URL.
type routes struct {
	base   string
	client *http.Client
}

// call makes a request, and reads its answer's JSON into answer unless that is nil. Its errors leave
// out the path, since a room's id is a secret.
func (r routes) call(ctx context.Context, method, path, token, contentType string, body io.Reader, answer any) error {
	base, err := url.Parse(r.base)
	if err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https" || strings.ContainsAny(r.base, "?#") {
		return errors.New("a server's URL looks like https://example.org or https://example.org/games")
	}
	request, err := http.NewRequestWithContext(ctx, method, r.base+path, body)
	if err != nil {
		return err
	}
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	if contentType != "" {
		request.Header.Set("Content-Type", contentType)
	}
	// To follow a redirect would turn the request into a GET, or drop its token.
	client := *cmp.Or(r.client, http.DefaultClient)
	client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	response, err := client.Do(request)
	if failed, ok := errors.AsType[*url.Error](err); ok {
		err = failed.Err
	}
	if err != nil {
		return fmt.Errorf("the request to %s failed: %w", base.Host, err)
	}
	defer response.Body.Close()

	decoder := json.NewDecoder(io.LimitReader(response.Body, maxAnswer))
	if to, err := response.Location(); err == nil && response.StatusCode/100 == 3 {
		return &HTTPError{response.StatusCode, fmt.Sprintf("The server redirects to %s://%s. Use that address.", to.Scheme, to.Host)}
	}
	if response.StatusCode/100 != 2 {
		var refusal struct{ Error string }
		_ = decoder.Decode(&refusal) // a proxy's answer is not JSON
		return &HTTPError{response.StatusCode, cmp.Or(refusal.Error, fmt.Sprintf("%s answered %s.", base.Host, response.Status))}
	}
	if answer == nil {
		return nil
	}
	if err := decoder.Decode(answer); err != nil {
		return fmt.Errorf("%s did not answer as a Baize server does: %w", base.Host, err)
	}
	return nil
}
