package main

import (
	"regexp"
	"runtime"
	"strings"
	"unsafe"
)

// secretParts match an argument that has a secret, which is their group.
var secretParts = []*regexp.Regexp{
	regexp.MustCompile(`(?i)^https?://.*?/r/(.+)`),                   // a room's link, or its owner's
	regexp.MustCompile(`^(?:--database=)?\w+://[^:/]*:(.+)@`),        // a password in a URL
	regexp.MustCompile(`(?:^|[=?&\s])password\s*=\s*('.*'|[^&\s]+)`), // or among its settings
	regexp.MustCompile(`^--(?:create-key|admin-key|token)=(.+)`),
}

// masked returns the arguments with an x for each byte of a secret.
func masked(args []string) []string {
	hidden := make([]string, len(args))
	for i, arg := range args {
		if i > 0 && (args[i-1] == "--create-key" || args[i-1] == "--admin-key" || args[i-1] == "--token") {
			arg = strings.Repeat("x", len(arg))
		}
		for _, part := range secretParts {
			if at := part.FindStringSubmatchIndex(arg); at != nil {
				arg = arg[:at[2]] + strings.Repeat("x", at[3]-at[2]) + arg[at[3]:]
			}
		}
		hidden[i] = arg
	}
	return hidden
}

// conceal takes the secrets out of the process list, and returns the arguments as they were. On Unix
// the strings of os.Args are the very bytes that ps reads. Windows shows a copy, which stays.
func conceal(processArgs []string) []string {
	given := make([]string, len(processArgs))
	for i, hidden := range masked(processArgs) {
		given[i] = strings.Clone(processArgs[i])
		if hidden != given[i] && runtime.GOOS != "windows" {
			copy(unsafe.Slice(unsafe.StringData(processArgs[i]), len(hidden)), hidden)
		}
	}
	return given
}
