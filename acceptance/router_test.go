//go:build acceptance

package acceptance

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// outside is the router's address. miniupnpd refuses those that are kept for examples, so this is an
// ordinary one, which exists only inside the test's namespaces.
const outside = "11.0.0.1"

// household is three network namespaces in a row, with no way out: "home", "router" and "friend".
type household struct {
	*testing.T
	prefix string
}

func (h household) in(place string, line ...string) *exec.Cmd {
	return exec.CommandContext(h.Context(), "ip", append([]string{"netns", "exec", h.prefix + place}, line...)...)
}

func (h household) must(cmd *exec.Cmd) string {
	h.Helper()
	output, err := cmd.CombinedOutput()
	if err != nil {
		h.Fatalf("%s: %v\n%s", cmd, err, output)
	}
	return string(output)
}

func newHousehold(t *testing.T) household {
	for _, tool := range []string{"ip", "nft", "miniupnpd", "curl"} {
		if _, err := exec.LookPath(tool); err != nil || os.Geteuid() != 0 {
			t.Skip("it needs root, and " + tool)
		}
	}
	h := household{t, fmt.Sprintf("baize-%d-", os.Getpid())}
	for _, place := range []string{"home", "router", "friend"} {
		h.must(exec.Command("ip", "netns", "add", h.prefix+place))
		t.Cleanup(func() { _ = exec.Command("ip", "netns", "delete", h.prefix+place).Run() })
		h.must(h.in(place, "ip", "link", "set", "lo", "up"))
	}
	for _, step := range [][2]string{
		{"router", `ip link add name lan type veth peer name wire netns ` + h.prefix + `home
			ip link add name wan type veth peer name wire netns ` + h.prefix + `friend
			ip address add 192.168.77.1/24 dev lan; ip link set lan up
			ip address add ` + outside + `/24 dev wan; ip link set wan up
			echo 1 > /proc/sys/net/ipv4/ip_forward
			nft 'table inet filter {
				chain miniupnpd {}; chain prerouting_miniupnpd {}; chain postrouting_miniupnpd {}
				chain arriving { type nat hook prerouting priority -100; jump prerouting_miniupnpd; }
				chain leaving { type nat hook postrouting priority 100; oifname wan masquerade; }
			}'`},
		{"home", "ip address add 192.168.77.2/24 dev wire; ip link set wire up; ip route add default via 192.168.77.1"},
		{"friend", "ip address add 11.0.0.2/24 dev wire; ip link set wire up"},
	} {
		h.must(h.in(step[0], "sh", "-ec", step[1]))
	}
	return h
}

// start runs a program until the test ends, and returns what it prints up to a line with a text.
func (h household) start(cmd *exec.Cmd, until string) string {
	h.Helper()
	printed, err := cmd.StdoutPipe()
	if cmd.Stderr = cmd.Stdout; err != nil || cmd.Start() != nil {
		h.Fatal(cmd, "did not start")
	}
	h.Cleanup(func() { _ = cmd.Wait() })
	defer time.AfterFunc(2*time.Minute, func() { _ = cmd.Process.Kill() }).Stop()
	var text string
	for lines := bufio.NewScanner(printed); !strings.Contains(text, until); text += lines.Text() + "\n" {
		if !lines.Scan() {
			h.Fatalf("%s ended with:\n%s", cmd, text)
		}
	}
	go func() { _, _ = io.Copy(io.Discard, printed) }()
	return text
}

func (h household) runRouter(settings string) {
	dir := h.TempDir()
	file := filepath.Join(dir, "settings")
	if err := os.WriteFile(file, []byte("ext_ifname=wan\nlistening_ip=lan\nsecure_mode=yes\nuuid=00000000-0000-4000-8000-000000000001\n"+settings), 0o600); err != nil {
		h.Fatal(err)
	}
	h.start(h.in("router", "miniupnpd", "-d", "-f", file, "-P", filepath.Join(dir, "pid")), "starting")
}

