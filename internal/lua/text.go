package lua

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
	"unsafe"
)

// A text is a string seen as UTF-16 units, which is how scripts count.
type text struct {
	source string
	units  []uint16 // It is nil for ASCII, where a byte is a unit.
}

func (t *text) len() int {
	if t.units != nil {
		return len(t.units)
	}
	return len(t.source)
}

func (t *text) at(i int) rune {
	if t.units != nil {
		return rune(t.units[i])
	}
	return rune(t.source[i])
}

// text scans a string, unless it is among the last few long ones that were scanned.
func (s *State) text(source string) text {
	long := len(source) > 32
	if long {
		for i, t := range s.texts {
			if len(t.source) == len(source) && unsafe.StringData(t.source) == unsafe.StringData(source) {
				copy(s.texts[1:], s.texts[:i])
				s.texts[0] = t
				return t
			}
		}
	}
	s.chargeBytes(len(source))
	t := text{source: source}
	if !isASCII(source) {
		s.Charge(len(source) / 4)
		s.Alloc(2 * len(source))
		t.units = make([]uint16, 0, len(source))
		for source != "" {
			r, size := decodeRune(source)
			if source = source[size:]; r > 0xFFFF {
				high, low := utf16.EncodeRune(r)
				t.units = append(t.units, uint16(high), uint16(low))
			} else {
				t.units = append(t.units, uint16(r))
			}
		}
	}
	if long {
		copy(s.texts[1:], s.texts[:])
		s.texts[0] = t
	}
	return t
}

func isASCII(source string) bool {
	for i := range len(source) {
		if source[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

var letters = func() (boxes [utf8.RuneSelf]Value) {
	for i := range boxes {
		boxes[i] = string(rune(i))
	}
	return boxes
}()

// substring copies the units from i up to j, so that a short piece keeps no long string alive.
func (s *State) substring(t *text, i, j int) Value {
	switch {
	case i >= j:
		return ""
	case j-i == 1 && t.at(i) < utf8.RuneSelf:
		return letters[t.at(i)]
	}
	b := Builder{State: s}
	b.addUnits(t, i, j)
	return b.String()
}

// decodeRune reads one character of WTF-8.
func decodeRune(source string) (rune, int) {
	if len(source) >= 3 && source[0] == 0xED && source[1]&0xE0 == 0xA0 && source[2]&0xC0 == 0x80 {
		return 0xD000 | rune(source[1]&0x3F)<<6 | rune(source[2]&0x3F), 3
	}
	return utf8.DecodeRuneInString(source)
}

// appendRune writes WTF-8, in which two halves of a pair become one character when they meet.
func appendRune(to []byte, r rune) []byte {
	if !utf16.IsSurrogate(r) {
		return utf8.AppendRune(to, r)
	}
	if n := len(to) - 3; r >= 0xDC00 && n >= 0 && to[n] == 0xED && to[n+1]&0xF0 == 0xA0 {
		high, _ := decodeRune(string(to[n:]))
		return utf8.AppendRune(to[:n], utf16.DecodeRune(high, r))
	}
	return append(to, 0xED, 0x80|byte(r>>6)&0x3F, 0x80|byte(r)&0x3F)
}

// Builder makes a string within a State's budgets.
type Builder struct {
	State *State
	bytes []byte
}

func (b *Builder) reserve(n int) {
	if len(b.bytes)+n <= cap(b.bytes) {
		return
	}
	size := max(len(b.bytes)+n, cap(b.bytes)*3/2, 16)
	b.State.Alloc(size - cap(b.bytes) + stringBytes)
	b.State.chargeBytes(size)
	b.bytes = append(make([]byte, 0, size), b.bytes...)
}

// Add appends a string.
func (b *Builder) Add(piece string) {
	b.reserve(len(piece))
	if piece != "" && piece[0] == 0xED {
		if r, size := decodeRune(piece); size == 3 {
			b.bytes, piece = appendRune(b.bytes, r), piece[size:]
		}
	}
	b.bytes = append(b.bytes, piece...)
}

// AddRune appends a character, or half of a surrogate pair.
func (b *Builder) AddRune(r rune) {
	b.reserve(utf8.UTFMax)
	b.bytes = appendRune(b.bytes, r)
}

func (b *Builder) addUnits(t *text, i, j int) {
	if t.units == nil {
		b.Add(t.source[i:j])
		return
	}
	b.State.Charge((j - i) / 4)
	b.reserve(j - i)
	for _, unit := range t.units[i:j] {
		b.AddRune(rune(unit))
	}
}

// String ends the building.
func (b *Builder) String() string {
	bytes := b.bytes
	if b.bytes = nil; cap(bytes)-len(bytes) > 16+len(bytes)/8 {
		return string(bytes)
	}
	return unsafe.String(unsafe.SliceData(bytes), len(bytes))
}

// collate orders strings much as .NET does for English: marks, then digits, then letters. Case
// only breaks a tie, with the small letter first.
func (s *State) collate(a, b string) int {
	tie, read := 0, 0
	for read < len(a) && read < len(b) && a[read] == b[read] && a[read] < utf8.RuneSelf {
		read++
	}
	s.chargeBytes(read)
	for a, b = a[read:], b[read:]; a != "" && b != ""; {
		s.Charge(1)
		x, m := decodeRune(a)
		y, n := decodeRune(b)
		if order := cmp.Compare(collationKey(x), collationKey(y)); order != 0 {
			return order
		}
		tie = cmp.Or(tie, cmp.Compare(y, x))
		a, b = a[m:], b[n:]
	}
	return cmp.Or(strings.Compare(a, b), tie)
}

func collationKey(r rune) rune {
	if unicode.IsLetter(r) || unicode.IsDigit(r) {
		return unicode.MaxRune + unicode.ToLower(r)
	}
	return r
}
