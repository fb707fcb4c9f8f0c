package main

import (
	"fmt"
	"strings"
)

// figure is one measurement, of which less is better, beside what it is compared with.
type figure struct {
	what  string
	baize float64
	// against names the other measurement, if there is one.
	against string
	other   float64
	// The targets, each 0 if there is none: the most for baize, and for baize over other.
	most, mostRatio float64
	// none is the target of 0.
	none bool
}

const row = "%-11s %-26s %9s %9s %6s  %-24s %s\n"

func printHeading() {
	fmt.Printf(row, "scene", "figure", "Baize", "other", "ratio", "against", "target")
}

func (f figure) met() bool {
	return (!f.none || f.baize == 0) && (f.most == 0 || f.baize <= f.most) && (f.mostRatio == 0 || f.baize <= f.other*f.mostRatio)
}

func (f figure) print(scene string) {
	var other, ratio, verdict string
	if f.against != "" {
		other = fmt.Sprintf("%.2f", f.other)
	}
	if f.other != 0 {
		ratio = fmt.Sprintf("%.3f", f.baize/f.other)
	}
	var targets []string
	if f.none {
		targets = append(targets, "0")
	}
	if f.most != 0 {
		targets = append(targets, fmt.Sprintf("<= %.4g", f.most))
	}
	if f.mostRatio != 0 {
		targets = append(targets, fmt.Sprintf("ratio <= %.3g", f.mostRatio))
	}
	if !f.met() {
		verdict = ": MISSED"
	} else if len(targets) > 0 {
		verdict = ": met"
	}
	fmt.Printf(row, scene, f.what, fmt.Sprintf("%.2f", f.baize), other, ratio, f.against, strings.Join(targets, ", ")+verdict)
}
