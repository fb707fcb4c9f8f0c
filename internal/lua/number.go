package lua

import (
	"math"
	"strconv"
	"strings"
)

// formatNumber spells a number as .NET does, with at most 15 digits.
func formatNumber(f float64) string {
	switch {
	case math.IsInf(f, 1):
		return "Infinity"
	case math.IsInf(f, -1):
		return "-Infinity"
	case f == math.Trunc(f) && math.Abs(f) < 1e15:
		return strconv.FormatInt(int64(f), 10)
	}
	return strconv.FormatFloat(f, 'G', 15, 64)
}

// parseNumber reads what Lua does and, like .NET, commas between thousands.
func parseNumber(text string) (float64, bool) {
	text = strings.TrimSpace(text)
	sign := 1.0
	if rest, negative := strings.CutPrefix(text, "-"); negative {
		sign, text = -1, rest
	} else {
		text = strings.TrimPrefix(text, "+")
	}
	if text == "" || !isDigit(text[0]) && text[0] != '.' || strings.Contains(text, "_") {
		return 0, false
	}
	if isHexPrefix(text) {
		if !strings.ContainsAny(text, "pP") {
			text += "p0"
		}
		f, err := strconv.ParseFloat(text, 64)
		return sign * f, err == nil
	}
	if strings.Contains(text, ",") {
		fraction := strings.TrimLeft(text, "0123456789,")
		text = strings.ReplaceAll(text[:len(text)-len(fraction)], ",", "") + fraction
	}
	f, ok := parseDecimal(text)
	return sign * f, ok
}

// parseDecimal keeps strconv from its exact arithmetic, which takes a thousand times as long as
// usual. It would turn to that for over 19 digits, and at the two ends of a double's range.
func parseDecimal(text string) (float64, bool) {
	const maxDigits, largest = 19, "17976931348623158"
	mantissa, exponent := text, 0
	if i := strings.IndexAny(text, "eE"); i >= 0 {
		n, err := strconv.ParseInt(text[i+1:], 10, 30)
		if err != nil {
			return 0, false
		}
		mantissa, exponent = text[:i], int(n)
	} else if len(text) <= maxDigits {
		f, err := strconv.ParseFloat(text, 64)
		return f, err == nil
	}
	whole, fraction, _ := strings.Cut(mantissa, ".")
	digits := whole + fraction
	if digits == "" || strings.Trim(digits, "0123456789") != "" {
		return 0, false
	}
	// The number is 0.digits times ten to the exponent.
	digits = strings.TrimLeft(digits, "0")
	exponent += len(digits) - len(fraction)
	scale := 1.0
	switch {
	case digits == "" || exponent < -330:
		return 0, true
	case exponent > 309 || exponent == 309 && digits >= largest:
		return 0, false
	case exponent < -306:
		scale, exponent = 1e-100, exponent+100
	}
	f, err := strconv.ParseFloat("0."+digits[:min(len(digits), maxDigits)]+"e"+strconv.Itoa(exponent), 64)
	return f * scale, err == nil
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isHexPrefix(text string) bool { return len(text) > 1 && text[0] == '0' && text[1]|0x20 == 'x' }

// digitValue is a digit's worth in bases up to 36, and 36 for any other byte.
func digitValue(c byte) int {
	switch {
	case isDigit(c):
		return int(c - '0')
	case 'a' <= c|0x20 && c|0x20 <= 'z':
		return int(c|0x20-'a') + 10
	}
	return 36
}

// truncate drops the fraction. Go leaves the conversion of a huge number to the processor, so
// this clamps it first.
func truncate(f float64) int {
	if math.IsNaN(f) {
		return 0
	}
	return int(max(-math.MaxInt32, min(f, math.MaxInt32)))
}

// remainder is math.Mod, whose time grows with the ratio of its operands.
func (s *State) remainder(a, b float64) float64 {
	if i, j := int32(a), int32(b); float64(i) == a && float64(j) == b && j > 0 {
		return float64(i % j)
	}
	_, high := math.Frexp(a)
	_, low := math.Frexp(b)
	s.Charge(max(high-low, 0))
	return math.Mod(a, b)
}

func (s *State) arithmetic(op opcode, a, b float64) float64 {
	switch op {
	case opAdd:
		return a + b
	case opSub:
		return a - b
	case opMul:
		return a * b
	case opDiv:
		return a / b
	case opPow:
		s.Charge(4)
		return math.Pow(a, b)
	case opNegate:
		return -a
	}
	m := s.remainder(a, b)
	if m != 0 && (m < 0) != (b < 0) {
		m += b
	}
	return m
}
