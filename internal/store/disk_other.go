//go:build !linux && !darwin && !windows

package store

import "errors"

func measureDisk(string) (free, total int64, err error) { return 0, 0, errors.ErrUnsupported }
