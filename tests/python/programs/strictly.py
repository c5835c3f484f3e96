"""Under `--strict`, a type checker must find fault with each line marked `wrong`, and with no other."""

from pulumi_strict.shop import v1

order = v1.Order("a", spec={"item": "kite", "speed": "express", "priority": 2, "wrapping": ["", "Paper"]})
v1.Order("a", spec=v1.OrderSpecArgs(item=order.spec.apply(lambda spec: spec.item.upper()), speed="standard"))
v1.OrderSpecArgs(item="kite", speed="express", carrier=v1.OrderSpecCarrierArgs(name="post", retry_count=2))
v1.OrderSpecArgs(item="kite", speed="express", carrier={"name": "post", "undeclared": [1]})
v1.OrderPatch("a", spec={"depots": {"north": {"street": "Main"}}})
v1.OrderSpecArgs(item="kite", speed="express", share="50%", quotas=[1, "2Gi"], box=v1.OrderSpecBoxArgs(width="1m"))
doubled = order.spec.apply(lambda spec: (spec.share or 0) + 1)

v1.OrderSpecBoxArgs(material="wood")  # wrong
v1.OrderSpecBoxArgs(width="1m", material="steel")  # wrong
v1.Order("a")  # wrong
v1.Order("a", spec={"speed": "express"})  # wrong
v1.Order("a", spec={"item": "kite", "speed": "Express"})  # wrong
v1.Order("a", spec={"item": "kite", "speed": "express", "depots": {"north": {"street": "Main"}}})  # wrong
v1.OrderSpecArgs(speed="express")  # wrong
v1.OrderSpecArgs(item="kite", speed="express", priority=4)  # wrong
v1.OrderSpecCarrierArgs(name="post", retry_count="twice")  # wrong
v1.OrderPatch("a", spec={"wrapping": ["foil"]})  # wrong
