package wire

import (
	"math"
	"math/bits"
)

// odds is an adaptive estimate for one yes-or-no question. The top 12 bits are the chance of a 0,
// in 4,096ths above one half, and the low 4 count the answers so far. The zero value knows nothing.
type odds int16

func (o odds) chance() int32 { return int32(o>>4) + 2048 }

// coder is a binary range coder that either writes or reads. Each method takes the value to write
// and returns the value written or read, so that one function states a layout for both directions.
type coder struct {
	reading bool
	data    []byte
	// next is the index of the next byte to read. Bytes past the end read as 0.
	next int
	// low is the interval's start when writing, and the message's offset in it when reading.
	low uint64
	// direction is 1 when writing, and -1 when reading.
	direction uint64
	width     uint32
}

const minWidth = 1 << 24

func newWriter(dst []byte) coder { return coder{data: dst, direction: 1, width: 1<<32 - 1} }

func newReader(data []byte) coder {
	c := coder{reading: true, data: data, direction: math.MaxUint64, width: 1<<32 - 1}
	for range 4 {
		c.shift()
	}
	return c
}

func (c *coder) shift() {
	if !c.reading {
		c.data = append(c.data, byte(c.low>>24))
	}
	c.low = uint64(uint32(c.low) << 8)
	if c.reading && c.next < len(c.data) {
		c.low |= uint64(c.data[c.next])
	}
	c.next++
}

// narrow keeps the part of the interval that starts at offset.
func (c *coder) narrow(offset, width uint32) {
	c.low += uint64(offset) * c.direction
	if c.width = width; width < minWidth {
		c.widen()
	}
}

// widen moves on by whole bytes. Only now does a writer carry into those that it has written.
func (c *coder) widen() {
	if c.low >= 1<<32 {
		c.low -= 1 << 32
		for i := len(c.data) - 1; ; i-- {
			c.data[i]++
			if c.data[i] != 0 {
				break
			}
		}
	}
	for ; c.width < minWidth; c.width <<= 8 {
		c.shift()
	}
}

// finish writes the one byte which, followed by zeros, lies in the interval.
func (c *coder) finish() []byte {
	c.narrow(-uint32(c.low)%minWidth, minWidth-1)
	return c.data
}

// unread is 0 when a reader stands where the writer finished, and negative past that.
func (c *coder) unread() int { return len(c.data) + 3 - c.next }

// flag codes one answer, at a cost of 8 bits at worst, and learns from it.
func (c *coder) flag(o *odds, yes bool) bool {
	chance, count := o.chance(), int32(*o&15)
	split := c.width >> 12 * uint32(chance)
	if c.reading {
		yes = c.low >= uint64(split)
	}
	// The answer cannot be predicted, so it picks values and not branches.
	offset, width, gap := uint32(0), split, 4096-chance
	if yes {
		offset, width, gap = split, c.width-split, -chance
	}
	c.narrow(offset, width)
	if count < 15 {
		chance, count = chance+gap/(count+2), count+1
	} else {
		chance += gap / 32
	}
	*o = odds((chance-2048)<<4 | count)
	return yes
}

// raw codes the low n bits of v at even odds, the highest first and up to 8 at a time.
func (c *coder) raw(n int, v uint64) (coded uint64) {
	for n > 0 {
		step := min(n, 8)
		n -= step
		width, most := c.width>>step, uint32(1)<<step-1
		digit := uint32(v>>n) & most
		if c.reading {
			digit = min(uint32(c.low)/width, most)
		}
		c.narrow(digit*width, width)
		coded = coded<<step | uint64(digit)
	}
	return coded
}

// choice codes a value below len(tree), a power of two, as a path of flags from tree[1].
func (c *coder) choice(tree []odds, v uint64) uint64 {
	size, node := uint64(len(tree)), uint64(1)
	for bit := size / 2; bit > 0; bit /= 2 {
		yes := c.flag(&tree[node], v&bit != 0)
		node *= 2
		if yes {
			node++
		}
	}
	return node - size
}

// lengths holds the odds of a number's length in bits.
type lengths [16]odds

// number codes a value below 2^46 as its length and the bits under its leading 1.
func (c *coder) number(tree *lengths, v uint64) uint64 {
	length := uint64(bits.Len64(v))
	n := c.choice(tree[:], min(length, 15))
	if n == 15 {
		n += c.raw(5, length-15)
	}
	if n == 0 {
		return 0
	}
	return 1<<(n-1) | c.raw(int(n-1), v)
}

func (c *coder) signed(tree *lengths, v int64) int64 { return c.sign(c.number(tree, magnitude(v)), v) }

// sign codes the sign of v, whose size has been coded, unless that is 0.
func (c *coder) sign(size uint64, v int64) int64 {
	if size != 0 && c.raw(1, uint64(v)>>63) == 1 {
		return -int64(size)
	}
	return int64(size)
}

func magnitude(v int64) uint64 { return uint64(max(v, -v)) }
