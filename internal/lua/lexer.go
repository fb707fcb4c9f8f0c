package lua

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A token's kind is its own spelling for a keyword or a symbol, or else one of these.
const (
	tokenName   = "<name>"
	tokenNumber = "<number>"
	tokenString = "<string>"
	tokenEnd    = "<eof>"
)

type token struct {
	kind   string
	text   string // A name, or a string's contents.
	number float64
	line   int32
	start  int
}

type lexer struct {
	source string
	at     int
	line   int32
	tokens int
}

var keywords = func() map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(`and break do else elseif end false for function goto if in
		local nil not or repeat return then true until while`) {
		set[word] = true
	}
	return set
}()

func syntaxError(line int32, format string, args ...any) {
	panic(&Error{Kind: Syntax, Position: Position{Line: int(line)}, Message: fmt.Sprintf(format, args...)})
}

func (l *lexer) peek() byte {
	if l.at < len(l.source) {
		return l.source[l.at]
	}
	return 0
}

func (l *lexer) scan() token {
	l.skipBlanks()
	if l.tokens++; l.tokens > maxTokens {
		syntaxError(l.line, "the script has more than %d words and symbols", maxTokens)
	}
	t, rest := token{line: l.line, start: l.at}, l.source[l.at:]
	r, size := utf8.DecodeRuneInString(rest)
	switch {
	case rest == "":
		t.kind = tokenEnd
	case r == '_' || unicode.IsLetter(r):
		after := strings.TrimLeftFunc(rest, func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) })
		t.kind, t.text = tokenName, rest[:len(rest)-len(after)]
		if l.at += len(t.text); keywords[t.text] {
			t.kind = t.text
		}
	case isDigit(rest[0]) || r == '.' && len(rest) > 1 && isDigit(rest[1]):
		t.kind, t.number = tokenNumber, l.number()
	case r == '"' || r == '\'':
		t.kind, t.text = tokenString, l.quoted()
	case longBracket(rest) >= 0:
		t.kind, t.text = tokenString, strings.TrimPrefix(strings.ReplaceAll(l.long("string"), "\r", ""), "\n")
	default:
		if t.kind = symbol(rest); t.kind == "" {
			syntaxError(l.line, "unexpected symbol near %q", rest[:size])
		}
		l.at += len(t.kind)
	}
	return t
}

func symbol(rest string) string {
	if strings.HasPrefix(rest, "...") {
		return "..."
	}
	switch pair := rest[:min(2, len(rest))]; pair {
	case "==", "~=", "!=", "<=", ">=", "..", "::":
		return pair
	}
	if strings.Contains("+-*/%^#<>=(){}[];:,.|", rest[:1]) {
		return rest[:1]
	}
	return ""
}

func (l *lexer) skipSpace() {
	for {
		r, size := utf8.DecodeRuneInString(l.source[l.at:])
		if !unicode.IsSpace(r) && r != '\uFEFF' {
			return
		}
		if l.at += size; r == '\n' {
			l.line++
		}
	}
}

func (l *lexer) skipBlanks() {
	for l.skipSpace(); strings.HasPrefix(l.source[l.at:], "--"); l.skipSpace() {
		if l.at += 2; longBracket(l.source[l.at:]) >= 0 {
			l.long("comment")
		} else {
			l.skipLine()
		}
	}
}

func (l *lexer) skipLine() {
	line, _, _ := strings.Cut(l.source[l.at:], "\n")
	l.at += len(line)
}

// longBracket counts the equals signs of an opening long bracket, and is -1 for anything else.
func longBracket(rest string) int {
	rest, opens := strings.CutPrefix(rest, "[")
	if !opens {
		return -1
	}
	if after := strings.TrimLeft(rest, "="); strings.HasPrefix(after, "[") {
		return len(rest) - len(after)
	}
	return -1
}

func (l *lexer) long(what string) string {
	level := longBracket(l.source[l.at:])
	body, _, closed := strings.Cut(l.source[l.at+level+2:], "]"+strings.Repeat("=", level)+"]")
	if !closed {
		syntaxError(l.line, "unfinished long %s", what)
	}
	l.at += len(body) + 2*(level+2)
	l.line += int32(strings.Count(body, "\n"))
	return body
}

// number stops at the first character that cannot go on, so "1then" is two tokens, as in MoonSharp.
func (l *lexer) number() float64 {
	start, base, exponent := l.at, 10, byte('e')
	if isHexPrefix(l.source[l.at:]) {
		l.at, base, exponent = l.at+2, 16, 'p'
	}
	digits := func(base int) {
		for digitValue(l.peek()) < base {
			l.at++
		}
	}
	if digits(base); l.peek() == '.' {
		l.at++
		digits(base)
	}
	if l.peek()|0x20 == exponent {
		if l.at++; l.peek() == '+' || l.peek() == '-' {
			l.at++
		}
		digits(10)
	}
	f, ok := parseNumber(l.source[start:l.at])
	if !ok {
		syntaxError(l.line, "malformed number near '%s'", excerpt(l.source[start:l.at]))
	}
	return f
}

func (l *lexer) quoted() string {
	quote, start := l.peek(), l.at
	var contents []byte
	for l.at++; ; {
		c := l.peek()
		if l.at == len(l.source) || c == '\n' || c == '\r' {
			syntaxError(l.line, "unfinished string near '%s'", excerpt(l.source[start:l.at]))
		}
		switch l.at++; {
		case c == quote:
			return string(contents)
		case c == '\\' && l.at < len(l.source):
			contents = l.escape(contents)
		default:
			contents = append(contents, c)
		}
	}
}

// escape reads what follows a backslash. A number names a character, and never a byte of one.
func (l *lexer) escape(to []byte) []byte {
	c, start := l.peek(), l.at
	code := func(base, most int, limit uint64) rune {
		from := l.at
		for l.at-from < most && digitValue(l.peek()) < base {
			l.at++
		}
		n, err := strconv.ParseUint(l.source[from:l.at], base, 32)
		if err != nil || n > limit || c == 'x' && l.at-from < most {
			syntaxError(l.line, "invalid escape sequence near '\\%s'", l.source[start:l.at])
		}
		return rune(n)
	}
	if isDigit(c) {
		return appendRune(to, code(10, 3, 255))
	}
	l.at++
	if i := strings.IndexByte(`abfnrtv\"'[]/`, c); i >= 0 {
		return append(to, "\a\b\f\n\r\t\v\\\"'[]/"[i])
	}
	switch {
	case c == '\r' || c == '\n':
		if l.line++; c == '\r' && l.peek() == '\n' {
			l.at++
		}
		return append(to, '\n')
	case c == 'z':
		l.skipSpace()
		return to
	case c == 'x':
		return appendRune(to, code(16, 2, 255))
	case c == 'u' && l.peek() == '{':
		l.at++
		if r := code(16, 8, unicode.MaxRune); l.peek() == '}' {
			l.at++
			return appendRune(to, r)
		}
	}
	syntaxError(l.line, "invalid escape sequence near '\\%s'", strings.ToValidUTF8(l.source[start:l.at], ""))
	return nil
}
