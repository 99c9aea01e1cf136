// Serves Pulumi's Kubernetes provider, unmodified. Its own main package embeds a generated
// schema that the module lacks, so this one reads the module's schema.json from beside itself.
package main

import (
	"log"
	"os"
	"path/filepath"

	"github.com/pulumi/pulumi-kubernetes/provider/v4/pkg/provider"
)

func main() {
	schema, err := os.ReadFile(filepath.Join(filepath.Dir(os.Args[0]), "schema.json"))
	if err != nil {
		log.Fatal(err)
	}
	provider.Serve("kubernetes", "4.24.0", schema, nil)
}
