package lua

import (
	"fmt"
	"strings"
	"time"
)

var osLibrary = standard(map[string]Func{
	"clock":    func(c *Call) []Value { return c.Return(c.options.Now().Sub(c.started).Seconds()) },
	"date":     date,
	"difftime": func(c *Call) []Value { return c.Return(c.Number(0) - c.Number(1)) },
	"time":     timestamp,
}, nil)

// timestamp keeps the fraction of the present second, as MoonSharp does.
func timestamp(c *Call) []Value {
	if c.Arg(0) == nil {
		return c.Return(float64(c.options.Now().UnixMilli()) / 1000)
	}
	const required = -1
	field := func(name string, otherwise int) int {
		if f, ok := c.toNumber(c.Table(0).Field(name)); ok {
			return truncate(f)
		}
		if otherwise == required {
			c.Errorf("field '%s' missing in date table", name)
		}
		return otherwise
	}
	t := time.Date(field("year", required), time.Month(field("month", required)), field("day", required),
		field("hour", 12), field("min", 0), field("sec", 0), 0, time.UTC)
	return c.Return(float64(t.Unix()))
}

// The conversions of os.date that Go has a layout for.
var dateLayouts = map[byte]string{
	'a': "Mon", 'A': "Monday", 'b': "Jan", 'B': "January", 'c': "Mon Jan _2 15:04:05 2006", 'd': "02",
	'D': "01/02/06", 'e': "_2", 'F': "2006-01-02", 'h': "Jan", 'H': "15", 'I': "03", 'j': "002", 'm': "01",
	'M': "04", 'n': "\n", 'p': "PM", 'r': "03:04:05 PM", 'R': "15:04", 'S': "05", 't': "\t", 'T': "15:04:05",
	'x': "01/02/06", 'X': "15:04:05", 'y': "06", 'Y': "2006", 'z': "-0700", 'Z': "MST", '%': "%",
}

func date(c *Call) []Value {
	format, t := strings.TrimPrefix(c.textOr(0, "%c"), "!"), c.options.Now().UTC()
	if c.Arg(1) != nil {
		seconds := c.Number(1)
		if !(-1e12 < seconds && seconds < 1e12) {
			c.ArgError(1, "time out of range")
		}
		t = time.Unix(int64(seconds), 0).UTC()
	}
	if strings.HasPrefix(format, "*t") {
		return c.Return(c.NewRecord("year", integer(t.Year()), "month", integer(int(t.Month())), "day", integer(t.Day()),
			"hour", integer(t.Hour()), "min", integer(t.Minute()), "sec", integer(t.Second()),
			"wday", integer(int(t.Weekday())+1), "yday", integer(t.YearDay()), "isdst", false))
	}
	b := Builder{State: c.State}
	for {
		c.Charge(10)
		plain, rest, found := strings.Cut(format, "%")
		if b.Add(plain); !found {
			return c.Return(b.String())
		}
		if rest == "" || datePart(t, rest[0]) == "" {
			c.ArgError(0, "invalid conversion specifier")
		}
		b.Add(datePart(t, rest[0]))
		format = rest[1:]
	}
}

func datePart(t time.Time, conversion byte) string {
	sinceSunday := int(t.Weekday())
	sinceMonday := (sinceSunday + 6) % 7
	year, week := t.ISOWeek()
	switch conversion {
	case 'u':
		return fmt.Sprint(sinceMonday + 1)
	case 'w':
		return fmt.Sprint(sinceSunday)
	case 'G':
		return fmt.Sprint(year)
	case 'C':
		return fmt.Sprintf("%02d", t.Year()/100)
	case 'U':
		return fmt.Sprintf("%02d", (t.YearDay()+6-sinceSunday)/7)
	case 'V':
		return fmt.Sprintf("%02d", week)
	case 'W':
		return fmt.Sprintf("%02d", (t.YearDay()+6-sinceMonday)/7)
	}
	return t.Format(dateLayouts[conversion])
}
