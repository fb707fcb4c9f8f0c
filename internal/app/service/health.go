package service

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"time"
)

const healthTime = 3 * time.Second

// ErrUnwell starts the error of a server that has said what is wrong.
var ErrUnwell = errors.New("the server answers")

// LocalOrigin returns the way from this machine to a server that listens on the address.
func LocalOrigin(listen string) (string, error) {
	name, port, err := net.SplitHostPort(listen)
	if name == "" || net.ParseIP(name).IsUnspecified() {
		name = "127.0.0.1"
	}
	return "http://" + net.JoinHostPort(name, port), err
}

// Check returns nil if a server on this machine that listens on the address is serving, and
// can store changes.
func Check(ctx context.Context, listen string) error {
	origin, err := LocalOrigin(listen)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, origin+"/healthz", nil)
	if err != nil {
		return err
	}
	// A transport of its own keeps any proxy of the environment out of it.
	client := http.Client{Timeout: healthTime, Transport: &http.Transport{DisableKeepAlives: true}}
	response, err := client.Do(request)
	if err != nil {
		return fmt.Errorf("the server does not answer: %w", err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		var body struct{ Error string }
		_ = json.NewDecoder(io.LimitReader(response.Body, 4<<10)).Decode(&body) // the status says enough without it
		if body.Error == "" {
			return errors.New("the server answers " + response.Status)
		}
		return fmt.Errorf("%w %s: %s", ErrUnwell, response.Status, body.Error)
	}
	return nil
}
