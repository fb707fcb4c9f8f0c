package physics

import (
	"bytes"
	"io/fs"
	"slices"
	"testing"

	"github.com/tetratelabs/wazero"

	"github.com/baize/baize/internal/npmbuild"
)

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
	wasm, err = withYields(wasm)
	must(err)
	// This engine asks for a page each time, so that its memory counts them.
	asking := func(pages int) []byte { return append(constant(pages), opMemoryGrow, 0, opDrop, opEnd) }
	engine, err := compile(t.Context(), wazero.NewRuntimeConfig(), bytes.ReplaceAll(wasm, asking(0), asking(1)))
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
	function := slices.Concat([]byte{1, 2, typeI32}, bytes.Repeat([]byte{1}, shortFunction), []byte{opEnd})
	f.Add(appendSized(slices.Concat(header, []byte{globalSection, 1, 0, codeSection}), appendSized([]byte{1}, function)))
	f.Add(slices.Concat(header, []byte{codeSection, 3, 1, 9, 0}))
	f.Fuzz(func(t *testing.T, wasm []byte) {
		if once, err := withYields(wasm); err == nil {
			if _, err := withYields(once); err != nil {
				t.Error(err)
			}
		}
	})
}
