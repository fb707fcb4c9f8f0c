package main

import (
	"bytes"
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/baize/baize/internal/testing/arttest"
)

func TestAnImportNeverWritesOverAnInput(t *testing.T) {
	t.Chdir(t.TempDir())
	inputs := map[string][]byte{
		"deck/cards.csv": []byte("name,count\nBolt,2\n"), "deck/bolt.png": arttest.PNG(5, 7, 1, 255), "deck/notes.txt": []byte("mine"),
		"mods/Images/httpaexampleapng.png": arttest.PNG(5, 7, 2, 255),
		"game.json":                        []byte(`{"ObjectStates": [{"Name": "Custom_Tile", "Transform": {}, "CustomImage": {"ImageURL": "http://a.example/a.png"}}]}`),
	}
	err := errors.Join(os.Mkdir("deck", 0o755), os.MkdirAll("mods/Images", 0o755), os.WriteFile("old.json", []byte("old"), 0o640))
	for name, data := range inputs {
		err = errors.Join(err, os.WriteFile(name, data, 0o644))
	}
	if err := errors.Join(err, os.Symlink("deck/cards.csv", "soft.json"), os.Link("deck/cards.csv", "hard.json"),
		os.Symlink("deck", "alias"), os.Symlink("old.json", "latest.json")); err != nil {
		t.Fatal(err)
	}
	for name, line := range map[string]string{
		"a folder's sheet":               "deck -o deck/cards.csv",
		"any other file of the folder":   "deck -o deck/notes.txt",
		"the art beside a sheet":         "deck/cards.csv -o deck/bolt.png",
		"the art in the cache":           "game.json --mods mods -o mods/Images/httpaexampleapng.png",
		"a sheet that is not read":       "game.json -o deck/cards.csv",
		"another spelling":               "deck -o mods/../deck/./cards.csv",
		"a symbolic link":                "deck -o soft.json",
		"a hard link":                    "deck -o hard.json",
		"a path through a linked folder": "deck/cards.csv -o alias/bolt.png",
	} {
		if code, output := command(t, "", append([]string{"import"}, strings.Fields(line)...)...); code != exitFailure || !strings.Contains(output, "would replace") {
			t.Errorf("%s: exit %d with %s", name, code, output)
		}
	}
	for name, want := range inputs {
		if got, _ := os.ReadFile(name); !bytes.Equal(got, want) {
			t.Errorf("%s has changed", name)
		}
	}

	// Whoever has the earlier output open still reads all of it, so it was not written in place.
	reader, err := os.Open("old.json")
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Close()
	code, output := command(t, "", "import", "deck", "-o", "latest.json")
	written, _ := os.ReadFile("old.json")
	before, _ := reader.Stat()
	after, _ := os.Stat("old.json")
	if code != 0 || !bytes.Contains(written, []byte("Bolt")) || before.Size() != 3 || after.Mode() != before.Mode() {
		t.Errorf("exit %d with %s; the file is %v, and was %v with %d bytes", code, output, after.Mode(), before.Mode(), before.Size())
	}
}
