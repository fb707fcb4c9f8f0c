package main

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"
)

// serveForTest runs a server with the settings of the environment, and puts its address there too.
func serveForTest(t *testing.T) (origin string) {
	t.Helper()
	ctx, stop := context.WithCancel(context.Background())
	printed, out := io.Pipe()
	exited := make(chan int, 1)
	go func() {
		exited <- run(ctx, []string{"serve", "--listen", "127.0.0.1:0"}, nil, out, t.Output())
		_ = out.Close()
	}()
	t.Cleanup(func() {
		stop()
		<-exited
	})
	var address string
	for lines := bufio.NewScanner(printed); address == "" && lines.Scan(); {
		address = regexp.MustCompile(`127\.0\.0\.1:\d+`).FindString(lines.Text())
	}
	if address == "" {
		t.Fatal("the server did not start")
	}
	go func() { _, _ = io.Copy(io.Discard, printed) }()
	t.Setenv("BAIZE_LISTEN", address)
	return "http://" + address
}

func TestTheAdminsCommand(t *testing.T) {
	for name, value := range map[string]string{
		"DATA": t.TempDir(), "ADMIN_KEY": "an-admin-key-for-tests", "CREATE_KEY": "club", "BASE_PATH": "games/", "EXPIRY": "90d",
	} {
		t.Setenv("BAIZE_"+name, value)
	}
	origin := serveForTest(t)
	admin := func(input, line string, code int, pattern string) string {
		t.Helper()
		got, output := command(t, input, strings.Fields("admin "+line)...)
		found := regexp.MustCompile(pattern).FindStringSubmatch(output)
		if got != code || found == nil || strings.Contains(output, "\x1b") {
			t.Fatalf("%s: exit %d with %q, want %d with %s", line, got, output, code, pattern)
		}
		return found[len(found)-1]
	}
	key := admin("", "add-member Ada", 0, `^(\w{26})\n`)
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, origin+"/games/api/rooms", strings.NewReader(`{"game": "go", "name": "Go\u001b[2J"}`))
	request.Header.Set("Authorization", "Bearer "+key)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	var room struct{ ID string }
	if err := json.NewDecoder(response.Body).Decode(&room); err != nil {
		t.Fatal(err)
	}
	link := "https://club.example/games/r/" + room.ID

	id := admin("", "rooms --sort size", 0, `\n(\w{10}) +[\d.]+ KiB +.* \d{4}-\d\d-\d\d +Ada +"?Go`)
	admin("", "rooms --json --server "+origin+"/games/", 0, `^\{"rooms":\[\{"id":"`+id)
	admin("", "keep "+id, 0, "kept for good")
	admin("", "rooms", 0, " kept ")
	admin("", "unkeep "+link, 0, "can expire")
	admin("", "owner-link "+link+"#owner=old", 0, `^`+link+`#owner=\w{26}\n`)
	admin("", "owner-link "+id, 0, `^`+origin+`/games/r/\w{28}#owner=\w{26}\n`)
	admin("", "members", 0, " Ada\n")
	admin("", "revoke Ada", 0, "is revoked")

	admin("", "revoke Ada", exitFailure, "No member named")
	admin("", "rooms --admin-key wrong", exitFailure, "not this server's admin key")
	admin("", "rooms --admin-key=", exitUsage, "BAIZE_ADMIN_KEY")
	admin("", "rooms --server "+origin, exitFailure, "under /games/")
	admin("", "rooms --server "+origin+"/games/admin", exitFailure, "try "+origin+"/games\n")
	admin("", "rooms --server https"+strings.TrimPrefix(origin, "http")+"/games", exitFailure, "--trust")
	admin("", "rooms --server club", exitUsage, "https://")
	admin("", "delete --yes "+id[:3], exitFailure, "no room is listed")
	admin("", "delete "+id, exitFailure, "--yes")
	admin("no\n", "delete "+id, exitFailure, "nothing is changed")
	admin("y\n", "delete "+id, 0, "is deleted")
	admin("", "delete --yes "+link, exitFailure, "No room here")
}
