using System;
using Pulumi.Kubernetes.Types.Inputs.Factory.V1;
using Pulumi.Shop.Factory.V1;

// The facade has no mocks, so this program can show only the resource's type.
var widget = new Widget("sample", new WidgetArgs { Spec = new WidgetSpecArgs { Colour = "blue" } });
Console.WriteLine(widget.GetResourceType());
