//! `cluster:` against a mock API server that pages.

use serde_json::{Value, json};

use crate::kubectl::use_server;
use crate::server::{response, scripted, target};
use crate::support::Repo;

/// Serves `count` CRDs below `prefix`, and refuses to list more than 500 at once.
fn mock_cluster(prefix: &'static str, count: usize) -> String {
    let address = scripted(move |head| {
        let (path, query) = target(head).split_once('?').unwrap_or((target(head), ""));
        let parameter = |name: &str| query.split('&').find_map(|pair| pair.strip_prefix(name));
        let limit = parameter("limit=").and_then(|limit| limit.parse::<usize>().ok()).filter(|&limit| limit <= 500);
        let body = match (path.strip_prefix(prefix), limit) {
            (Some("/apis/apiextensions.k8s.io/v1/customresourcedefinitions"), Some(limit)) => {
                let token = parameter("continue=").map(|token| token.strip_prefix("a%2B%26").unwrap());
                let start = token.map_or(0, |start| start.parse().unwrap());
                let end = count.min(start + limit);
                let next = if end < count { format!("a+&{end}") } else { String::new() };
                json!({ "metadata": { "continue": next }, "items": (start..end).map(definition).collect::<Value>() })
            }
            (Some("/openapi/v2"), _) => openapi_document(),
            _ => return response(404, "", ""),
        };
        response(200, "Content-Type: application/json\r\n", &body.to_string())
    });
    format!("http://{address}{prefix}")
}

fn definition(number: usize) -> Value {
    let (group, plural) = (format!("g{}.example.com", number % 50), format!("thing{number}s"));
    let schema = json!({ "type": "object", "properties": { "spec": { "type": "string" } } });
    json!({
        "metadata": { "name": format!("{plural}.{group}") },
        "spec": {
            "group": group,
            "scope": "Namespaced",
            "names": { "kind": format!("Thing{number}"), "plural": plural },
            "versions": [{ "name": "v1", "served": true, "storage": true, "schema": { "openAPIV3Schema": schema } }],
        },
    })
}

/// Has a built-in Kind, and the poorer copy of the first CRD's Kind.
fn openapi_document() -> Value {
    let object_meta = "io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta";
    let metadata = json!({ "$ref": format!("#/definitions/{object_meta}") });
    let kind = |group: &str, kind: &str| {
        let properties =
            json!({ "apiVersion": { "type": "string" }, "kind": { "type": "string" }, "metadata": metadata });
        let gvk = json!([{ "group": group, "version": "v1", "kind": kind }]);
        json!({ "type": "object", "properties": properties, "x-kubernetes-group-version-kind": gvk })
    };
    let definitions = json!({
        object_meta: { "type": "object" },
        "io.k8s.api.apps.v1.Deployment": kind("apps", "Deployment"),
        "com.example.g0.v1.Thing0": kind("g0.example.com", "Thing0"),
    });
    json!({ "swagger": "2.0", "info": { "version": "v1.34.0" }, "paths": {}, "definitions": definitions })
}

#[test]
#[ignore = "needs kubectl"]
fn five_thousand_crds_are_read_in_pages() {
    let repo = Repo::new();
    use_server(&repo, &mock_cluster("", 5000));
    let listing = repo.ok("crdsmith list cluster:");
    assert_eq!(listing.lines().filter(|line| line.contains(".example.com/v1/Thing")).count(), 5000);
    assert!(listing.contains("apps/v1/Deployment ") && listing.contains(" cluster::thing0s.g0.example.com:"));
    assert_eq!(repo.ok("crdsmith list cluster: --offline"), listing);

    use_server(&repo, &mock_cluster("", 1));
    repo.fails("crdsmith list cluster: --offline", &["not in the cache"]);
}

#[test]
#[ignore = "needs kubectl"]
fn the_path_of_the_servers_url_is_kept_by_old_and_new_kubectl() {
    let mut repo = Repo::new();
    let server = mock_cluster("/k8s/clusters/c-1", 1);
    use_server(&repo, &format!("{server}/"));
    assert!(repo.ok("crdsmith list cluster:test").contains("/Thing0 "));

    // Like kubectl 1.33, this sends a raw request to the root of the server.
    let root = server.trim_end_matches("/k8s/clusters/c-1");
    let version = r#"{"clientVersion": {"gitVersion": "v1.33.2-eks-1"}}"#;
    let script = format!(
        r#"case "$*" in version*) echo '{version}';; *--raw*) exec "$REAL" --server {root} "$@";; *) exec "$REAL" "$@";; esac"#
    );
    repo.wrap_program("kubectl", &script);
    assert!(repo.ok("crdsmith list cluster:test").contains("/Thing0 "));
}

#[test]
#[ignore = "needs kubectl"]
fn pages_that_never_end_are_refused() {
    let repo = Repo::new();
    let server = scripted(|_| response(200, "", r#"{"metadata": {"continue": "again"}, "items": []}"#));
    use_server(&repo, &format!("http://{server}"));
    repo.fails("crdsmith list cluster:", &["its pages never end"]);
}
