package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/baize/baize/internal/app/admin"
	"github.com/baize/baize/internal/app/service"
)

type roomArgument struct {
	Room string `arg:"" help:"A room's id in the list, or its link."`
}

type memberArgument struct {
	Name string `arg:"" help:"The member's name."`
}

type adminCommand struct {
	AdminKey string `placeholder:"KEY" help:"The server's admin key. In the environment it stays out of the shell's history."`
	Server   string `placeholder:"URL" help:"The server's start page. Without it, the one on this machine with --listen and --base-path."`
	listenFlag
	basePathFlag
	trustFlag

	Rooms struct {
		Sort string `default:"use" enum:"use,size" env:"-" help:"use puts the last used first, and size the largest."`
		JSON bool   `env:"-" help:"Print JSON."`
	} `cmd:"" help:"List the rooms, with their sizes and last use."`
	Delete struct {
		roomArgument
		Yes bool `env:"-" help:"Do not ask first."`
	} `cmd:"" help:"Delete a room with its saves."`
	Keep      roomArgument   `cmd:"" help:"Keep a room for good, whatever --expiry says."`
	Unkeep    roomArgument   `cmd:"" help:"Let a room expire again."`
	OwnerLink roomArgument   `cmd:"" help:"Replace a room's owner link, and print the new one."`
	Members   struct{}       `cmd:"" help:"List those who have a key for making rooms."`
	AddMember memberArgument `cmd:"" help:"Print a new key with which a member can make rooms."`
	Revoke    memberArgument `cmd:"" help:"End a member's key."`
}

func (a *adminCommand) Validate() error {
	if a.Server != "" && !strings.HasPrefix(a.Server, "http://") && !strings.HasPrefix(a.Server, "https://") {
		return errors.New("--server takes a URL such as https://example.com/games")
	}
	if a.AdminKey == "" {
		return errors.New("give the key with which the server was started, in BAIZE_ADMIN_KEY or --admin-key")
	}
	return nil
}

func (a *adminCommand) Run(ctx context.Context, c *console, line *kong.Context) (err error) {
	client := admin.Client{Server: a.Server, Key: a.AdminKey, Out: c.out, Notes: c.err}
	if client.HTTP, err = a.httpClient(); err != nil {
		return err
	}
	if a.Server == "" {
		origin, err := service.LocalOrigin(a.Listen)
		if err != nil {
			return fmt.Errorf("--listen takes an address like :8080: %w", err)
		}
		client.Server = origin + string(a.BasePath)
	}
	err = map[string]func() error{
		"rooms":      func() error { return client.Rooms(ctx, a.Rooms.Sort == "size", a.Rooms.JSON) },
		"delete":     func() error { return client.Delete(ctx, a.Delete.Room, c.confirmUnless(a.Delete.Yes)) },
		"keep":       func() error { return client.Keep(ctx, a.Keep.Room, true) },
		"unkeep":     func() error { return client.Keep(ctx, a.Unkeep.Room, false) },
		"owner-link": func() error { return client.OwnerLink(ctx, a.OwnerLink.Room) },
		"members":    func() error { return client.Members(ctx) },
		"add-member": func() error { return client.AddMember(ctx, a.AddMember.Name) },
		"revoke":     func() error { return client.Revoke(ctx, a.Revoke.Name) },
	}[line.Selected().Name]()
	if start, isPage := strings.CutSuffix(strings.TrimSuffix(a.Server, "/"), "/admin"); err != nil && isPage {
		return fmt.Errorf("%w\n--server takes the start page, and not the admin's: try %s", err, start)
	}
	return err
}

func (c *console) confirmUnless(agreed bool) func(string) error {
	return func(question string) error {
		if agreed {
			return nil
		}
		fmt.Fprintf(c.err, "%s [y/N] ", question)
		answer, _ := bufio.NewReader(io.LimitReader(c.in, 100)).ReadString('\n')
		if answer = strings.ToLower(strings.TrimSpace(answer)); answer != "y" && answer != "yes" {
			return errors.New("nothing is changed. In a script, add --yes")
		}
		return nil
	}
}
