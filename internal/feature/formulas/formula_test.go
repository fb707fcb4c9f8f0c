package formulas

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestFormulasReachTheirBoundsAndNoFurther(t *testing.T) {
	for typed, want := range map[string][2]int{
		"d6": {1, 6}, " 2 D4 + 1": {3, 9}, "2d4kh1+5": {6, 9}, "3d4k2": {2, 8}, "2d4kl": {1, 4}, "3d3dl1": {2, 6}, "3d3dh2": {1, 3},
		"d%": {1, 100}, "2dF": {-2, 2}, "-d4": {-4, -1}, "10−d4-d4": {2, 8},
	} {
		t.Run(typed, func(t *testing.T) {
			f, err := parse(typed)
			if err != nil {
				t.Fatal(err)
			}
			got, random := [2]int{1e9, -1e9}, rand.New(rand.NewPCG(1, 2))
			for range 2000 {
				total, _, _ := f.roll(random)
				got = [2]int{min(got[0], total), max(got[1], total)}
			}
			if got != want {
				t.Fatalf("it gave %v, want %v", got, want)
			}
		})
	}
}

func TestKeepingTheHighestOrLowestHasItsOdds(t *testing.T) {
	for typed, want := range map[string]float64{"2d20kh1": 13.825, "2d20kl1": 7.175, "4d6dl1": 12.245, "4d6dh1": 8.755} {
		f, _ := parse(typed)
		sum, random := 0, rand.New(rand.NewPCG(3, 4))
		for range 20_000 {
			total, _, _ := f.roll(random)
			sum += total
		}
		if mean := float64(sum) / 20_000; mean < want-0.12 || mean > want+0.12 {
			t.Errorf("%s has the mean %.2f, want %.2f", typed, mean, want)
		}
	}
}

func TestTheWorkingShowsEachDie(t *testing.T) {
	f, _ := parse("3d1kh2-d1+4")
	if total, working, _ := f.roll(rand.New(rand.NewPCG(1, 2))); total != 5 || working != "[1, 1, (1)] − [1] + 4" {
		t.Fatalf("it gave %s = %d", working, total)
	}
}

func TestFormulasThatAreRefused(t *testing.T) {
	for typed, tooLarge := range map[string]bool{
		"": false, "2d": false, "d0": false, "0d6": false, "2d6+": false, "d6d6": false, "7": false, "2d6kh3": false, "2d6dl2": false, "2d6*2": false,
		"201d6": true, "150d6+150d6": true, "99999999999999999999d6": true, "d1000001": true, "d6+99999999999": true, strings.Repeat("d6+", 80) + "1": true,
	} {
		if _, err := parse(typed); err == nil || errors.Is(err, errTooLarge) != tooLarge {
			t.Errorf("%q gave %v", typed, err)
		}
	}
}

func TestWordsAfterAFormulaAreItsReason(t *testing.T) {
	for typed, want := range map[string][2]string{
		"2d6 for damage": {"2d6", "for damage"}, "d20 + 5 dexterity save": {"d20 + 5", "dexterity save"}, "d8, fire": {"d8", "fire"},
		"2d6#3 goblins": {"2d6", "3 goblins"}, "d6 (éclair)": {"d6", "(éclair)"}, "2 D4 + d6 kh 1": {"2 D4 + d6 kh 1", ""},
		"2d20 kh1+5 to hit": {"2d20 kh1+5", "to hit"}, "4 dF": {"4 dF", ""}, "2d6 d8": {"2d6 d8", ""}, "2d6 x 2": {"2d6 x 2", ""}, " damage": {" damage", ""},
	} {
		if formula, reason := splitReason(typed); [2]string{formula, reason} != want {
			t.Errorf("%q gave %q and %q", typed, formula, reason)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"4d6kh3+2", "d%-2dF", "2d20 KL 1", "d6 for luck", "2d"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		written, _ := splitReason(typed)
		parsed, err := parse(written)
		if err != nil {
			return
		}
		if _, working, _ := parsed.roll(rand.New(rand.NewPCG(1, 2))); working == "" {
			t.Fatal("the roll has no working")
		}
		if again, err := parse(parsed.text); err != nil || again.text != parsed.text {
			t.Fatalf("%q does not read back: %v", parsed.text, err)
		}
	})
}
