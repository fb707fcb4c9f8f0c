package lua

import (
	"errors"
	"fmt"
	"runtime/debug"
	"strings"
)

// Kind sorts errors by their cause.
type Kind int

// A script can catch only a Runtime error.
const (
	Runtime     Kind = iota // The script did wrong, or called error.
	Syntax                  // Compile refused the source.
	OutOfSteps              // The budget of steps is spent.
	OutOfMemory             // The scripts hold too much.
	Interrupted             // Options.Interrupt returned an error.
	Internal                // Go code panicked, which is our fault.
)

// Error is the failure of a call or of Compile.
type Error struct {
	Kind Kind
	// Position is where it happened. It is zero if no Lua was running, and has no Env for Syntax.
	Position
	// Message leaves out the position.
	Message string
	// Cause is Interrupt's error, or the panic and Go's stack for Internal.
	Cause error

	value Value // What pcall returns.
}

// Error returns "chunk:line: message".
func (e *Error) Error() string { return e.prefix() + e.Message }

func (e *Error) Unwrap() error { return e.Cause }

func (p Position) prefix() string {
	if p.Line == 0 {
		return ""
	}
	return fmt.Sprintf("%s:%d: ", p.Chunk, p.Line)
}

// raiseSteps is the cost of unwinding Go's stack.
const raiseSteps = 100

// Errorf fails the running Go function with an error at the script's line. It does not return.
func (s *State) Errorf(format string, args ...any) {
	s.raiseAt(s.Caller(), fmt.Sprintf(format, args...))
}

func (s *State) raiseAt(at Position, message string) {
	s.Charge(raiseSteps + len(message)/bytesPerStep)
	s.Alloc(stringBytes + len(at.Chunk) + len(message))
	panic(&Error{Position: at, Message: message, value: at.prefix() + message})
}

// raiseValue fails with a value that pcall returns as it is.
func (s *State) raiseValue(v Value) {
	s.Charge(raiseSteps)
	message, ok := ToString(v)
	if metamethod(v, "__tostring") != nil {
		message = s.Describe(v)
	} else if !ok {
		message = "error object is a " + TypeName(v) + " value"
	}
	panic(&Error{Position: s.Caller(), Message: message, value: v})
}

// Raise fails the running Go function with err, which keeps its own position if it has one.
// It does not return.
func (s *State) Raise(err error) {
	if e, ok := errors.AsType[*Error](err); ok && e.Kind != Syntax {
		s.Charge(raiseSteps)
		panic(e)
	}
	s.Errorf("%v", err)
}

// abort ends the outer call, whatever stands between.
func (s *State) abort(kind Kind, message string, cause error) {
	if s.fatal == nil {
		s.fatal = &Error{Kind: kind, Position: s.Caller(), Message: message, Cause: cause}
	}
	panic(s.fatal)
}

// recovered makes an error of what a panic carried.
func (s *State) recovered(r any) *Error {
	if s.fatal != nil {
		return s.fatal
	}
	if e, ok := r.(*Error); ok {
		return e
	}
	s.fatal = &Error{
		Kind: Internal, Position: s.Caller(),
		Message: fmt.Sprintf("internal error: %v", r), Cause: fmt.Errorf("%v\n%s", r, debug.Stack()),
	}
	return s.fatal
}

// excerpt shortens a script's text for a message.
func excerpt(source string) string {
	if len(source) > 60 {
		return strings.ToValidUTF8(source[:60], "") + "..."
	}
	return source
}
