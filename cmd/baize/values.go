package main

import (
	"fmt"
	"math"
	"net/netip"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/baize/baize/internal/net/reach"
)

// count is a positive whole number.
type count int

func (c *count) UnmarshalText(text []byte) error {
	n, err := strconv.Atoi(string(text))
	if err != nil || n < 1 {
		return fmt.Errorf("%q is not a whole number above 0", text)
	}
	*c = count(n)
	return nil
}

// size is a positive number of bytes, such as 4096, 16KiB or 2GB.
type size int64

func (s *size) UnmarshalText(text []byte) error {
	n, err := humanize.ParseBytes(string(text))
	if err != nil || n < 1 || n > humanize.PiByte {
		return fmt.Errorf("%q is not a size above 0, such as 16KiB or 2GB", text)
	}
	*s = size(n)
	return nil
}

// String is exact, so that a default survives being parsed.
func (s size) String() string {
	unit := ""
	for _, larger := range []string{"KiB", "MiB", "GiB"} {
		if s%1024 == 0 {
			s, unit = s/1024, larger
		}
	}
	return strconv.FormatInt(int64(s), 10) + unit
}

// sizeOrOff is a size, or 0 for "off".
type sizeOrOff size

func (s *sizeOrOff) UnmarshalText(text []byte) error {
	if string(text) == "off" {
		*s = 0
		return nil
	}
	return (*size)(s).UnmarshalText(text)
}

// span is a duration that may also be given in days.
type span time.Duration

// oneUnit matches a number of days, or of what may be months or minutes.
var oneUnit = regexp.MustCompile(`^\+?([0-9.]+)(d|m|M|mo|months?)$`)

func (s *span) UnmarshalText(text []byte) error {
	written, scale := string(text), span(1)
	if parts := oneUnit.FindStringSubmatch(written); parts != nil && parts[2] == "d" {
		written, scale = parts[1]+"h", 24
	} else if parts != nil {
		return fmt.Errorf("%q is not clear: write months as days, such as 180d, and minutes as 0h%sm", text, parts[1])
	}
	d, err := time.ParseDuration(written)
	if err != nil || d < 0 || span(d) > math.MaxInt64/scale {
		return fmt.Errorf("%q is not a time such as 90d or 12h", text)
	}
	*s = span(d) * scale
	return nil
}

// network is a CIDR, or one address.
type network struct{ netip.Prefix }

func (n *network) UnmarshalText(text []byte) (err error) {
	written := strings.TrimSpace(string(text))
	if address, err := netip.ParseAddr(written); err == nil {
		written = fmt.Sprintf("%s/%d", address.Unmap(), address.Unmap().BitLen())
	}
	n.Prefix, err = netip.ParsePrefix(written)
	if err != nil {
		return fmt.Errorf("%q is not an address or a network, such as 127.0.0.1 or 172.16.0.0/12", text)
	}
	return nil
}

var isDomain = regexp.MustCompile(`^(?i)[a-z0-9_-]+(\.[a-z0-9_-]+)*$`).MatchString

// hostPort is a name or an address, with or without a port.
type hostPort string

func (h *hostPort) UnmarshalText(text []byte) error {
	written := strings.TrimSpace(string(text))
	name, port := reach.Split(written, 0)
	if _, err := netip.ParseAddr(name); err != nil && !isDomain(name) || port == 0 && strings.Trim(written, "[]") != name {
		return fmt.Errorf("%q is not a name or an address, such as 203.0.113.7 or table.example.com:8080", text)
	}
	*h = hostPort(written)
	return nil
}

// origin is a web page's scheme, name and port.
type origin string

func (o *origin) UnmarshalText(text []byte) error {
	written := strings.TrimSuffix(strings.TrimSpace(string(text)), "/")
	if parsed, err := url.Parse(written); err != nil || parsed.Host == "" || written != parsed.Scheme+"://"+parsed.Host {
		return fmt.Errorf("%q is not an origin, such as https://example.com", text)
	}
	*o = origin(written)
	return nil
}

var isAdminKey = regexp.MustCompile(`^[!-~]{16,200}$`).MatchString

// basePath is empty, or a path that needs no escaping and has no slash at its end.
type basePath string

const longestBasePath = 200

var isBasePath = regexp.MustCompile(`^(/[\w~-][\w.~-]*)*$`).MatchString

func (b *basePath) UnmarshalText(text []byte) error {
	written := strings.TrimSuffix(strings.TrimSpace(string(text)), "/")
	if written != "" && !strings.HasPrefix(written, "/") {
		written = "/" + written
	}
	if !isBasePath(written) || len(written) > longestBasePath {
		return fmt.Errorf("%.60q is not a path such as /games, of up to %d letters, digits and - _ . ~ /", text, longestBasePath)
	}
	*b = basePath(written)
	return nil
}
