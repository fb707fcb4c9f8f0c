package lua

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// A directive is one %-conversion of string.format.
type directive struct {
	flags            string
	width, precision int // The precision is -1 if none is given.
	verb             byte
}

func format(c *Call) []Value {
	rest, b := c.Text(0), Builder{State: c.State}
	for arg := 1; ; {
		plain, after, found := strings.Cut(rest, "%")
		if b.Add(plain); !found {
			return c.Return(b.String())
		}
		c.Charge(16)
		var d directive
		if d, rest = readDirective(c, after); d.verb == '%' {
			b.Add("%")
			continue
		}
		if arg >= len(c.Args) {
			c.ArgError(arg, "no value")
		}
		d.write(c, arg, &b)
		arg++
	}
}

func readDirective(c *Call, source string) (d directive, rest string) {
	rest = strings.TrimLeft(source, "-+ #0")
	d.flags, d.precision = source[:len(source)-len(rest)], -1
	twoDigits := func() (n int) {
		for i := 0; i < 2 && rest != "" && isDigit(rest[0]); i++ {
			n, rest = n*10+int(rest[0]-'0'), rest[1:]
		}
		return n
	}
	if d.width = twoDigits(); strings.HasPrefix(rest, ".") {
		rest = rest[1:]
		d.precision = twoDigits()
	}
	if len(d.flags) > 5 || rest == "" || !strings.Contains("%cdiuoxXeEfgGqs", rest[:1]) {
		c.Errorf("invalid option '%%%s' to 'format'", excerpt(source[:min(len(source)-len(rest)+1, len(source))]))
	}
	d.verb = rest[0]
	return d, rest[1:]
}

func (d directive) write(c *Call, arg int, b *Builder) {
	switch d.verb {
	case 'c':
		d.pad(b, 1, func() { b.AddRune(rune(uint16(c.Int(arg)))) })
	case 's':
		source := c.Describe(c.Args[arg])
		if d.width == 0 && d.precision < 0 {
			b.Add(source)
			return
		}
		t := c.text(source)
		n := t.len()
		if d.precision >= 0 {
			n = min(n, d.precision)
		}
		d.pad(b, n, func() { b.addUnits(&t, 0, n) })
	case 'q':
		quote(b, c.Text(arg))
	default:
		f := c.Number(arg)
		if math.IsNaN(f) || math.IsInf(f, 0) {
			d.pad(b, len(formatNumber(f)), func() { b.Add(formatNumber(f)) })
			return
		}
		digits := d.spell(f)
		c.Charge(len(digits) * (1 + len(digits)/16))
		b.Add(digits)
	}
}

func (d directive) pad(b *Builder, length int, write func()) {
	spaces := strings.Repeat(" ", max(d.width-length, 0))
	if strings.Contains(d.flags, "-") {
		write()
		b.Add(spaces)
		return
	}
	b.Add(spaces)
	write()
}

// spell formats a finite number. The whole-number verbs drop a fraction.
func (d directive) spell(f float64) string {
	var operand any = f
	whole := int64(max(math.MinInt64, min(f, math.MaxInt64-1023)))
	switch d.verb {
	case 'd', 'i', 'u':
		d.verb, operand = 'd', whole
	case 'o', 'x', 'X':
		operand = uint64(whole)
	case 'g', 'G':
		if d.precision < 0 {
			d.precision = 6
		}
	case 'f':
		// .NET rounds a half away from zero, where Go would round it to the even digit.
		if d.precision >= 0 && d.precision < 10 && math.Abs(f) < 1e5 {
			scale := math.Pow10(d.precision)
			operand = math.Round(f*scale) / scale
		}
	}
	layout := "%" + d.flags
	if d.width > 0 {
		layout += strconv.Itoa(d.width)
	}
	if d.precision >= 0 {
		layout += "." + strconv.Itoa(d.precision)
	}
	return fmt.Sprintf(layout+string(d.verb), operand)
}

func quote(b *Builder, source string) {
	b.Add(`"`)
	for source != "" {
		b.State.Charge(1)
		r, size := decodeRune(source)
		switch source = source[size:]; {
		case r == '"' || r == '\\' || r == '\n':
			b.Add(`\`)
			b.AddRune(r)
		case r < ' ' && source != "" && isDigit(source[0]):
			b.Add(`\` + strconv.Itoa(1000 + int(r))[1:])
		case r < ' ':
			b.Add(`\` + strconv.Itoa(int(r)))
		default:
			b.AddRune(r)
		}
	}
	b.Add(`"`)
}
