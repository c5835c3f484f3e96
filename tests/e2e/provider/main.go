// The Kubernetes provider. Its own main package embeds generated schemas that its Go module lacks, and that no
// deployment needs.
package main

import "github.com/pulumi/pulumi-kubernetes/provider/v4/pkg/provider"

func main() {
	noSchema := []byte("{}")
	provider.Serve("kubernetes", "4.34.2", noSchema, noSchema)
}
