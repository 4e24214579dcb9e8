// Plateau describes the Vulkan device, draws models and textures without a window, and compares memory snapshots.
//
//	plateau info [-json]
//	plateau render [flags] FILE
//	plateau diff [flags] BEFORE.json AFTER.json
//	plateau version
//
// It exits with 0 on success, 1 if render refused a file or diff found a limit passed, and 2 if it could not run.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"
)

const usage = `Usage:
  plateau info [-json]         name the device, the driver and the meters
  plateau render [flags] FILE  draw a model or a texture into a PNG file
  plateau diff [flags] A B     compare two saved memory snapshots, and check limits
  plateau version              print the module's version

Each command takes -h. Exit status: 0 done, 1 render refused a file or diff found a
limit passed, 2 it could not run.
`

// A refusal is an error that an input file caused.
type refusal struct{ error }

// A failure is the error for a limit that was exceeded.
type failure struct{ error }

func main() { os.Exit(run(os.Args[1:], os.Stdout, os.Stderr)) }

func run(args []string, stdout, stderr io.Writer) int {
	if len(args) == 0 {
		fmt.Fprint(stderr, usage)
		return 2
	}
	flags := flag.NewFlagSet("plateau "+args[0], flag.ContinueOnError)
	flags.SetOutput(stderr)
	var err error
	switch args[0] {
	case "info":
		err = info(flags, args[1:], stdout)
	case "render":
		err = render(flags, args[1:], stdout, stderr)
	case "diff":
		err = diff(flags, args[1:], stdout)
	case "version":
		err = version(flags, args[1:], stdout)
	case "-h", "-help", "--help", "help":
		fmt.Fprint(stdout, usage)
	default:
		err = fmt.Errorf("there is no command %q\n%s", args[0], usage)
	}
	if err == nil || errors.Is(err, flag.ErrHelp) {
		return 0
	}
	fmt.Fprintln(stderr, "plateau:", err)
	if errors.As(err, new(refusal)) || errors.As(err, new(failure)) {
		return 1
	}
	return 2
}

// parse reads flags, which may come before or after the other arguments, and returns those others.
func parse(flags *flag.FlagSet, args []string, synopsis string, want int) (rest []string, err error) {
	// A bad flag gets one line, so the flag package must not print the whole usage after it.
	stderr := flags.Output()
	flags.SetOutput(io.Discard)
	for {
		if err := flags.Parse(args); errors.Is(err, flag.ErrHelp) {
			fmt.Fprintf(stderr, "Usage: %s %s\n\n", flags.Name(), synopsis)
			flags.SetOutput(stderr)
			flags.PrintDefaults()
			return nil, err
		} else if err != nil {
			return nil, fmt.Errorf("%w; see %s -h", err, flags.Name())
		}
		if flags.NArg() == 0 {
			break
		}
		rest, args = append(rest, flags.Arg(0)), flags.Args()[1:]
	}
	if len(rest) != want {
		form, _, _ := strings.Cut(synopsis, "\n")
		return nil, fmt.Errorf("got %d arguments besides flags; the usage is %s %s", len(rest), flags.Name(), form)
	}
	return rest, nil
}

func version(flags *flag.FlagSet, args []string, stdout io.Writer) error {
	if _, err := parse(flags, args, "\n\nPrints the version of the module that this program was built from.", 0); err != nil {
		return err
	}
	build, ok := debug.ReadBuildInfo()
	if !ok {
		return errors.New("this program was built without module information")
	}
	_, err := fmt.Fprintln(stdout, "plateau", build.Main.Version)
	return err
}
