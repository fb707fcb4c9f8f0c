package scripts

import (
	"strings"

	"github.com/baize/baize/internal/lua"
)

// member is a function or a variable of a class.
type member struct {
	name string
	// idle marks one that is accepted without effect. It is named once in the owners' console when it is used.
	idle bool
	// old marks a spelling that the manual no longer has.
	old    bool
	method func(self any, c *call) any
	get    func(self any, c *call) any
	set    func(self any, to arg)
}

// class is the members of one kind of userdata. It never changes, so all rooms share it.
type class struct {
	name    string
	members []*member
	// byName also has each name folded, since MoonSharp takes get_name and GetName for getName.
	byName map[string]*member
	// other answers for a key that names no member.
	other func(rt *runtime, key string) lua.Value
}

func folded(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

func (k *class) find(name string) *member {
	if m := k.byName[name]; m != nil || len(name) > 100 {
		return m
	}
	return k.byName[folded(name)]
}

// members adds to a class whose instances stand for a T.
type members[T any] struct {
	*class
	idle, old bool
}

func newClass[T any](all *[]*class, name string) members[T] {
	k := &class{name: name, byName: map[string]*member{}}
	*all = append(*all, k)
	return members[T]{class: k}
}

// inert adds members that are accepted without effect, and outdated those that only old scripts use.
func (b members[T]) inert() members[T]    { return members[T]{b.class, true, b.old} }
func (b members[T]) outdated() members[T] { return members[T]{b.class, b.idle, true} }

func (b members[T]) add(m member) {
	m.idle, m.old = b.idle, b.old
	b.members, b.byName[m.name] = append(b.members, &m), &m
	if b.byName[folded(m.name)] == nil {
		b.byName[folded(m.name)] = &m
	}
}

// fn adds a function. Its result is anything that toLua takes.
func (b members[T]) fn(name string, f func(T, *call) any) {
	b.add(member{name: name, method: func(self any, c *call) any { return f(self.(T), c) }})
}

// do adds a function that returns true.
func (b members[T]) do(name string, f func(T, *call)) {
	b.fn(name, func(self T, c *call) any {
		f(self, c)
		return true
	})
}

// answers adds functions, with spaces between their names, that do nothing but return a value.
func (b members[T]) answers(names string, result any) {
	for name := range strings.FieldsSeq(names) {
		b.fn(name, func(T, *call) any { return result })
	}
}

// variable adds a variable, which is read-only if set is nil.
func (b members[T]) variable(name string, get func(T, *call) any, set func(T, arg)) {
	m := member{name: name, get: func(self any, c *call) any { return get(self.(T), c) }}
	if set != nil {
		m.set = func(self any, to arg) { set(self.(T), to) }
	}
	b.add(m)
}

// alias adds an old name for a member.
func (b members[T]) alias(old, name string) {
	m := *b.byName[name]
	m.name = old
	members[T]{b.class, m.idle, true}.add(m)
}

// instance is a value of a class, as scripts hold it.
type instance struct {
	rt    *runtime
	class *class
	// self is what the class's members are given.
	self any
	// bound has the functions that have been asked for, since scripts call them with no receiver.
	bound map[*member]*lua.Function
}

func (rt *runtime) instanceOf(k *class, self any) *instance {
	return &instance{rt: rt, class: k, self: self}
}

func (in *instance) String() string { return "Lua" + in.class.name }

// base lets an instance be recognised inside whatever embeds it.
func (in *instance) base() *instance { return in }

// Index returns a member, or nil for a name that is none.
func (in *instance) Index(_ *lua.State, key lua.Value) lua.Value {
	name, _ := key.(string)
	switch m := in.class.find(name); {
	case m == nil && in.class.other != nil:
		return in.class.other(in.rt, name)
	case m == nil:
		return nil
	case m.method != nil:
		return in.bind(m)
	default:
		in.rt.lua.Charge(callSteps)
		return in.rt.result(m.get(in.self, &call{runtime: in.rt, name: m.name}))
	}
}

// SetIndex sets a variable.
func (in *instance) SetIndex(s *lua.State, key, value lua.Value) {
	name, _ := key.(string)
	m := in.class.find(name)
	if m == nil || m.set == nil {
		s.Errorf("%s has no variable '%.100s' that can be set", in.class.name, name)
		return
	}
	in.use(m)
	m.set(in.self, arg{call: &call{runtime: in.rt, name: m.name}, value: value, index: -1})
}

func (in *instance) use(m *member) {
	in.rt.lua.Charge(callSteps)
	if m.idle {
		in.rt.note(noEffect(qualified(in.class, m)))
	}
}

func qualified(k *class, m *member) string {
	if k.name == baseName {
		return m.name
	}
	return k.name + "." + m.name
}

func (in *instance) bind(m *member) *lua.Function {
	if f := in.bound[m]; f != nil {
		return f
	}
	f := lua.NewFunction(m.name, func(c *lua.Call) []lua.Value {
		args := c.Args
		if first, ok := c.Arg(0).(interface{ base() *instance }); ok && first.base() == in { // called with a colon
			args = args[1:]
		}
		in.use(m)
		return c.Return(in.rt.result(m.method(in.self, &call{in.rt, m.name, args})))
	})
	if in.bound == nil {
		in.bound = map[*member]*lua.Function{}
	}
	in.bound[m] = f
	return f
}

// Holds names the bound functions and the object that an instance is part of, so that they are measured.
func (in *instance) Holds(visit func(lua.Value)) {
	for _, f := range in.bound {
		visit(f)
	}
	if o, ok := in.self.(*object); ok && &o.instance != in {
		visit(o)
	}
}
