package main

import (
	"testing"

	"example.com/infra/cluster"
)

func TestProgramOfTheManual(t *testing.T) {
	var c cluster.Cluster
	c.Run(t, program)
	c.Sent(t, "first", "kubernetes:factory.example.com/v1:Widget", `{
		"apiVersion": "factory.example.com/v1", "kind": "Widget",
		"metadata": {"namespace": "default", "annotations": {"pulumi.com/waitFor": "jsonpath={.status.serialNumber}"}},
		"spec": {"size": 3, "port": "http", "parts": [{"partNumber": "A-1"}]}}`)
}
