package router

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"sync"
	"time"

	"github.com/huin/goupnp"
	"github.com/huin/goupnp/httpu"
	"github.com/huin/goupnp/soap"
	"github.com/huin/goupnp/ssdp"
)

const (
	// searchTime is a little over the whole second within which a device is asked to answer.
	searchTime = 1500 * time.Millisecond
	// maxAnswer is in bytes. mostServices bounds the descriptions that are read, and the connections of each.
	maxAnswer, mostServices = 1 << 20, 4

	codeNoSuchPort, codeConflict, codeOnlyPermanent = 714, 718, 725
	// description names the port in the router's list.
	description = "Baize"
)

// connectionTypes all have the three actions that are used here.
var connectionTypes = []string{
	"urn:schemas-upnp-org:service:WANIPConnection:2",
	"urn:schemas-upnp-org:service:WANIPConnection:1",
	"urn:schemas-upnp-org:service:WANPPPConnection:1",
}

// direct goes through no proxy and follows no redirect, so it stays with the router.
var direct = sync.OnceValue(func() *http.Client {
	goupnp.HTTPClientDefault = &http.Client{
		Timeout: answerTime, Transport: bounded{&http.Transport{DisableKeepAlives: true}},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	return goupnp.HTTPClientDefault
})

type bounded struct{ http.RoundTripper }

func (b bounded) RoundTrip(r *http.Request) (*http.Response, error) {
	response, err := b.RoundTripper.RoundTrip(r)
	if err == nil {
		response.Body = http.MaxBytesReader(nil, response.Body, maxAnswer)
	}
	return response, err
}

// searchUPnP asks the local network for gateways. Any device may answer, but only the router is believed.
func searchUPnP(ctx context.Context, router, local netip.Addr) (found []gateway) {
	socket, err := httpu.NewHTTPUClientAddr(local.String())
	if err != nil {
		return nil
	}
	defer socket.Close()
	// A router should answer for the first version of its kind whichever it has, but some do not.
	for _, version := range []string{"1", "2"} {
		searching, cancel := context.WithTimeout(ctx, searchTime)
		answers, _ := ssdp.RawSearch(searching, socket, "urn:schemas-upnp-org:device:InternetGatewayDevice:"+version, 2)
		cancel()
		answers = slices.DeleteFunc(answers, func(answer *http.Response) bool {
			location, err := answer.Location()
			return err != nil || location.Hostname() != router.String()
		})
		for _, answer := range answers[:min(len(answers), mostServices)] {
			location, _ := answer.Location()
			if found = describedAt(ctx, location, local); len(found) > 0 {
				return found
			}
		}
	}
	return nil
}

func describedAt(ctx context.Context, location *url.URL, local netip.Addr) (found []gateway) {
	client := direct()
	root, err := goupnp.DeviceByURLCtx(ctx, location)
	if err != nil {
		return nil
	}
	for _, kind := range connectionTypes {
		for _, service := range root.Device.FindService(kind) {
			if control := service.ControlURL.URL; control.Hostname() == location.Hostname() && len(found) < mostServices {
				found = append(found, upnp{&soap.SOAPClient{EndpointURL: control, HTTPClient: *client}, kind, local})
			}
		}
	}
	return found
}

// upnp is one of a router's connections to the internet.
type upnp struct {
	client *soap.SOAPClient
	kind   string
	local  netip.Addr
}

func (upnp) String() string { return "UPnP" }

func (u upnp) outside(ctx context.Context) (netip.Addr, error) {
	var answer struct{ NewExternalIPAddress string }
	err := u.client.PerformActionCtx(ctx, u.kind, "GetExternalIPAddress", nil, &answer)
	address, _ := netip.ParseAddr(answer.NewExternalIPAddress) // empty while the router is offline
	return address.Unmap().WithZone(""), err
}

func (u upnp) forward(ctx context.Context, protocol string, port uint16) (time.Duration, error) {
	number := fmt.Sprint(port)
	request := struct {
		NewRemoteHost, NewExternalPort, NewProtocol, NewInternalPort, NewInternalClient string
		NewEnabled, NewPortMappingDescription, NewLeaseDuration                         string
	}{"", number, protocol, number, u.local.String(), "1", description, fmt.Sprint(lease.Seconds())}
	for {
		err := u.client.PerformActionCtx(ctx, u.kind, "AddPortMapping", &request, nil)
		fault, refused := errors.AsType[*soap.SOAPFaultError](err)
		if err == nil {
			return lease, nil
		} else if !refused {
			return 0, errUnanswered
		}
		switch cause := fault.Detail.UPnPError; {
		case cause.Errorcode == codeOnlyPermanent && request.NewLeaseDuration != "0":
			request.NewLeaseDuration = "0"
		case cause.Errorcode == codeConflict:
			return 0, errTaken
		default:
			return 0, fmt.Errorf("error %d, %.60q", cause.Errorcode, cause.ErrorDescription)
		}
	}
}

// mapping names a forwarded port.
type mapping struct{ NewRemoteHost, NewExternalPort, NewProtocol string }

func (u upnp) release(ctx context.Context, protocol string, port uint16) error {
	return u.client.PerformActionCtx(ctx, u.kind, "DeletePortMapping", &mapping{"", fmt.Sprint(port), protocol}, nil)
}

// retract looks first, since many routers let any machine delete another's port.
func (u upnp) retract(ctx context.Context, protocol string, port uint16) error {
	var answer struct{ NewInternalClient, NewPortMappingDescription string }
	err := u.client.PerformActionCtx(ctx, u.kind, "GetSpecificPortMappingEntry", &mapping{"", fmt.Sprint(port), protocol}, &answer)
	if fault, ok := errors.AsType[*soap.SOAPFaultError](err); ok && fault.Detail.UPnPError.Errorcode == codeNoSuchPort {
		return nil
	}
	if err != nil || answer.NewInternalClient != u.local.String() || answer.NewPortMappingDescription != description {
		return err
	}
	return u.release(ctx, protocol, port)
}
