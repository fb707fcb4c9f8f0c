package service

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"time"
)

const healthTime = 3 * time.Second

// Check returns nil if a server on this machine that listens on the address is serving, and
// can store changes.
func Check(ctx context.Context, listen string) error {
	name, port, err := net.SplitHostPort(listen)
	if err != nil {
		return err
	}
	if name == "" || net.ParseIP(name).IsUnspecified() {
		name = "127.0.0.1"
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+net.JoinHostPort(name, port)+"/healthz", nil)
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
		return errors.New(strings.TrimSuffix("the server answers "+response.Status+": "+body.Error, ": "))
	}
	return nil
}
