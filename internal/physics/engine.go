// Package physics runs the Rapier engine, compiled to WebAssembly, behind typed Go calls.
// Each World is an instance of its own, so a fault in one reaches no other.
package physics

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/tetratelabs/wazero"

	"github.com/baize/baize/internal/npmbuild"
)

//go:embed package.json package-lock.json build.mjs all:prebuilt
var sources embed.FS

// Engine is the compiled code that all worlds share. It is safe for concurrent use.
type Engine struct {
	runtime wazero.Runtime
	code    wazero.CompiledModule
}

// Load compiles the engine. That takes seconds, unless the user's cache folder has the result.
func Load(ctx context.Context) (*Engine, error) {
	files, err := npmbuild.Files(ctx, "the physics engine", sources)
	if err != nil {
		return nil, err
	}
	wasm, err := fs.ReadFile(files, "rapier.wasm")
	if err != nil {
		return nil, err
	}
	wasm, err = withYields(wasm)
	if err != nil {
		return nil, fmt.Errorf("reading the physics engine: %w", err)
	}
	config := wazero.NewRuntimeConfig().WithMemoryLimitPages(memoryLimit >> 16)
	if dir, err := os.UserCacheDir(); err == nil {
		// A cache that is read-only, full or damaged costs only time.
		if cache, err := wazero.NewCompilationCacheWithDir(filepath.Join(dir, "baize", "wasm")); err == nil {
			if engine, err := compile(ctx, config.WithCompilationCache(cache), wasm); err == nil {
				return engine, nil
			}
		}
	}
	return compile(ctx, config, wasm)
}

func compile(ctx context.Context, config wazero.RuntimeConfig, wasm []byte) (*Engine, error) {
	runtime := wazero.NewRuntimeWithConfig(ctx, config)
	code, err := runtime.CompileModule(ctx, wasm)
	if err == nil {
		err = provideImports(ctx, runtime, code)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("compiling the physics engine: %w", err), runtime.Close(ctx))
	}
	return &Engine{runtime, code}, nil
}
