use crate::support::{Background, Repo, crd, eventually, free_port};

#[test]
#[ignore = "needs kubectl"]
fn a_kustomization_is_built_with_its_patches() {
    let repo = Repo::new();
    repo.write("base/ant.yaml", &crd("Ant", "size"));
    repo.write("base/kustomization.yaml", "resources: [ant.yaml]\n");
    let path = "/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/added";
    let patch = format!("[{{op: add, path: {path}, value: {{type: string}}}}]");
    let patches = format!(
        "patches:\n- target: {{kind: CustomResourceDefinition}}\n  patch: |\n    - {}\n",
        &patch[1..patch.len() - 1]
    );
    repo.write("overlay/kustomization.yaml", &format!("resources: [../base]\n{patches}"));
    repo.configure("'kustomize:overlay'");
    repo.ok_in("base", "crdsmith regen");
    assert!(repo.has("Ant", "size") && repo.has("Ant", "added"));

    repo.write("base/kustomization.yaml", "resources: [gone.yaml]\n");
    repo.fails("crdsmith regen", &["kustomize:overlay", "gone.yaml"]);
    repo.fails("crdsmith list kustomize:gone", &["kustomize:gone", "no such"]);
}

#[test]
#[ignore = "needs kubectl and helm"]
fn a_kustomization_can_render_charts_and_read_files_outside_its_folder() {
    let mut repo = Repo::new();
    // kustomize before 5.8 asks for Helm's version with a flag that Helm 4 lacks, and insists on Helm 3.
    repo.wrap_program("helm", r#"case $1 in version) echo v3.19.0;; *) exec "$REAL" "$@";; esac"#);
    repo.write("overlay/charts/zoo/Chart.yaml", "apiVersion: v2\nname: zoo\nversion: 1.0.0\n");
    repo.write("overlay/charts/zoo/values.yaml", "");
    repo.write("overlay/charts/zoo/templates/ant.yaml", &crd("Ant", "for{{ .Capabilities.KubeVersion.Minor }}"));
    repo.write("bee.yaml", &crd("Bee", "size"));
    repo.write("overlay/kustomization.yaml", "resources: [../bee.yaml]\nhelmCharts: [{name: zoo}]\n");
    repo.fails("crdsmith list kustomize:overlay --enable-helm", &["pass `--load-restrictor LoadRestrictionsNone`"]);
    repo.fails("crdsmith list kustomize:overlay --load-restrictor LoadRestrictionsNone", &["pass `--enable-helm`"]);

    let source = "source = 'kustomize:overlay', load-restrictor = 'LoadRestrictionsNone', helm-kube-version = '1.29.0'";
    repo.configure(&format!("{{ {source} }}"));
    repo.fails("crdsmith regen", &["`enable-helm = true`"]);
    repo.configure(&format!("{{ {source}, enable-helm = true }}"));
    repo.ok("crdsmith regen");
    assert!(repo.has("Ant", "for29") && repo.has("Bee", "size"));
}

#[test]
#[ignore = "needs kubectl, etcd, kube-apiserver and openssl"]
fn a_cluster_gives_its_kinds_and_is_pinned() {
    let repo = Repo::new();
    let servers = cluster(&repo);
    let apply = |text: &str| {
        repo.write("../ant.yaml", text);
        repo.ok("kubectl apply --validate=false --filename ../ant.yaml");
    };
    apply(&crd("Ant", "first"));
    repo.configure("'cluster:test#crds'");
    repo.ok("crdsmith regen");
    repo.ok("crdsmith --nodejsPath from-file --nodejsName p ../ant.yaml");
    assert!(repo.has("Ant", "first") && repo.texts("from-file") == repo.texts("sdk/p/nodejs"));
    for format in ["yaml", "json"] {
        repo.write("../got", &repo.ok(&format!("kubectl get crd --output {format}")));
        repo.ok("crdsmith --nodejsPath from-file --nodejsName p ../got --check");
    }

    repo.ok("kubectl label crd ants.ant.example.com changed=yes");
    repo.forget_cache();
    repo.ok("crdsmith regen --check");
    apply(&crd("Ant", "second"));
    repo.forget_cache();
    repo.fails("crdsmith regen", &["cluster:test", "no longer matches its pin"]);
    assert!(repo.ok("crdsmith update").contains("the changes cannot be listed") && repo.has("Ant", "second"));

    repo.configure("'cluster:'");
    let listed = repo.ok("crdsmith list cluster:");
    assert!(["ant.example.com/v1/Ant ", "apps/v1/Deployment ", "core/v1/Secret "].iter().all(|it| listed.contains(it)));
    assert!(!repo.ok("crdsmith regen").contains("warning"));
    assert!(repo.has("Ant", "second") && repo.read("sdk/p/nodejs/types/apps/v1/input.ts").contains(" replicas?:"));
    repo.forget_cache();
    repo.ok("crdsmith regen --check");
    repo.fails("crdsmith list cluster:gone", &["cluster:gone", "context"]);
    drop(servers);
    repo.ok("crdsmith regen --check");
}

/// Makes `test`, the current context, lead to this server.
pub fn use_server(repo: &Repo, url: &str) {
    let config = format!(
        "apiVersion: v1\nkind: Config\ncurrent-context: test\n\
         clusters: [{{name: test, cluster: {{server: '{url}', insecure-skip-tls-verify: true}}}}]\n\
         users: [{{name: test, user: {{token: secret}}}}]\ncontexts: [{{name: test, context: {{cluster: test, user: test}}}}]\n"
    );
    repo.write("../home/.kube/config", &config);
}

/// Starts an API server and its etcd, as the context `test`.
pub fn cluster(repo: &Repo) -> [Background; 2] {
    let [client, peer] = [free_port(), free_port()].map(|port| format!("http://127.0.0.1:{port}"));
    let port = free_port();
    repo.write("../tokens", "secret,admin,admin,system:masters\n");
    repo.ok("openssl genrsa -out ../key 2048");
    let etcd = repo.start(&format!(
        "etcd --data-dir ../etcd --unsafe-no-fsync --listen-client-urls {client} --advertise-client-urls {client} \
         --listen-peer-urls {peer}"
    ));
    let api = repo.start(&format!(
        "kube-apiserver --etcd-servers {client} --bind-address 127.0.0.1 --advertise-address 127.0.0.1 \
         --secure-port {port} --endpoint-reconciler-type none --cert-dir ../certs --token-auth-file ../tokens \
         --service-account-key-file ../key --service-account-signing-key-file ../key --service-account-issuer test \
         --service-cluster-ip-range 192.0.2.0/24"
    ));
    use_server(repo, &format!("https://127.0.0.1:{port}"));
    eventually("the API server's start", || {
        std::thread::sleep(std::time::Duration::from_millis(500));
        repo.run_in("", "kubectl get --raw /readyz").code == 0
    });
    [api, etcd]
}
