package main

import (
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
