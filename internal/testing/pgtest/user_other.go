//go:build !unix

package pgtest

import (
	"errors"
	"os/exec"
)

func runIn(string, *exec.Cmd) error { return errors.ErrUnsupported }