func (h household) forwards() int {
	return strings.Count(h.must(h.in("router", "nft", "list", "ruleset")), "to 192.168.77.2:8080")
}

func (h household) serve(flags ...string) (*exec.Cmd, string) {
	server := h.in("home", append([]string{baizeBinary(), "serve", "--data", h.TempDir()}, flags...)...)
	return server, h.start(server, "Rooms are kept")
}

func TestAFriendPlaysThroughAnOpenedPort(t *testing.T) {
	for by, settings := range map[string]string{"NAT-PMP": "enable_natpmp=yes\nenable_upnp=no\n", "UPnP": "enable_natpmp=no\nenable_upnp=yes\n"} {
		t.Run(by, func(t *testing.T) {
			h := newHousehold(t)
			h.runRouter(settings)
			h.serve("--listen", ":9000")
			report := h.must(h.in("home", baizeBinary(), "doctor", "--open-port", "--data", t.TempDir()))
			if rules := h.must(h.in("router", "nft", "list", "ruleset")); !strings.Contains(report, outside) || strings.Contains(rules, "dnat") {
				t.Fatalf("with no --open-port, and after a doctor who says\n%s\nthe router has %s", report, rules)
			}

			const origin = outside + ":8080"
			server, printed := h.serve("--open-port")
			about := h.must(h.in("home", "curl", "-sS", "--noproxy", "*", "http://localhost:8080/api/server"))
			if !strings.Contains(printed, "https://"+origin) || !strings.Contains(printed, "by="+by) || !strings.Contains(about, `"invite":["https://`+origin) {
				t.Fatalf("it prints\n%s\nand says %s", printed, about)
			}
			link := h.must(h.in("friend", "curl", "-sS", "--noproxy", "*", "-o", os.DevNull, "-w", "%header{location}", "-d", `{"game": "chess"}`, origin+"/api/rooms"))
			bot := h.in("friend", baizeBinary(), "bot", link, "--transport", "webrtc")
			bot.Env, bot.Stdin = append(os.Environ(), "no_proxy=*", "NO_PROXY=*"), strings.NewReader(`{"type": "view"}`)
			if played := h.must(bot); !strings.Contains(played, `"transport":"webrtc"`) || h.forwards() != 2 {
				t.Errorf("through %d ports the friend gets %.300s", h.forwards(), played)
			}
			_ = server.Process.Signal(syscall.SIGTERM)
			if err := server.Wait(); err != nil || h.forwards() != 0 {
				t.Errorf("it ends with %v, and leaves %d ports open", err, h.forwards())
			}
		})
	}
}

func TestAPortThatCannotBeOpenedIsExplained(t *testing.T) {
	const both = "enable_natpmp=yes\nenable_upnp=yes\n"
	for name, test := range map[string]struct{ router, before, listen, want string }{
		"a router with both switched off":  {want: "answers neither NAT-PMP nor UPnP"},
		"a router that allows only others": {router: both + "allow 8081-8089 0.0.0.0/0 0-65535\ndeny 0-65535 0.0.0.0/0 0-65535\n", want: "refused TCP port 8080 by UPnP"},
		"no network":                       {before: "ip route delete default", want: "knows no router"},
		"a server on loopback":             {router: both, listen: "127.0.0.1", want: "cannot forward to 127.0.0.1"},
		"a rented server":                  {before: "ip address add 11.0.1.2/24 dev wire", listen: "11.0.1.2", want: "no router to ask"},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHousehold(t)
			if test.router != "" {
				h.runRouter(test.router)
			}
			h.must(h.in("home", "sh", "-ec", test.before))
			_, printed := h.serve("--open-port", "--listen", test.listen+":8080")
			if !strings.Contains(printed, test.want) || strings.Contains(printed, outside) || h.forwards() != 0 {
				t.Errorf("it leaves %d ports open, and should say %q:\n%s", h.forwards(), test.want, printed)
			}
			h.must(h.in("home", baizeBinary(), "health", "--listen", test.listen+":8080"))
		})
	}
}
