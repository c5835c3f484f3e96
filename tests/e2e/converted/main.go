// `main ACTION STACK PROGRAM` deploys a converted program: see crates/crdsmith/tests/monorepo/e2e/converted.rs.
package main

import (
	"context"
	"encoding/json"
	"log"
	"os"

	"github.com/pulumi/pulumi/sdk/v3/go/auto"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

var action, stackName, programName = os.Args[1], os.Args[2], os.Args[3]

var programs = map[string]pulumi.RunFunc{}

// register is what each converted program calls in the place of pulumi.Run.
func register(name string, program pulumi.RunFunc) {
	programs[name] = program
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	ctx := context.Background()
	stack := must(auto.UpsertStackInlineSource(ctx, stackName, "e2e", programs[programName]))
	var changes any
	switch action {
	case "preview":
		changes = must(stack.Preview(ctx)).ChangeSummary
	case "destroy":
		changes = must(stack.Destroy(ctx)).Summary.ResourceChanges
	default:
		changes = must(stack.Up(ctx)).Summary.ResourceChanges
	}
	must(0, json.NewEncoder(os.Stdout).Encode(map[string]any{"changes": changes}))
}
