package physics

import (
	"bytes"
	"io/fs"
	"slices"
	"testing"

	"github.com/tetratelabs/wazero"

	"github.com/baize/baize/internal/npmbuild"
)

// counting rewrites a module to ask for a page at each yield, so that its memory counts them.
func counting(t *testing.T, wasm []byte) []byte {
	t.Helper()
	wasm, err := withYields(wasm)
	if err != nil {
		t.Fatal(err)
	}
	asking := func(pages int) []byte { return append(constant(pages), opMemoryGrow, 0, opDrop, opEnd) }
	return bytes.ReplaceAll(wasm, asking(0), asking(1))
}

// looping returns a module that starts with a loop of so many turns. The loop's constants look like its end.
func looping(turns, constants int) []byte {
	const localGet, localTee, add, branchIf, f32Const = 0x20, 0x22, 0x6a, 0x0d, 0x43
	function := slices.Concat(
		[]byte{1, 1, typeI32, opLoop, noResult},
		bytes.Repeat([]byte{f32Const, opEnd, opEnd, opEnd, opEnd, opDrop}, constants),
		[]byte{localGet, 0, opConst, 1, add, localTee, 0}, constant(turns), []byte{opLessThan, branchIf, 0, opEnd, opEnd},
	)
	return appendSized(slices.Concat(
		[]byte("\x00asm\x01\x00\x00\x00"),
		[]byte{1, 4, 1, 0x60, 0, 0}, // a type
		[]byte{3, 2, 1, 0},          // a function
		[]byte{5, 3, 1, 0, 0},       // an empty memory
		[]byte{globalSection, 1, 0},
		[]byte{8, 1, 0}, // the start
		[]byte{codeSection},
	), appendSized([]byte{1}, function))
}

func TestALongLoopThatCallsNothingComesBackToGo(t *testing.T) {
	runtime := wazero.NewRuntime(t.Context())
	defer func() { _ = runtime.Close(t.Context()) }()
	const turns, constants = 20_000, 100
	module, err := runtime.Instantiate(t.Context(), counting(t, looping(turns, constants)))
	if err != nil {
		t.Fatal(err)
	}
	if yields, want := module.Memory().Size()>>16, uint32(turns*constants*6/fuel); yields < want || yields > want+2 {
		t.Errorf("it came back %d times, and not about %d", yields, want)
	}
}

func TestALongStepComesBackToGoAgainAndAgain(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles an engine of its own")
	}
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	files, err := npmbuild.Files(t.Context(), "the physics engine", sources)
	must(err)
	wasm, err := fs.ReadFile(files, "rapier.wasm")
	must(err)
	engine, err := compile(t.Context(), wazero.NewRuntimeConfig(), counting(t, wasm))
	must(err)
	s := tableIn(t, engine)
	for n := range 1000 {
		s.add(cube(float64(n%10), 0.5+float64(n/100), float64(n/10%10)))
	}
	s.step() // which takes the memory that the engine needs
	before := s.engine.memory.Size()
	s.step()
	if yields := (s.engine.memory.Size() - before) >> 16; yields < 100 {
		t.Errorf("a tick of 1,000 touching blocks came back %d times", yields)
	}
}

func FuzzARewrittenModuleIsStillInSections(f *testing.F) {
	header := []byte("\x00asm\x01\x00\x00\x00")
	function := slices.Concat([]byte{1, 2, typeI32}, bytes.Repeat([]byte{1}, shortCode), []byte{opEnd})
	f.Add(appendSized(slices.Concat(header, []byte{globalSection, 1, 0, codeSection}), appendSized([]byte{1}, function)))
	f.Add(looping(1, shortCode))
	f.Add(slices.Concat(header, []byte{codeSection, 3, 1, 9, 0}))
	f.Fuzz(func(t *testing.T, wasm []byte) {
		if once, err := withYields(wasm); err == nil {
			if _, err := withYields(once); err != nil {
				t.Error(err)
			}
		}
	})
}
