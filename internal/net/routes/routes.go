// Package routes calls the HTTP routes of a Baize server.
package routes

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
)

// maxAnswer is in bytes, and holds a list of some 200,000 rooms.
const maxAnswer = 64 << 20

// Under is the routes under one URL, which has no slash at its end.
type Under struct {
	URL string
	// Client may be nil.
	Client *http.Client
}

// Refusal is a server's refusal of a request.
type Refusal struct {
	Status int
	// Message is a sentence for a person.
	Message string
}

func (e *Refusal) Error() string { return e.Message }

// Call makes a request, and reads its answer's JSON into answer unless that is nil. Its errors leave
// out the path, since a room's id is a secret.
func (r Under) Call(ctx context.Context, method, path, token, contentType string, body io.Reader, answer any) error {
	base, err := url.Parse(r.URL)
	if err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https" || strings.ContainsAny(r.URL, "?#") {
		return errors.New("a server's URL looks like https://example.org or https://example.org/games")
	}
	request, err := http.NewRequestWithContext(ctx, method, r.URL+path, body)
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
	client := *cmp.Or(r.Client, http.DefaultClient)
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
		return &Refusal{response.StatusCode, fmt.Sprintf("The server redirects to %s://%s. Use that address.", to.Scheme, to.Host)}
	}
	if response.StatusCode/100 != 2 {
		var refusal struct{ Error string }
		_ = decoder.Decode(&refusal) // a proxy's answer is not JSON
		return &Refusal{response.StatusCode, cmp.Or(refusal.Error, fmt.Sprintf("%s answered %s. Is that the address of a Baize server?", base.Host, response.Status))}
	}
	if answer == nil {
		return nil
	}
	if err := decoder.Decode(answer); err != nil {
		return fmt.Errorf("%s did not answer as a Baize server does: %w", base.Host, err)
	}
	return nil
}
