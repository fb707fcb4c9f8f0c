package plaintext

import (
	"bytes"
	"fmt"
	"iter"
	"regexp"
)

var openingMarks = regexp.MustCompile("^\\s*```\\w*[ \\t]*\\r?\\n")

// WithoutCodeMarks returns text without the ``` lines of Markdown that come along from a chat. Lines
// keep their numbers.
func WithoutCodeMarks(text []byte) []byte {
	marks := openingMarks.Find(text)
	if marks == nil {
		return text
	}
	return bytes.TrimSuffix(bytes.TrimRight(text[len(bytes.TrimRight(marks, "\r\n")):], " \t\r\n"), []byte("```"))
}

// JSON rewrites as strict UTF-8 JSON what people and lax programs write: comments, trailing commas
// and tabs or line breaks in strings. A bare NaN or Infinity becomes a string.
func JSON(data []byte) []byte {
	data = WithoutCodeMarks(UTF8(data))
	out := make([]byte, 0, len(data)+64)
	comma := -1 // the place in out of a comma that nothing has followed yet
	for i := 0; i < len(data); {
		c, from := data[i], len(out)
		switch {
		case c == 0: // as a file is padded after a crash
			i++
			continue
		case c <= ' ':
			out, i = append(out, c), i+1
			continue
		case c == '/' && i+1 < len(data) && (data[i+1] == '/' || data[i+1] == '*'):
			out, i = skipComment(out, data, i)
			continue
		case c == '"':
			out, i = appendString(out, data, i)
		case c == 'N' || c == 'I' || c == '-':
			out, i = appendBareWord(out, data, i)
		default:
			out, i = append(out, c), i+1
		}
		if (c == '}' || c == ']') && comma >= 0 {
			out[comma] = ' '
		}
		comma = -1
		if c == ',' {
			comma = from
		}
	}
	return out
}

// skipComment keeps a comment's line breaks, so that errors name the right line.
func skipComment(out, data []byte, i int) ([]byte, int) {
	end := "\n"
	if data[i+1] == '*' {
		end = "*/"
	}
	_, rest, _ := bytes.Cut(data[i+2:], []byte(end))
	next := len(data) - len(rest)
	return append(out, bytes.Repeat([]byte("\n"), bytes.Count(data[i:next], []byte("\n")))...), next
}

// appendString puts a string's line breaks after it too, for the same reason.
func appendString(out, data []byte, i int) ([]byte, int) {
	out, start := append(out, '"'), i
	for i++; i < len(data); i++ {
		switch c := data[i]; {
		case c == '"':
			breaks := bytes.Repeat([]byte("\n"), bytes.Count(data[start:i], []byte("\n")))
			return append(append(out, c), breaks...), i + 1
		case c == '\\' && i+1 < len(data):
			i++
			out = append(out, c, data[i])
		case c < ' ':
			out = fmt.Appendf(out, `\u%04x`, c)
		default:
			out = append(out, c)
		}
	}
	return out, i
}

func appendBareWord(out, data []byte, i int) ([]byte, int) {
	for _, word := range []string{"NaN", "Infinity", "-Infinity"} {
		if bytes.HasPrefix(data[i:], []byte(word)) {
			return fmt.Appendf(out, "%q", word), i + len(word)
		}
	}
	return append(out, data[i]), i + 1
}

// Unquoted yields the bytes of JSON that stand outside its strings, and so give its shape.
func Unquoted(data []byte) iter.Seq[byte] {
	return func(yield func(byte) bool) {
		quoted := false
		for i := 0; i < len(data); i++ {
			switch c := data[i]; {
			case quoted && c == '\\':
				i++
			case c == '"':
				quoted = !quoted
			case !quoted && !yield(c):
				return
			}
		}
	}
}
