package main

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestCheck(t *testing.T) {
	t.Chdir(t.TempDir())
	const scene, save = `{"entities": [], "script": %q}`, `{"ObjectStates": [{"Name": "BlockSquare", "GUID": "aaaaaa", "Transform": {}, "LuaScript": %q}]}`
	for name, c := range map[string]struct {
		format, script, flags string
		code                  int
		text                  string
	}{
		"a clean start":                  {scene, "assert(Player.White.host)", "", 0, "no error"},
		"an unsupported call is listed":  {save, "self.moveToHandStash()", "", 0, "Object.moveToHandStash has no effect"},
		"an error after a wait fails":    {scene, "Wait.time(function()\nerror('late') end, 2)", "", exitFailure, "Global, line 2"},
		"a syntax error fails":           {save, "function", "", exitFailure, "(aaaaaa), line 1"},
		"no text steers the terminal":    {scene, "error('a\\27[2Jb', 0)", "", exitFailure, "a [2Jb"},
		"the budget is the flag's":       {scene, "local s = ('x'):rep(3e6)", "--script-memory 2MiB", exitFailure, "2 MiB"},
		"a budget of nothing is refused": {scene, "", "--script-time 0s", exitUsage, "from 1ms"},
	} {
		t.Run(name, func(t *testing.T) {
			if err := os.WriteFile("game.json", fmt.Appendf(nil, c.format, c.script), 0o600); err != nil {
				t.Fatal(err)
			}
			code, output := command(t, "", append([]string{"check", "game.json"}, strings.Fields(c.flags)...)...)
			if code != c.code || !strings.Contains(output, c.text) {
				t.Errorf("it exits with %d and says %q, want %d and %q", code, output, c.code, c.text)
			}
		})
	}
}

func TestCheckAndImportRefuseWhatAServerWould(t *testing.T) {
	t.Chdir(t.TempDir())
	piece := func(fields string) string { return `{"entities": [{"id": "a", "prefab": "d6", ` + fields + `}]}` }
	const two = `{"entities": [{"id": "a", "prefab": "d6"}, {"id": "b", "prefab": "d6"}]}`
	large := piece(`"metadata": {"notes": "` + strings.Repeat("x", 5000) + `"}`)
	for name, c := range map[string]struct{ file, text, flags, refusal string }{
		"a value of the wrong type":   {"a.json", piece(`"scale": 2`), "", `Line 1, entity "a", field "scale"`},
		"a piece out of bounds":       {"a.json", piece(`"position": [600, 0, 0]`), "", `Line 1, entity "a", field "position"`},
		"too much metadata":           {"a.json", large, "", `Line 1, entity "a", field "metadata": That is past the limit of 4096 bytes`},
		"as much with a higher limit": {"a.json", large, "--max-metadata-bytes 8KiB", ""},
		"too many pieces":             {"a.json", two, "--max-entities 1", "limit of 1 entities"},
		"a feature's unsound record":  {"a.json", `{"entities": [], "records": [{"kind": "turns", "data": {"seat": "mauve"}}]}`, "", `Line 1, record 1, field "data"`},
		"a spreadsheet of many cards": {"a.csv", "name,count\nAce,30\n", "--max-contents 20", "limit of 20 items"},
		"a slip, which is no refusal": {"a.json", piece(`"colour": "#ff0000"`), "", ""},
	} {
		t.Run(name, func(t *testing.T) {
			if err := errors.Join(os.WriteFile(c.file, []byte(c.text), 0o600), os.RemoveAll("out.json")); err != nil {
				t.Fatal(err)
			}
			for _, line := range []string{"check", "import -o out.json"} {
				code, output := command(t, "", strings.Fields(line+" "+c.file+" "+c.flags)...)
				if (code == 0) != (c.refusal == "") || !strings.Contains(output, c.refusal) || strings.Contains(c.text, "colour") != strings.Contains(output, `"color"`) {
					t.Errorf("%s exits with %d and says %q, want %q", line, code, output, c.refusal)
				}
			}
			if _, err := os.Stat("out.json"); (err == nil) != (c.refusal == "") {
				t.Errorf("the output: %v", err)
			}
		})
	}
}

func TestImportWritesNoSceneThatIsTooLargeToOpen(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("a.csv", []byte("name,count\nAce,500\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if code, output := command(t, "", "import", "a.csv", "--max-scene-bytes", "8KiB"); code != exitFailure || !strings.Contains(output, "would be larger") {
		t.Errorf("it exits with %d and says %.200q", code, output)
	}
}
