// Package decode runs the decoders of Draco, meshopt, AVIF and SVG, which are compiled to WebAssembly. Each file
// gets an instance of its own that reaches nothing outside itself, and pays for its memory and its time.
package decode

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"

	"github.com/baize/baize/internal/npmbuild"
)

//go:embed package.json package-lock.json build.mjs src all:prebuilt
var sources embed.FS

// Meter pays for decoding. An error from either function ends the work, and is returned as it is.
type Meter struct {
	// Take comes before more memory is used. None of that is in use once the decoder has returned.
	Take func(bytes int64) error
	// Work counts the turns of the decoder's loops, each of a few nanoseconds.
	Work func(turns int64) error
}

// hostFunction answers one of a module's imports.
type hostFunction func(in *instance, stack []uint64)

// program is a decoder, which is compiled when it is first needed.
type program struct {
	file string
	// host returns nil for an import that only a failing decoder calls.
	host func(name string) hostFunction

	mu      sync.Mutex
	runtime wazero.Runtime
	code    wazero.CompiledModule
}

// compileMemory is the bytes that compiling takes for each byte of a module.
const compileMemory = 30

func (p *program) load(ctx context.Context, meter Meter) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.code != nil {
		return nil
	}
	files, err := npmbuild.Files(ctx, "the decoders", sources)
	if err != nil {
		return err
	}
	wasm, err := fs.ReadFile(files, p.file)
	if err != nil {
		return err
	}
	if err := meter.Take(compileMemory * int64(len(wasm))); err != nil {
		return err
	}
	config := wazero.NewRuntimeConfig().WithMemoryLimitPages(memoryLimit >> 16)
	if dir, err := os.UserCacheDir(); err == nil {
		// A cache that is read-only, full or damaged costs only time.
		cache, err := wazero.NewCompilationCacheWithDir(filepath.Join(dir, "baize", "wasm"))
		if err == nil && p.compile(ctx, config.WithCompilationCache(cache), wasm) == nil {
			return nil
		}
	}
	return p.compile(ctx, config, wasm)
}

func (p *program) compile(ctx context.Context, config wazero.RuntimeConfig, wasm []byte) error {
	runtime := wazero.NewRuntimeWithConfig(ctx, config)
	code, err := runtime.CompileModule(ctx, wasm)
	if err == nil && len(code.ImportedFunctions()) > 0 {
		err = p.provideImports(ctx, runtime, code.ImportedFunctions())
	}
	if err != nil {
		_ = runtime.Close(ctx) // it holds no file
		return fmt.Errorf("compiling %s: %w", p.file, err)
	}
	p.runtime, p.code = runtime, code
	return nil
}

func (p *program) provideImports(ctx context.Context, runtime wazero.Runtime, imports []api.FunctionDefinition) error {
	module, _, _ := imports[0].Import()
	host := runtime.NewHostModuleBuilder(module)
	for _, f := range imports {
		_, name, _ := f.Import()
		answer := p.host(name)
		host.NewFunctionBuilder().WithGoFunction(api.GoFunc(func(ctx context.Context, stack []uint64) {
			in := ctx.Value(instanceKey{}).(*instance)
			if answer == nil {
				in.fail(errDamaged)
			}
			answer(in, stack)
		}), f.ParamTypes(), f.ResultTypes()).Export(name)
	}
	_, err := host.Instantiate(ctx)
	return err
}
