package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"github.com/baize/baize/internal/testing/hosttest"
)

func TestSecretsInArgumentsAreMasked(t *testing.T) {
	for given, want := range map[string]string{
		"bot --token abc --token=de":                    "bot --token xxx --token=xx",
		"bot https://a.org/r/id#owner=key --name Bo":    "bot https://a.org/r/xxxxxxxxxxxx --name Bo",
		"serve --create-key key --data d":               "serve --create-key xxx --data d",
		"serve --admin-key key":                         "serve --admin-key xxx",
		"admin rooms --admin-key=key":                   "admin rooms --admin-key=xxx",
		"serve --create-key=key":                        "serve --create-key=xxx",
		"serve --database=postgres://me:p@ss@db:5432/b": "serve --database=postgres://me:xxxx@db:5432/b",
		"copy postgres://db:5432/b?password=key&a=b":    "copy postgres://db:5432/b?password=xxx&a=b",
		"import saves/r/game.json":                      "import saves/r/game.json",
	} {
		if got := strings.Join(masked(strings.Fields(given)), " "); got != want {
			t.Errorf("%s shows as %s, want %s", given, got, want)
		}
	}
}

// init makes the test binary the program, for a test that needs a process.
func init() {
	if os.Getenv("RUN_AS_BAIZE") != "" {
		main()
	}
}

func TestABotsLinkIsNotInTheProcessList(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("it reads /proc")
	}
	link := hosttest.Room(t, `{"entities": []}`)
	for name, c := range map[string]struct{ args, env []string }{
		"as an argument":     {args: []string{link}},
		"in the environment": {env: []string{"BAIZE_LINK=" + link}},
	} {
		t.Run(name, func(t *testing.T) {
			bot := exec.CommandContext(t.Context(), os.Args[0], append([]string{"bot", "--transport", "websocket"}, c.args...)...)
			bot.Env = append(c.env, "RUN_AS_BAIZE=1")
			in, _ := bot.StdinPipe()
			out, _ := bot.StdoutPipe()
			if err := bot.Start(); err != nil {
				t.Fatal(err)
			}
			ready, _ := bufio.NewReader(out).ReadString('\n')
			listed, err := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", bot.Process.Pid))
			if _, id, _ := strings.Cut(link, "/r/"); err != nil || !strings.Contains(ready, `"ready":true`) || strings.Contains(string(listed), id) {
				t.Errorf("the bot says %q, and is listed as %q (%v)", ready, listed, err)
			}
			_ = in.Close()
			_, _ = io.Copy(io.Discard, out)
			if err := bot.Wait(); err != nil {
				t.Error(err)
			}
		})
	}
}
