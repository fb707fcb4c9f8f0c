package client

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/baize/baize/internal/net/wire"
)

// Intent is a request of docs/manual/intents.md as plain JSON, such as Intent{"type": "grab", "id": "pawn"}.
// Package intent has a type for each.
type Intent map[string]any

// RefusedError is a Result that is not OK.
type RefusedError struct{ Result }

func (e *RefusedError) Error() string { return e.Message }

// ErrUnsettled means that the table did not come to rest within the host's 15 s.
var ErrUnsettled = errors.New("the table did not come to rest")

// Do sends an intent, such as an intent.Grab or anything else that marshals to one, and waits for its
// result; by then the replica shows its effects. A refusal is also returned as a *RefusedError.
// If the connection drops, the intent is sent again and applied at most once. After any other
// error it may or may not have been applied.
func (c *Client) Do(ctx context.Context, intent any) (Result, error) {
	data, err := marshal(intent)
	if err != nil {
		return Result{}, fmt.Errorf("the intent is not JSON: %w", err)
	}
	r := &request{Request: wire.Request{Type: wire.TypeIntent, Intent: data}}
	if !utf8.Valid(data) {
		r.refuse("invalid", "The intent is not UTF-8.")
	} else if err := c.ask(ctx, r); err != nil {
		return Result{}, err
	}
	if !r.result.OK {
		return r.result, &RefusedError{r.result}
	}
	return r.result, nil
}

// Sync returns once the replica holds every change that the host made before.
func (c *Client) Sync(ctx context.Context) error {
	return c.ask(ctx, &request{Request: wire.Request{Type: wire.TypeBarrier}})
}

// Settle is Sync that also waits until no body moves and the replica has every resting pose.
func (c *Client) Settle(ctx context.Context) error {
	r := &request{Request: wire.Request{Type: wire.TypeBarrier, Settle: true}}
	if err := c.ask(ctx, r); err != nil || r.result.OK {
		return err
	}
	return ErrUnsettled
}

// request is an intent, a barrier or a seek. It gets its number when first sent, and keeps it.
type request struct {
	wire.Request
	answered bool
	result   Result
	past     *wire.Past
}

type requests struct {
	waiting []*request // oldest first
	// open is set while a connection is in sync, and takes requests.
	open bool
	// name tells this client's intents from those of another that plays as the same player.
	name           string
	intentSeq      uint64
	otherSeq       uint64
	maxIntentBytes int
}

func (c *Client) ask(ctx context.Context, r *request) error {
	if err := context.Cause(ctx); err != nil {
		return err
	}
	c.mu.Lock()
	c.requests.waiting = append(c.requests.waiting, r)
	c.submit(r)
	c.mu.Unlock()
	defer func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.requests.waiting = slices.DeleteFunc(c.requests.waiting, func(other *request) bool { return other == r })
	}()
	return c.wait(ctx, func() bool { return r.answered })
}

func (c *Client) submit(r *request) {
	q := &c.requests
	if !q.open || r.answered {
		return
	}
	if q.maxIntentBytes > 0 && len(r.Intent) > q.maxIntentBytes {
		r.refuse("limit", fmt.Sprintf("This intent takes %d bytes, and the limit is %d.", len(r.Intent), q.maxIntentBytes))
		return
	}
	if r.Seq == 0 {
		counter := &q.intentSeq
		if r.Type != wire.TypeIntent {
			counter = &q.otherSeq
		}
		*counter++
		r.Seq = *counter
		if r.Type == wire.TypeIntent {
			r.Client = q.name
		}
	}
	c.transmit(r.Request)
}

// transmit ends a connection that does not take the request; the next one sends what still waits.
func (c *Client) transmit(r wire.Request) {
	if !c.requests.open {
		return
	}
	data, err := marshal(r)
	if err == nil {
		c.stats.BytesOut += int64(len(data))
		err = c.link.Send(data)
	}
	if err != nil {
		// Closing leaves what has arrived, such as a bye, to be read.
		c.link.Close()
	}
}

func (q *requests) welcomed(w *wire.Welcome, samePlayer bool) {
	if q.name == "" {
		q.name = rand.Text()[:8]
	}
	if !samePlayer {
		q.intentSeq = 0
		for _, r := range q.waiting {
			if r.Type == wire.TypeIntent && r.Seq != 0 && !r.answered {
				r.refuse("unavailable", "You were away too long, and joined anew.")
			}
		}
	}
	q.intentSeq = max(q.intentSeq, w.Seq)
	q.maxIntentBytes = w.MaxIntentBytes
}

func (q *requests) answerIntent(answer *wire.Result) error {
	result := Result{JSON: answer.Result}
	if err := json.Unmarshal(answer.Result, &result); err != nil {
		return fmt.Errorf("the host sent an unreadable result: %w", err)
	}
	q.answer(wire.TypeIntent, answer.Seq, result)
	return nil
}

func (q *requests) answerBarrier(answer *wire.Barrier) error {
	q.answer(wire.TypeBarrier, answer.Seq, Result{OK: answer.OK})
	return nil
}

func (q *requests) answer(kind string, seq uint64, result Result) {
	for _, r := range q.waiting {
		if r.Type == kind && r.Seq == seq && !r.answered {
			r.result, r.answered = result, true
		}
	}
}

func (r *request) refuse(reason, message string) {
	r.result, r.answered = Result{Reason: reason, Message: message}, true
	r.result.JSON, _ = marshal(r.result) // strings always marshal
}

// marshal leaves <, > and & alone, whose escapes would count against the limit on an intent's size.
func marshal(value any) ([]byte, error) {
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSpace(buffer.Bytes()), err
}
