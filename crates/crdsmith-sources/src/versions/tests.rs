use std::path::Path;
use std::sync::LazyLock;

use super::Versioned;
use crate::{Request, SourceOptions};

fn request(text: &str) -> Request<'_> {
    static OPTIONS: LazyLock<SourceOptions> = LazyLock::new(SourceOptions::default);
    Request { text: text.as_ref(), base: Path::new(""), options: &OPTIONS }
}

#[test]
fn each_kind_of_source_moves_to_another_version_and_back() {
    // `%` stands for the numbers of the version.
    for (pattern, name) in [
        ("git+https://me:secret@host/shop.git#v%:crds", "git+https://host/shop.git"),
        ("git+git@host:acme/shop.git#api/v%", "git+git@host:acme/shop.git"),
        ("github:acme/shop@v%:crds/a@b", "github:acme/shop"),
        ("helm:github:acme/shop@chart-%:charts/shop", "github:acme/shop"),
        ("helm:git+ssh://git@host/shop#%:chart", "git+ssh://host/shop"),
        ("helm:https://me:secret@host/charts/shop@%", "helm:https://host/charts/shop"),
        ("helm:acme/shop@v%", "helm:acme/shop"),
        ("helm:oci://host:5000/charts/shop@%", "helm:oci://host:5000/charts/shop"),
        ("helm:oci://host:5000/charts/shop:%", "helm:oci://host:5000/charts/shop"),
        ("https://github.com/acme/shop/releases/download/v%/shop-%.yaml", "https://github.com/acme/shop"),
        ("helm:https://github.com/acme/shop/releases/download/api/v%/shop-%.tgz", "https://github.com/acme/shop"),
        ("https://raw.githubusercontent.com/acme/shop/refs/tags/v%/crds/a.yaml", "https://github.com/acme/shop"),
        ("https://github.com/acme/shop/blob/v%/a.yaml#L1", "https://github.com/acme/shop"),
        ("https://gitlab.com/acme/team/shop/-/raw/v%/a.yaml?inline=1.2.0", "https://gitlab.com/acme/team/shop"),
        ("http://10.1.2.0/v1/shop/v%/crds-%.yaml", "http://10.1.2.0/v1/shop/{version}/crds-{version}.yaml"),
        ("helm:https://host/shop-%.tgz", "helm:https://host/shop-{version}.tgz"),
    ] {
        let [old, new] = ["1.2.0", "1.10.0"].map(|numbers| pattern.replace('%', numbers));
        let versioned = Versioned::of(&request(&old)).expect(pattern);
        assert_eq!(versioned.name, name);
        assert_eq!(versioned.with_version(&versioned.written_version().replace("1.2.0", "1.10.0")).unwrap(), new);
        assert_eq!(request(&new).at_version_of_pin(&request(&old).pin_name().unwrap()), Some(old));
    }
}

#[test]
fn a_source_that_leaves_its_version_out_can_be_given_one() {
    for (old, new) in [
        ("git+https://host/shop", "git+https://host/shop#v2"),
        ("git+https://host/shop#:crds", "git+https://host/shop#v2:crds"),
        ("github:acme/shop:crds", "github:acme/shop@v2:crds"),
        ("helm:acme/shop", "helm:acme/shop@v2"),
    ] {
        assert_eq!(Versioned::of(&request(old)).unwrap().with_version("v2").unwrap(), new);
        let pin_name = request(old).pin_name().unwrap();
        assert_eq!(request(&request(new).at_version_of_pin(&pin_name).unwrap()).pin_name(), Some(pin_name));
    }
}

#[test]
fn some_sources_have_no_version() {
    for text in [
        "crds",
        "cluster:prod",
        "https://host/v1/crds.yaml",
        "https://github.com/acme/shop/releases/latest/download/crds.yaml",
        "https://github.com/acme/shop/releases/download/crds.yaml",
        "helm:oci://host/shop@sha256:0123",
    ] {
        assert!(Versioned::of(&request(text)).is_none(), "{text}");
    }
}

#[test]
fn a_version_cannot_change_the_rest_of_the_source() {
    let versioned = Versioned::of(&request("github:acme/shop@v1.0.0:crds")).unwrap();
    for version in ["", "v2:other", "v2\"", "v2\n", "v2#"] {
        assert!(versioned.with_version(version).is_err(), "{version}");
    }
    assert_eq!(request("github:acme/shop@v2").at_version_of_pin("github:acme/mail@v1"), None);
}
