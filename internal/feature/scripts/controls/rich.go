package controls

import (
	"strings"

	"github.com/baize/baize/internal/words"
)

// Span is a run of text in one style.
type Span struct {
	Text      string `json:"text"`
	Bold      bool   `json:"bold,omitempty"`
	Italic    bool   `json:"italic,omitempty"`
	Underline bool   `json:"underline,omitempty"`
	Strike    bool   `json:"strike,omitempty"`
	// Shift is 1 for a superscript and -1 for a subscript.
	Shift int `json:"shift,omitempty"`
	Color Hex `json:"color,omitempty"`
	// Size takes the place of the font's size.
	Size float64 `json:"size,omitempty"`
}

const (
	// longestTag bounds the search for a tag's end.
	longestTag = 48
	// What the limit on text counts for a span, and for an entry of a list, beside their text.
	spanBytes, entryBytes = 32, 16
)

// weigh returns about how many bytes a text takes as spans.
func weigh(text string) int {
	return len(text) + spanBytes*(strings.Count(text, "[")+strings.Count(text, "<"))
}

// Rich parses text with tags in brackets, such as [b] and [ff0000], and with Unity's, such as <b> and
// <color=red>. What is no such tag stays text.
func Rich(text string) []Span {
	var p richParser
	text = strings.ToValidUTF8(text, "\uFFFD")
	for from := 0; ; {
		at := strings.IndexAny(text[from:], "[<")
		if at < 0 {
			p.write(text)
			return p.finish()
		}
		at += from
		end := strings.IndexByte(text[at:min(at+longestTag, len(text))], text[at]+2) // ] and > are two past [ and <
		style := p.current()
		if end < 0 || !p.tag(strings.ToLower(text[at+1:at+end]), text[at] == '[') {
			from = at + 1
			continue
		}
		p.writeIn(style, text[:at])
		if strings.HasPrefix(strings.ToLower(text[at:at+end]), "<br") {
			p.write("\n")
		}
		text, from = text[at+end+1:], 0
	}
}

// Plain returns the text of spans with no styles.
func Plain(spans []Span) string {
	var text strings.Builder
	for _, span := range spans {
		text.WriteString(span.Text)
	}
	return text.String()
}

// MessageKey is the key of a log line that is a script's message.
const MessageKey = "scripts.message"

// Message returns the sentence of printToAll and its kin, to be logged with its text as it is. Its values
// have the spans that a page shows, tinted with color if that is not nil, and whether it is a broadcast.
func Message(text string, color *Color, broadcast bool) words.Sentence {
	spans := Rich(text)
	for i := range spans {
		if spans[i].Color == "" && color != nil {
			spans[i].Color = color.hex()
		}
	}
	return words.Sentence{Key: MessageKey, Text: text, Values: map[string]any{"spans": spans, "broadcast": broadcast}}
}

type richParser struct {
	style  Span
	colors []Hex
	sizes  []float64

	spans []Span
	// open is the style of the text that is in no span yet.
	open Span
	text strings.Builder
}

func (p *richParser) current() Span {
	style := p.style
	style.Color, style.Size = last(p.colors), last(p.sizes)
	return style
}

func (p *richParser) write(text string) { p.writeIn(p.current(), text) }

func (p *richParser) writeIn(style Span, text string) {
	if text != "" && style != p.open {
		p.finish()
		p.open = style
	}
	p.text.WriteString(text)
}

func (p *richParser) finish() []Span {
	if p.text.Len() > 0 {
		span := p.open
		span.Text = p.text.String()
		p.spans = append(p.spans, span)
		p.text.Reset()
	}
	return p.spans
}

// tag applies what stands between a pair of brackets, and reports whether it was a tag.
func (p *richParser) tag(tag string, square bool) bool {
	tag, closes := strings.CutPrefix(tag, "/")
	name, value, _ := strings.Cut(tag, "=")
	value = strings.Trim(value, `"' `)
	switch name = strings.TrimRight(name, "/ "); {
	case name == "b":
		p.style.Bold = !closes
	case name == "i":
		p.style.Italic = !closes
	case name == "u":
		p.style.Underline = !closes
	case name == "s":
		p.style.Strike = !closes
	case name == "sup" || name == "sub":
		p.style.Shift = map[string]int{"sup": 1, "sub": -1}[name]
		if closes {
			p.style.Shift = 0
		}
	case square:
		return p.squareTag(name, closes)
	case name == "color" || name == "textcolor" || name == "textcolor color":
		return nest(&p.colors, parseHex(value), closes)
	case name == "size" || name == "textsize" || name == "textsize size":
		return nest(&p.sizes, min(max(last(parseNumbers(value)), 0), largestFont), closes)
	default:
		return name == "br"
	}
	return true
}

func (p *richParser) squareTag(name string, closes bool) bool {
	if name == "-" {
		return nest(&p.colors, "", true)
	}
	if !closes && (len(name) == 6 || len(name) == 8) && strings.Trim(name, "0123456789abcdef") == "" {
		return nest(&p.colors, parseHex(name), false)
	}
	return name == "c" || name == "url"
}

// nest opens or closes a tag that has a value, and reports whether it had one or needed none.
func nest[T comparable](stack *[]T, value T, closes bool) bool {
	var none T
	if closes {
		*stack = (*stack)[:max(len(*stack)-1, 0)]
	} else if value != none {
		*stack = append(*stack, value)
	}
	return closes || value != none
}

func last[T any](list []T) (item T) {
	if len(list) > 0 {
		return list[len(list)-1]
	}
	return item
}
