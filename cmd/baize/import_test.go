package main

import (
	"archive/zip"
	"bytes"
	"errors"
	"image"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
)

func TestImport(t *testing.T) {
	var art, mod bytes.Buffer
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		_, _ = w.Write(art.Bytes())
	}))
	defer server.Close()
	save := `{"ObjectStates": [{"Name": "Custom_Tile", "Transform": {}, "CustomImage": {"ImageURL": "` + server.URL + `/a.png"}}]}`
	cached := "Mods/Images/" + regexp.MustCompile(`\W`).ReplaceAllString(server.URL, "") + "apng.png"
	t.Chdir(t.TempDir())
	err := errors.Join(png.Encode(&art, image.NewGray(image.Rect(0, 0, 4, 4))), os.MkdirAll("Mods/Images", 0o755), os.Mkdir("in", 0o755))
	archive := zip.NewWriter(&mod)
	for name, data := range map[string]string{cached: art.String(), "Mods/Workshop/1.json": save, "Mods/Workshop/WorkshopFileInfos.json": "[]"} {
		file, _ := archive.Create(name)
		_, failed := file.Write([]byte(data))
		err = errors.Join(err, failed)
	}
	err = errors.Join(err, archive.Close())
	for name, data := range map[string]string{
		cached: art.String(), "in/game.json": save, "in/game.ttsmod": mod.String(),
		"in/deck.csv": "name,count\nBolt,2", "in/bolt.png": art.String(), "in/bad.csv": "name,count\nBolt,some",
		"link.json": `{"entities": [{"id": "a", "prefab": "card", "parent": "A"}]}`, "kind.json": `{"entities": [{"id": "a", "prefab": "Card"}]}`,
		"point.json": `{"version": 1.0, "entities": []}`,
		"slip.json":  `{"entities": [{"id": "a", "prefab": "card", "face_up": false}]}`,
	} {
		err = errors.Join(err, os.WriteFile(name, []byte(data), 0o644))
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		name, line, want string
		code             int
		requests         int32
	}{
		{"a save alone fetches nothing", "in/game.json", `"prefab":"square-tile".*\nImported 1 piece\.\n.*not found`, 0, 0},
		{"the cache has the art", "in/game.json --mods Mods --download -o out.baize", `^Imported 1 piece, 1 image\.\n$`, 0, 0},
		{"the archive holds the art", "out.baize -o again.zip", `^Imported 1 piece, 1 image\.\n$`, 0, 0},
		{"a download never asks this machine", "in/game.json --download -o out.zip", `Downloading.*\(1/1\).*private network.*public internet.*a\.png`, 0, 0},
		{"a mod holds the art, and JSON cannot", "in/game.ttsmod -o out.json", `^Imported 1 piece, 1 image\.\n.*left out: "Mods/Workshop/WorkshopFileInfos.json"\.\nJSON names`, 0, 0},
		{"a sheet's art lies beside it", "in/deck.csv", `2 cards, 1 image`, 0, 0},
		{"an error names the row", "in/bad.csv", `^baize: bad.csv: row 2`, exitFailure, 0},
		{"a scene's slip is named", "slip.json", `"face_up" is not used. You may mean "faceUp"`, 0, 0},
		{"a scene's repair is named", "link.json", `"A", that is not in the scene`, 0, 0},
		{"a scene that no room could open is refused", "kind.json", `^baize: .*no prefab "Card"`, exitFailure, 0},
		{"a whole number may have a point", "point.json", `"version":1,`, 0, 0},
		{"a file is missing", "none.json", `none.json`, exitFailure, 0},
		{"the input is not overwritten", "in/game.json -o in/game.json", `would replace`, exitFailure, 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			code, output := command(t, "", append([]string{"import"}, strings.Fields(c.line)...)...)
			if asked := requests.Swap(0); code != c.code || asked != c.requests || !regexp.MustCompile("(?s)"+c.want).MatchString(output) {
				t.Errorf("exit %d after %d requests:\n%s", code, asked, output)
			}
		})
	}
}
