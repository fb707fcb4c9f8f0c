package signaling

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"time"

	"github.com/baize/baize/host"
	"github.com/baize/baize/internal/files/slips"
	"github.com/baize/baize/internal/words"
)

// drainTime is how long the rest of a refused request is read and dropped.
const drainTime = 2 * time.Second

// refusal is an error with its HTTP status. Its text is a sentence for a person.
type refusal struct {
	status int
	said   words.Sentence
	// faults are those of a scene's file.
	faults []slips.Fault
}

func (r *refusal) Error() string { return r.said.Text }

// refuse has a message with no key, which is English in every language.
func refuse(status int, format string, args ...any) error {
	return refuseWith(status, words.Sentence{Text: fmt.Sprintf(format, args...)})
}

func refuseWith(status int, s words.Sentence) error { return &refusal{status: status, said: s} }

// handle lets a route return its error, whose type decides what the client is told.
func (s *Server) handle(route func(http.ResponseWriter, *http.Request) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if err := route(w, r); err != nil {
			s.fail(w, r, err)
		}
	}
}

// answer is handle for a route that answers with JSON. A nil answer is sent as 204.
func (s *Server) answer(route func(*http.Request) (any, error)) http.HandlerFunc {
	return s.handle(func(w http.ResponseWriter, r *http.Request) error {
		answer, err := route(r)
		switch {
		case err != nil:
			return err
		case answer != nil:
			return writeJSON(w, http.StatusOK, answer)
		}
		w.WriteHeader(http.StatusNoContent)
		return nil
	})
}

// statuses are for the host's reasons. Any other of its reasons is a bad request.
var statuses = map[host.Reason]int{
	host.ErrNotFound:    http.StatusNotFound,
	host.ErrForbidden:   http.StatusForbidden,
	host.ErrConflict:    http.StatusConflict,
	host.ErrExpired:     http.StatusGone,
	host.ErrLimit:       http.StatusRequestEntityTooLarge,
	host.ErrUnavailable: http.StatusServiceUnavailable,
}

func statusOf(err error) int {
	if known, ok := errors.AsType[*refusal](err); ok {
		return known.status
	}
	if reason, ok := errors.AsType[host.Reason](err); ok {
		return cmp.Or(statuses[reason], http.StatusBadRequest)
	}
	if errors.Is(err, context.Canceled) {
		return http.StatusServiceUnavailable
	}
	return http.StatusInternalServerError
}

func (s *Server) fail(w http.ResponseWriter, r *http.Request, err error) {
	status, said := statusOf(err), host.SentenceOf(err)
	known, ours := errors.AsType[*refusal](err)
	if ours && known.said.Text == said.Text {
		said = known.said
	}
	switch status {
	case http.StatusInternalServerError:
		s.options.Log.Error().Err(err).Str("route", routeOf(r)).Msg("A request failed")
		said = words.ServerFailed
	case http.StatusUnauthorized:
		w.Header().Set("WWW-Authenticate", "Bearer")
	case http.StatusTooManyRequests:
		w.Header().Set("Retry-After", "60")
	}
	answer := map[string]any{"error": said.Text}
	if said.Key != "" {
		answer["key"] = said.Key
	}
	if said.Values != nil {
		answer["values"] = said.Values
	}
	if said.Phrases != nil {
		answer["phrases"] = said.Phrases
	}
	if ours && known.faults != nil {
		answer["faults"] = known.faults
	}
	if r.ContentLength == 0 {
		_ = writeJSON(w, status, answer)
		return
	}
	// Many clients read no answer until they have sent the whole body, and a hang-up would show
	// them a broken pipe in place of the reason.
	control := http.NewResponseController(w)
	_ = control.EnableFullDuplex()
	w.Header().Set("Connection", "close")
	_ = writeJSON(w, status, answer)
	dropBody(control, r)
}

// dropBody sends the answer, and then reads what is left of the request.
func dropBody(control *http.ResponseController, r *http.Request) {
	_ = control.Flush()
	_ = control.SetReadDeadline(time.Now().Add(drainTime))
	_, _ = io.Copy(io.Discard, r.Body)
}

// writeJSON fails only before it has written anything.
func writeJSON(w http.ResponseWriter, status int, value any) error {
	body, err := json.Marshal(value)
	if err != nil {
		return err
	}
	body = append(body, '\n')
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	w.Header().Set("Cache-Control", "no-store")
	if len(body) > smallBody {
		_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(largeBodyTime))
	}
	w.WriteHeader(status)
	_, _ = w.Write(body)
	return nil
}
