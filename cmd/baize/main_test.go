package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/alecthomas/kong"

	"github.com/baize/baize/host"
	"github.com/baize/baize/signaling"
)

func command(t *testing.T, input string, args ...string) (code int, output string) {
	t.Helper()
	var stdout, stderr bytes.Buffer
	code = run(t.Context(), args, strings.NewReader(input), &stdout, &stderr)
	return code, stdout.String() + stderr.String()
}

func parseServe(t *testing.T, args ...string) serveCommand {
	t.Helper()
	var cli commands
	if _, err := newParser(&cli, io.Discard, io.Discard).Parse(append([]string{"serve"}, args...)); err != nil {
		t.Fatal(err)
	}
	return cli.Serve
}

func TestAMistakeNamesItsCause(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	t.Setenv("BAIZE_DATA", t.TempDir())
	for line, want := range map[string]struct {
		code int
		text string
	}{
		"play":                                      {exitUsage, "play"},
		"serve --max-rooms 0":                       {exitUsage, "--max-rooms"},
		"serve --max-scene-bytes lots":              {exitUsage, "16KiB"},
		"serve --expiry soon":                       {exitUsage, "90d"},
		"serve --expiry 6m":                         {exitUsage, "180d"},
		"serve --expiry 1m2d":                       {exitUsage, "90d"},
		"serve --trusted-proxy nginx":               {exitUsage, "172.16.0.0/12"},
		"serve --public-address http://a.example":   {exitUsage, "203.0.113.7"},
		"serve --public-address a.example:70000":    {exitUsage, "203.0.113.7"},
		"serve --allow-origin a.example":            {exitUsage, "https://example.com"},
		"serve --domain https://a.example":          {exitUsage, "bare name"},
		"serve --base-path https://a.example/games": {exitUsage, "/games"},
		"serve --base-path /a/../b":                 {exitUsage, "/games"},
		"serve --base-path //a.example":             {exitUsage, "/games"},
		`serve --base-path /a"b`:                    {exitUsage, "/games"},
		"serve --admin-key short":                   {exitUsage, "16 to 200"},
		"serve --tls-cert a.pem":                    {exitUsage, "--tls-key"},
		"serve --listen 8080":                       {exitFailure, ":8080"},
		"serve --listen " + taken.Addr().String():   {exitFailure, "--listen"},
		"bot chess":                                 {exitFailure, "link"},
		"backup " + filepath.Join(t.TempDir(), "b"): {exitFailure, os.Getenv("BAIZE_DATA")},
		"version": {0, "baize "},
	} {
		if code, output := command(t, "", strings.Fields(line)...); code != want.code || !strings.Contains(output, want.text) {
			t.Errorf("%s: exit %d with %q, want %+v", line, code, output, want)
		}
	}
}

func TestLimits(t *testing.T) {
	flags := parseServe(t)
	if h, s := flags.limits(); h != host.DefaultLimits() || s != signaling.DefaultLimits() {
		t.Errorf("the defaults are %+v and %+v", h, s)
	}
	t.Setenv("BAIZE_RATE_LIMIT", "off")
	t.Setenv("BAIZE_MAX_INTENT_BYTES", "1MiB")
	t.Setenv("BAIZE_TRUSTED_PROXY", "127.0.0.1, 10.0.0.0/8")
	t.Setenv("BAIZE_PUBLIC_ADDRESS", "")
	flags = parseServe(t, "--expiry", "1.5d")
	want := signaling.Limits{Connections: 1000, MessageBytes: 4 << 20, UploadBytes: 256 << 20, Files: signaling.DefaultLimits().Files}
	if h, s := flags.limits(); h.IntentsPerSecond != 0 || h.PerRoom.IntentBytes != 1<<20 || s != want {
		t.Errorf("the environment gives %+v and %+v", h, s)
	}
	if time.Duration(flags.Expiry) != 36*time.Hour || len(flags.TrustedProxy) != 2 || len(flags.PublicAddress) != 0 {
		t.Errorf("got %+v", flags)
	}
}

