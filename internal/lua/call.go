package lua

import "fmt"

// Call is what a Go function is given. It and its Args last only until the function returns.
//
// Arguments are numbered from 0. The methods that read one fail the call if it has the wrong type.
type Call struct {
	*State
	Args []Value

	function *Function
	results  [4]Value
}

// Return makes a function's results, with no allocation for a few: return c.Return(x, y).
func (c *Call) Return(values ...Value) []Value { return append(c.results[:0], values...) }

// Arg is an argument, or nil if there are not so many.
func (c *Call) Arg(i int) Value {
	if i < len(c.Args) {
		return c.Args[i]
	}
	return nil
}

// ArgError fails the call over an argument. It does not return.
func (c *Call) ArgError(i int, problem string) {
	c.Errorf("bad argument #%d to '%s' (%s)", i+1, c.function.name, problem)
}

// Expected fails the call because an argument is not what it names, such as "table". It does not return.
func (c *Call) Expected(i int, what string) {
	got := "no value"
	if i < len(c.Args) {
		got = TypeName(c.Args[i])
	}
	c.ArgError(i, fmt.Sprintf("%s expected, got %s", what, got))
}

// Number reads a number, or a string that spells one.
func (c *Call) Number(i int) float64 {
	f, ok := c.toNumber(c.Arg(i))
	if !ok {
		c.Expected(i, "number")
	}
	return f
}

// Int is Number without the fraction, clamped to 32 bits.
func (c *Call) Int(i int) int { return truncate(c.Number(i)) }

// Text reads a string, or spells a number.
func (c *Call) Text(i int) string {
	source, ok := ToString(c.Arg(i))
	if !ok {
		c.Expected(i, "string")
	}
	return source
}

// Table reads a table.
func (c *Call) Table(i int) *Table { return argument[*Table](c, i, "table") }

// Function reads a function.
func (c *Call) Function(i int) *Function { return argument[*Function](c, i, "function") }

func argument[T any](c *Call, i int, what string) T {
	v, ok := c.Arg(i).(T)
	if !ok {
		c.Expected(i, what)
	}
	return v
}

func (c *Call) intOr(i, otherwise int) int {
	if c.Arg(i) == nil {
		return otherwise
	}
	return c.Int(i)
}

func (c *Call) textOr(i int, otherwise string) string {
	if c.Arg(i) == nil {
		return otherwise
	}
	return c.Text(i)
}

// many makes room for n results.
func (c *Call) many(n int) []Value {
	if n <= len(c.results) {
		return c.results[:max(n, 0)]
	}
	if n > maxStack {
		c.Errorf("too many results from '%s'", c.function.name)
	}
	c.Charge(n)
	c.Alloc(n * slotBytes)
	return make([]Value, n)
}
