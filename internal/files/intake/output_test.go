package intake

import (
	"errors"
	"io"
	"os"
	"testing"
)

func TestAFailedWriteLeavesNoHalfFile(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("old", []byte("old"), 0o644); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"old", "new"} {
		if err := writeWhole(name, 0o666, func(to io.Writer) error {
			_, _ = to.Write(make([]byte, 1<<16))
			return io.ErrShortWrite
		}); !errors.Is(err, io.ErrShortWrite) {
			t.Errorf("got %v", err)
		}
	}
	files, _ := os.ReadDir(".")
	if kept, _ := os.ReadFile("old"); string(kept) != "old" || len(files) != 1 {
		t.Errorf("the folder has %v, and the old file %d bytes", files, len(kept))
	}
}
