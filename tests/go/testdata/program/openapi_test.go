package program

import (
	"testing"

	. "example.com/infra/cluster"
	apps "example.com/infra/sdk/cluster/kubernetes/apps/v1"
	core "example.com/infra/sdk/cluster/kubernetes/core/v1"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

func TestTypesOfOtherGroupsTravel(t *testing.T) {
	var c Cluster
	web := core.ContainerArgs{Name: pulumi.String("web")}
	c.Run(t, func(ctx *pulumi.Context) error {
		d := Must(apps.NewDeployment(ctx, "d", &apps.DeploymentArgs{Spec: apps.DeploymentSpecArgs{
			Template: core.PodTemplateSpecArgs{Containers: core.ContainerArray{web}},
			Hooks:    core.ContainerMap{"start": web},
		}}))
		Equal(t, d.Spec.Template().Containers().Index(pulumi.Int(0)).Name(), `"web"`)
		return nil
	})
	c.Sent(t, "d", "kubernetes:apps/v1:Deployment", `{"apiVersion": "apps/v1", "kind": "Deployment",
		"spec": {"template": {"containers": [{"name": "web"}]}, "hooks": {"start": {"name": "web"}}}}`)
}
