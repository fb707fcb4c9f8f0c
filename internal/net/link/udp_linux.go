package link

import (
	"net"
	"net/netip"
	"strconv"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	// batchSize is the most packets that one system call reads, and maxPacket more than any path carries.
	batchSize = 8
	maxPacket = 2048
)

// udpSocket makes system calls that cannot block, and so need not tell Go's scheduler. Telling it wakes
// a thread that watches for slow calls, which costs more than they do. A packet for which the kernel has
// no room is lost, and holds up no room.
type udpSocket struct {
	*net.UDPConn
	raw syscall.RawConn

	// Owned by the reader. The packets from next to count have been read and not handled.
	headers     [batchSize]batchHeader
	vectors     [batchSize]unix.Iovec
	sources     [batchSize]kernelAddress
	packets     [batchSize][maxPacket]byte
	next, count int
}

// batchHeader is the kernel's mmsghdr.
type batchHeader struct {
	unix.Msghdr
	length uint32
}

// kernelAddress is a sockaddr_in6, or a sockaddr_in, whose address is where the other has its flow.
type kernelAddress struct {
	family uint16
	port   [2]byte
	ip4    [4]byte
	ip6    [16]byte
	zone   uint32
}

func (k *kernelAddress) address() netip.AddrPort {
	ip := netip.AddrFrom4(k.ip4)
	if k.family == unix.AF_INET6 {
		ip = netip.AddrFrom16(k.ip6)
		if k.zone != 0 {
			ip = ip.WithZone(strconv.Itoa(int(k.zone)))
		}
	}
	return netip.AddrPortFrom(ip, uint16(k.port[0])<<8|uint16(k.port[1]))
}

// destination is an address, also in the form that the kernel takes.
type destination struct {
	address netip.AddrPort
	kernel  kernelAddress
}

func newDestination(address netip.AddrPort) destination {
	k := kernelAddress{port: [2]byte{byte(address.Port() >> 8), byte(address.Port())}}
	if ip := address.Addr(); ip.Is4() { // Linux takes this form on a socket of either family
		k.family, k.ip4 = unix.AF_INET, ip.As4()
	} else {
		zone, _ := strconv.ParseUint(ip.Zone(), 10, 32)
		k.family, k.ip6, k.zone = unix.AF_INET6, ip.As16(), uint32(zone)
	}
	return destination{address, k}
}

func newUDPSocket(conn *net.UDPConn) (*udpSocket, error) {
	raw, err := conn.SyscallConn()
	s := &udpSocket{UDPConn: conn, raw: raw}
	for n := range s.headers {
		s.vectors[n] = unix.Iovec{Base: &s.packets[n][0], Len: maxPacket}
		s.headers[n].Msghdr = unix.Msghdr{Name: (*byte)(unsafe.Pointer(&s.sources[n])), Iov: &s.vectors[n], Iovlen: 1}
	}
	return s, err
}

// send ignores errors, which are losses like any other.
func (s *udpSocket) send(packet []byte, to *destination) {
	_ = s.raw.Control(func(fd uintptr) {
		_, _, _ = unix.RawSyscall6(unix.SYS_SENDTO, fd, uintptr(unsafe.Pointer(unsafe.SliceData(packet))), uintptr(len(packet)),
			unix.MSG_DONTWAIT, uintptr(unsafe.Pointer(&to.kernel)), unsafe.Sizeof(to.kernel))
	})
}

// receive offers packets to claim, and returns in buffer the first that it does not take.
func (s *udpSocket) receive(buffer []byte, claim func([]byte, netip.AddrPort) bool) (n int, from netip.AddrPort, err error) {
	found := false
	handle := func() {
		for ; s.next < s.count && !found; s.next++ {
			packet := s.packets[s.next][:s.headers[s.next].length]
			if from = s.sources[s.next].address(); !claim(packet, from) {
				n, found = copy(buffer, packet), true
			}
		}
	}
	for handle(); !found && err == nil; {
		// A batch that is not full has emptied the socket, so the next step is to wait.
		err = s.raw.Read(func(fd uintptr) (done bool) {
			s.readBatch(fd)
			handle()
			return found || s.count == batchSize
		})
	}
	return n, from, err
}

// readBatch takes any error for an empty socket. The next packet brings another try.
func (s *udpSocket) readBatch(fd uintptr) {
	for n := range s.headers {
		s.headers[n].Namelen = unix.SizeofSockaddrInet6
	}
	count, _, errno := unix.RawSyscall6(unix.SYS_RECVMMSG, fd, uintptr(unsafe.Pointer(&s.headers)), batchSize, unix.MSG_DONTWAIT, 0, 0)
	s.next, s.count = 0, 0
	if errno == 0 {
		s.count = int(count)
	}
}
