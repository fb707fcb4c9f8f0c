package decode

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"github.com/baize/baize/internal/physics/linear"
)

const (
	memoryLimit = 1 << 30
	pageSize    = 1 << 16
	// turnsPerPause is as in src/prepare.mjs.
	turnsPerPause = 1 << 16
)

var errDamaged = errors.New("its data is damaged")

// instance is one run of a program. Its methods end that run by a panic, which run recovers.
type instance struct {
	ctx    context.Context
	module api.Module
	meter  Meter
	// cause is the first reason for which the run had to end.
	cause error
	// values are what the module holds handles to, as it would to a script's objects.
	values []any
	// export is the one function that an Embind module has registered, and invoker the one that calls it.
	export, invoker uint32
}

type instanceKey struct{}

// stop is the panic that ends a run.
type stop struct{}

func (p *program) run(meter Meter, use func(*instance)) (err error) {
	in := &instance{meter: meter}
	in.ctx = context.WithValue(context.Background(), instanceKey{}, in)
	if err := p.load(in.ctx, meter); err != nil {
		return err
	}
	memory, err := linear.Reserve(memoryLimit)
	if err != nil {
		return fmt.Errorf("reserving memory to decode in: %w", err)
	}
	defer memory.Free()
	in.module, err = p.runtime.InstantiateModule(experimental.WithMemoryAllocator(in.ctx, memory), p.code, wazero.NewModuleConfig().WithName(""))
	if err != nil {
		return fmt.Errorf("starting %s: %w", p.file, err)
	}
	defer in.module.Close(in.ctx)
	paid := uint64(0)
	memory.Allow = func(size uint64) bool {
		if in.cause == nil && size > paid {
			in.cause, paid = meter.Take(int64(size-paid)), size
		}
		return in.cause == nil
	}
	defer func() {
		if thrown := recover(); thrown != nil && thrown != (stop{}) {
			panic(thrown)
		}
		err = in.cause
	}()
	if memory.Allow(uint64(in.module.Memory().Size())) {
		use(in)
	}
	return nil
}

func (in *instance) fail(cause error) {
	in.cause = cmp.Or(in.cause, cause)
	panic(stop{})
}

func (in *instance) must(err error) {
	if err != nil {
		in.fail(err)
	}
}

func (in *instance) pause() { in.must(in.meter.Work(turnsPerPause)) }

func (in *instance) call(name string, arguments ...uint32) uint32 {
	return uint32(in.invoke(in.module.ExportedFunction(name), arguments...))
}

// invoke returns a function's result, or 0 if it has none.
func (in *instance) invoke(f api.Function, arguments ...uint32) uint64 {
	stack := make([]uint64, len(arguments)+1)
	for i, argument := range arguments {
		stack[i] = uint64(argument)
	}
	if f.CallWithStack(in.ctx, stack) != nil {
		in.fail(errDamaged)
	}
	return stack[0]
}

// view returns the module's own bytes, which last no longer than the run.
func (in *instance) view(at, length uint32) []byte {
	data, ok := in.module.Memory().Read(at, length)
	if !ok {
		in.fail(errDamaged)
	}
	return data
}

func (in *instance) word(at uint32) uint32 { return binary.LittleEndian.Uint32(in.view(at, 4)) }

// copyOf pays for a copy of the module's bytes.
func (in *instance) copyOf(at, length uint32) []byte {
	in.must(in.meter.Take(int64(length)))
	return append(make([]byte, 0, length), in.view(at, length)...)
}

// growTo reports whether the memory has, or could get, a size.
func (in *instance) growTo(size uint64) bool {
	memory := in.module.Memory()
	if size <= uint64(memory.Size()) {
		return true
	}
	_, ok := memory.Grow(uint32(min(size-uint64(memory.Size())+pageSize-1, memoryLimit) / pageSize))
	return ok
}

// malloc returns room in an Emscripten module's heap.
func (in *instance) malloc(size int64) uint32 {
	at := uint32(0)
	if size < memoryLimit {
		at = in.call("malloc", uint32(size))
	}
	if at == 0 {
		in.fail(errDamaged)
	}
	return at
}

// resizeHeap is Emscripten's way to ask for memory, and with 0 a pause.
func resizeHeap(in *instance, stack []uint64) {
	size := uint32(stack[0])
	if size == 0 {
		in.pause()
	} else if !in.growTo(uint64(size)) {
		in.fail(errDamaged)
	}
	stack[0] = 1
}