func TestTheManualListsEverySettingWithItsDefault(t *testing.T) {
	manual, err := os.ReadFile("../../docs/manual/self-hosting.md")
	if err != nil {
		t.Fatal(err)
	}
	documented := map[string]string{}
	for _, row := range regexp.MustCompile("(?m)^\\| `--([a-z-]+)` \\|([^|]*)\\|").FindAllStringSubmatch(string(manual), -1) {
		documented[row[1]] = strings.Trim(row[2], " `")
	}
	model := newParser(&commands{}, io.Discard, io.Discard).Model
	serve := model.Children[slices.IndexFunc(model.Children, func(n *kong.Node) bool { return n.Name == "serve" })]
	for _, flag := range slices.Concat(model.Flags, serve.Flags) {
		if flag.Name == "help" || flag.Name == "version" {
			continue
		}
		if got, ok := documented[flag.Name]; !ok || got != flag.Default && flag.Name != "data" {
			t.Errorf("--%s has the default %q; the manual says %q (listed: %t)", flag.Name, flag.Default, got, ok)
		}
		if want := "BAIZE_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_")); !slices.Contains(flag.Envs, want) {
			t.Errorf("--%s has the variables %v", flag.Name, flag.Envs)
		}
		delete(documented, flag.Name)
	}
	if len(documented) > 0 {
		t.Errorf("the manual lists settings that do not exist: %v", documented)
	}
}

func fetch(t *testing.T, method, url, body string) string {
	t.Helper()
	request, _ := http.NewRequestWithContext(t.Context(), method, url, strings.NewReader(body))
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return string(text)
}

func TestServeFromStartToStop(t *testing.T) {
	data := t.TempDir()
	ctx, stop := context.WithCancel(t.Context())
	printed, out := io.Pipe()
	exited := make(chan int, 1)
	go func() {
		exited <- run(ctx, []string{"serve", "--listen", "127.0.0.1:0", "--data", data, "--metrics-listen", ":0"}, nil, out, t.Output())
		_ = out.Close()
	}()
	defer func() {
		stop()
		if <-exited != 0 {
			t.Error("it did not stop cleanly")
		}
	}()
	var links []string
	for lines := bufio.NewScanner(printed); lines.Scan() && !strings.Contains(lines.Text(), data); {
		links = append(links, regexp.MustCompile(`http://\S+`).FindAllString(lines.Text(), -1)...)
	}
	if len(links) != 2 || !strings.HasPrefix(links[1], "http://127.0.0.1:") {
		t.Fatalf("it printed %v", links)
	}

	var room struct{ URL string }
	if err := json.Unmarshal([]byte(fetch(t, http.MethodPost, links[0]+"/api/rooms", `{"game": "chess"}`)), &room); err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct {
		args []string
		want string
	}{
		{[]string{"health", "--listen", strings.TrimPrefix(links[0], "http://")}, ""},
		{[]string{"bot", room.URL, "--transport", "webrtc", "--seat", "white"}, `"seat":"white","transport":"webrtc"`},
		{[]string{"bot", strings.Replace(room.URL, "http", "https", 1), "--trust", filepath.Join(data, "tls", "self-signed.crt")}, `"prefab"`},
		{[]string{"backup", filepath.Join(t.TempDir(), "copy.db"), "--data", data}, "copy.db"},
	} {
		if code, output := command(t, `{"type": "view"}`, step.args...); code != 0 || !strings.Contains(output, step.want) {
			t.Errorf("%v: exit %d with %.300s", step.args, code, output)
		}
	}
	redirected, err := os.Create(filepath.Join(t.TempDir(), "backup.db"))
	if err != nil || redirected.Chmod(0o644) != nil || run(ctx, []string{"backup", "-", "--data", data}, nil, redirected, t.Output()) != 0 {
		t.Fatal("no backup to standard output", err)
	}
	defer redirected.Close()
	if info, _ := redirected.Stat(); info.Mode().Perm() != 0o600 {
		t.Errorf("a backup to standard output is %v", info.Mode())
	}
	_, backup := command(t, "", "backup", "-", "--data", data)
	restored := t.TempDir()
	for _, step := range [][2]string{
		{"", "empty"}, {"junk, but long enough", "cannot be used"}, {backup[:len(backup)/2], "cannot be used"}, {backup, "is restored"}, {backup, "exists"},
	} {
		if _, output := command(t, step[0], "restore", "-", "--data", restored); !strings.Contains(output, step[1]) {
			t.Errorf("restoring %d bytes: %q, want %q", len(step[0]), output, step[1])
		}
	}
	if code, _ := command(t, "", "health", "--listen", strings.TrimSuffix(strings.TrimPrefix(links[1], "http://"), "/metrics")); code != exitFailure {
		t.Error("health passed where no table is served")
	}
	for url, want := range map[string]string{
		room.URL:                   "/static/",
		links[1]:                   `baize_http_requests_total{route="/api/rooms",status="201"} 1`,
		links[0] + "/metrics":      "nothing",
		links[0] + "/debug/pprof/": "nothing",
	} {
		if got := fetch(t, http.MethodGet, url, ""); !strings.Contains(got, want) {
			t.Errorf("%s lacks %q", url, want)
		}
	}
}
