package physics

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"github.com/baize/baize/internal/physics/linear"
)

// The module expects JavaScript objects, by their slots in wasm-bindgen's table.
const (
	jsObject    = 1000 // stands for every buffer and callback
	jsUndefined = 1024 // is never dropped, which saves a call for each number
)

var errClosed = errors.New("the world is closed")

// instance is one running copy of the module, and the little of JavaScript that it needs.
type instance struct {
	ctx       context.Context
	module    api.Module
	memory    api.Memory
	functions map[string]api.Function
	stack     [32]uint64
	// fault is the first failure. A trap leaves the module in no known state, so from then on each
	// call does nothing and returns 0.
	fault error

	// floats is the buffer that getters fill, and handles are the arguments that callbacks got.
	floats  [13]float32
	handles []handle
	// collide is asked about each pair of colliders of which one is filtered.
	collide func(a, b handle) bool
}

type instanceKey struct{}

func (e *Engine) instantiate() (*instance, error) {
	memory, err := linear.Reserve(memoryLimit)
	if err != nil {
		return nil, fmt.Errorf("reserving memory for physics: %w", err)
	}
	m := &instance{functions: map[string]api.Function{}}
	m.ctx = context.WithValue(context.Background(), instanceKey{}, m)
	m.module, err = e.runtime.InstantiateModule(experimental.WithMemoryAllocator(m.ctx, memory), e.code, wazero.NewModuleConfig().WithName(""))
	if err != nil {
		memory.Free()
		return nil, fmt.Errorf("starting the physics engine: %w", err)
	}
	m.memory = m.module.Memory()
	return m, nil
}

func (m *instance) close() {
	m.fault = errClosed
	_ = m.module.Close(m.ctx) // reports only on files, and the module has none
}

func (m *instance) fail(err error) {
	if m.fault == nil {
		m.fault = err
	}
}

// call runs an export. Each is looked up on first use, because wazero gives each a 10 KiB stack.
func (m *instance) call(name string, args ...uint64) uint64 {
	if m.fault != nil {
		return 0
	}
	function := m.functions[name]
	if function == nil {
		function = m.module.ExportedFunction(name)
		if function == nil || len(function.Definition().ParamTypes()) != len(args) {
			m.fail(fmt.Errorf("the physics engine has no %s with %d arguments", name, len(args)))
			return 0
		}
		m.functions[name] = function
	}
	copy(m.stack[:], args)
	if err := function.CallWithStack(m.ctx, m.stack[:]); err != nil {
		m.fail(fmt.Errorf("the physics engine failed in %s: %w", name, err))
		return 0
	}
	return m.stack[0]
}

// object runs an export that returns a pointer, which is 0 for none.
func (m *instance) object(name string, args ...uint64) pointer {
	return pointer(uint32(m.call(name, args...)))
}

// list runs an export that passes handles to a callback. The result lasts until the next one.
func (m *instance) list(name string, args ...uint64) []handle {
	m.handles = m.handles[:0]
	m.call(name, args...)
	return m.handles
}

func provideImports(ctx context.Context, runtime wazero.Runtime, code wazero.CompiledModule) error {
	builder := runtime.NewHostModuleBuilder("./rapier_wasm3d_bg.js")
	for _, definition := range code.ImportedFunctions() {
		_, name, _ := definition.Import()
		run := importFor(name)
		builder.NewFunctionBuilder().WithGoFunction(api.GoFunc(func(ctx context.Context, stack []uint64) {
			run(ctx.Value(instanceKey{}).(*instance), stack)
		}), definition.ParamTypes(), definition.ResultTypes()).Export(name)
	}
	_, err := builder.Instantiate(ctx)
	return err
}

// importFor matches on prefixes, because each name ends in a hash. wazero makes a panic a trap.
func importFor(name string) func(m *instance, stack []uint64) {
	is := func(prefix string) bool { return strings.HasPrefix(name, prefix) }
	switch {
	case is("__wbg_set_index_"):
		return func(m *instance, s []uint64) { m.floats[uint32(s[1])] = api.DecodeF32(s[2]) }
	case is("__wbg_set_"):
		return func(m *instance, s []uint64) {
			for i := range uint32(s[2]) {
				m.floats[i], _ = m.memory.ReadFloat32Le(uint32(s[1]) + 4*i)
			}
		}
	case is("__wbg_length_"):
		return func(m *instance, s []uint64) { s[0] = uint64(len(m.floats)) }
	case is("__wbindgen_cast_"):
		return func(m *instance, s []uint64) { m.handles, s[0] = append(m.handles, s[0]), jsUndefined }
	case is("__wbg___wbindgen_number_get_"):
		return (*instance).answerFilter
	case is("__wbg_call_"), is("__wbg_bind_"):
		return func(_ *instance, s []uint64) { s[0] = jsUndefined }
	case is("__wbg___wbindgen_boolean_get_"): // a callback asks to go on
		return func(_ *instance, s []uint64) { s[0] = 1 }
	case is("__wbg_static_accessor_"), is("__wbg_performance_"), is("__wbindgen_object_clone_ref"):
		return func(_ *instance, s []uint64) { s[0] = jsObject }
	case is("__wbg___wbindgen_is_"), is("__wbg_now_"), is("__wbindgen_object_drop_ref"):
		return func(_ *instance, s []uint64) { s[0] = 0 }
	case is("__wbg___wbindgen_throw_"):
		return func(m *instance, s []uint64) {
			text, _ := m.memory.Read(uint32(s[0]), uint32(s[1]))
			panic(string(text))
		}
	}
	return func(*instance, []uint64) { panic("unexpected call to " + name) }
}

// answerFilter gives the result of the contact filter, the only callback that returns a number.
// The two colliders are the last of its arguments to be converted. No number means no contact.
func (m *instance) answerFilter(s []uint64) {
	const computeImpulses = 1
	pair := m.handles[len(m.handles)-2:]
	m.handles = m.handles[:0]
	m.memory.WriteUint32Le(uint32(s[0]), uint32(bit(m.collide(pair[0], pair[1]))))
	m.memory.WriteFloat64Le(uint32(s[0])+8, computeImpulses)
}

func bit(on bool) uint64 {
	if on {
		return 1
	}
	return 0
}

func f32(x float64) uint64 { return api.EncodeF32(float32(x)) }
