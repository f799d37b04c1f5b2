package arcade

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"arcade.example/snake/arcade/internal/cli"
	"arcade.example/snake/engine"
)

// release is set by the packager, with -X.
var release string

func version() string {
	info, known := debug.ReadBuildInfo()
	if release == "" && known {
		return info.Main.Version
	}
	return release
}

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use: "version", Short: "Print the version", Args: cli.Arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			const format = "arcade %s, rules version %d, %s\n"
			_, err := fmt.Fprintf(cmd.OutOrStdout(), format, version(), engine.Rules, runtime.Version())
			return err
		},
	}
}
