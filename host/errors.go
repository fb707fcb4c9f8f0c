package host

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/internal/store"
	"github.com/baize/baize/internal/words"
)

// Reason is why a Host refuses. It is the word that a bye and an intent's result have for that, so
// a refusal passes from one to another as it is.
type Reason string

func (r Reason) Error() string { return string(r) }

// The commonest reasons. Match them with errors.Is; an error's text is a sentence for a person.
const (
	ErrNotFound    = Reason(intents.NotFound)
	ErrForbidden   = Reason(intents.Forbidden)
	ErrInvalid     = Reason(intents.Invalid)
	ErrConflict    = Reason(intents.Conflict)
	ErrExpired     = Reason(intents.Expired)
	ErrLimit       = Reason(intents.Limit)
	ErrUnavailable = Reason(intents.Unavailable)
)

// ErrMoving is an ErrUnavailable that passes once a node of the cluster has taken the room.
var ErrMoving = fmt.Errorf("%w: moving", ErrUnavailable)

const noStorage = "The server cannot reach its storage, so nothing can be saved. Try again in a moment."

type hostError struct {
	kind error
	said words.Sentence
}

func (e *hostError) Error() string { return e.said.Text }
func (e *hostError) Unwrap() error { return e.kind }

// failure has a message with no key, which is English in every language.
func failure(kind error, message string) error { return failWith(kind, words.Sentence{Text: message}) }

func failWith(kind error, s words.Sentence) error { return &hostError{kind, s} }

// SentenceOf returns an error's text, with its key and values if a Host has worded it.
func SentenceOf(err error) words.Sentence {
	if known, ok := errors.AsType[*hostError](err); ok && known.said.Text == err.Error() {
		return known.said
	}
	return words.Sentence{Text: err.Error()}
}

// Bye returns the message that ends a connection with a sentence.
func Bye(reason string, s words.Sentence) *wire.Bye {
	bye := wire.NewBye(reason, s.Text)
	bye.Key, bye.Values, bye.Phrases = s.Key, s.Values, s.Phrases
	return bye
}

func refused(no *intents.Refusal) error {
	if no == nil {
		return nil
	}
	return failWith(Reason(no.Reason), no.Sentence())
}

// stored words an error of the store, and logs one that a user can do nothing about.
func (h *Host) stored(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, store.ErrNotFound):
		return failWith(ErrNotFound, words.NoSuchRoom)
	case errors.Is(err, store.ErrLeaseLost):
		return failWith(ErrMoving, words.RoomMoving)
	case errors.Is(err, store.ErrFull):
		return failure(ErrLimit, words.Capital(err.Error())+".")
	}
	h.log.Error().Err(err).Msg("the store failed")
	return failure(ErrUnavailable, cannotWrite(err))
}

func cannotWrite(err error) string {
	if errors.Is(err, store.ErrDiskFull) || errors.Is(err, store.ErrFull) {
		cause := err
		if errors.Is(err, store.ErrDiskFull) {
			cause = store.ErrDiskFull // the rest is the database's own wording
		}
		return "Nothing can be saved, because " + cause.Error() + ". Tell whoever runs the server."
	}
	return noStorage
}

// ByeFor tells a peer of an error that a Host has returned.
func ByeFor(err error) *wire.Bye {
	reason, _ := errors.AsType[Reason](err)
	return Bye(string(cmp.Or(reason, ErrUnavailable)), SentenceOf(err))
}
