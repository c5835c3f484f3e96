//! What `link` writes into each kind of manifest. `cargo xtask link` shows that the package managers accept it.

use std::fs;

use crate::support::{Repo, crd};

/// The paths and texts of files.
type Files<'a> = &'a [(&'a str, &'a str)];

/// A generated package `shop`, and a project in `app/` with these files.
fn project(language: &str, files: Files<'_>) -> Repo {
    let repo = Repo::new();
    repo.write("crds/widget.yaml", &crd("Widget", "size"));
    repo.write("crdsmith.toml", &format!("[defaults]\n{language} = true\n\n[package.shop]\nsources = [\"crds\"]\n"));
    repo.write("app/Pulumi.yaml", &format!("name: app\nruntime: {language}\n"));
    files.iter().for_each(|(path, text)| repo.write(path, text));
    repo.ok("crdsmith regen");
    repo
}

/// Links twice, checks that the second time writes nothing, and returns what the first time printed.
#[track_caller]
fn link(repo: &Repo) -> String {
    let printed = repo.ok("crdsmith link");
    let files = repo.files();
    assert!(repo.ok("crdsmith link").contains("already depends on"));
    assert_eq!(repo.files(), files);
    repo.ok("crdsmith regen --check");
    printed
}

const PACKAGE_JSON: &str = "{\n\t\"dependencies\": {\n\t\t\"@pulumi/pulumi\": \"3.200.0\",\n\t\t\"zod\": \"4\"\n\t},\n\t\"files\": [\"a\", \"b\"]\n}";

#[test]
fn npm_gets_a_compiled_copy_of_an_sdk_outside_the_project() {
    let repo = project("nodejs", &[("app/package.json", PACKAGE_JSON), ("app/.npmrc", "fund=false")]);
    let printed = link(&repo);
    let expected = PACKAGE_JSON
        .replace("\t\t\"@pulumi/pulumi", "\t\t\"@pulumi/kubernetes\": \"^4.23.0\",\n\t\t\"@pulumi/pulumi")
        .replace("\t\t\"zod", "\t\t\"@pulumi/shop\": \"file:../sdk/shop/nodejs\",\n\t\t\"zod");
    assert_eq!(repo.read("app/package.json"), expected);
    assert_eq!(repo.read("app/.npmrc"), "fund=false\ninstall-links=true\n");
    assert!(repo.read("crdsmith.toml").ends_with("sources = [\"crds\"]\nnodejs = { compiled = true }\n"));
    assert!(repo.path("sdk/shop/nodejs/index.d.ts").exists());
    assert!(printed.contains("run `npm install` in app") && printed.contains("run `npm ci` in app"), "{printed}");
}

#[test]
fn each_node_package_manager_gets_its_own_form() {
    let workspace = ("package.json", r#"{ "workspaces": ["a*"] }"#);
    let not_a_member = ("package.json", r#"{ "workspaces": ["*", "!app"] }"#);
    let cases: [(Files<'_>, &str, &str); 7] = [
        (&[workspace], "file:", "without another install"),
        (&[not_a_member], "file:", "`npm ci` in app"),
        (&[("pnpm-workspace.yaml", "packages: [app]")], "file:", "regen`, run `pnpm install` in this folder"),
        (&[workspace, ("yarn.lock", "")], "link:", "without another install"),
        (&[("app/yarn.lock", "")], "file:", "`yarn install --force` in app"),
        (&[("app/yarn.lock", "\n__metadata:\n")], "file:", "regen`, run `yarn install` in app"),
        (&[("app/bun.lock", "")], "file:", "regen`, run `bun install` in app"),
    ];
    for (files, protocol, advice) in cases {
        let repo = project("nodejs", &[files, &[("app/package.json", PACKAGE_JSON)]].concat());
        let printed = link(&repo);
        assert!(repo.read("app/package.json").contains(&format!("\"{protocol}../sdk/shop/nodejs\"")), "{files:?}");
        assert!(printed.contains(advice), "{files:?}: {printed}");
        assert_eq!(repo.path("app/.npmrc").exists(), advice.contains("npm ci"), "{files:?}");
    }
}

#[test]
fn npm_warns_that_other_folders_become_copies() {
    let package_json = r#"{ "dependencies": { "helpers": "file:../lib" } }"#;
    let repo = project("nodejs", &[("app/package.json", package_json), ("lib/package.json", "{}")]);
    assert!(link(&repo).contains("npm also installs a copy of helpers"));
}

#[test]
fn a_manifest_keeps_its_encoding_and_line_ends() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let repo = project("python", &[]);
    let (before, after) = ("\u{FEFF}pulumi\r\n", "\u{FEFF}pulumi\r\n-e ../sdk/shop/python\r\n");
    for (before, after) in [(before.into(), after.into()), (utf16(before), utf16(after))] {
        fs::write(repo.path("app/requirements.txt"), before).unwrap();
        link(&repo);
        assert_eq!(fs::read(repo.path("app/requirements.txt")).unwrap(), after);
    }
}

#[test]
fn pip_gets_an_editable_install_in_place_of_another_kind() {
    for old in ["Pulumi-Shop>=1", "../sdk/shop/python/  # ours"] {
        let repo = project("python", &[("app/requirements.txt", &format!("{old}\npulumi-shopping\n"))]);
        link(&repo);
        assert_eq!(repo.read("app/requirements.txt"), "-e ../sdk/shop/python\npulumi-shopping\n");
    }
}

#[test]
fn uv_and_poetry_keep_the_layout_of_pyproject() {
    let before = "[project]\ndependencies = [\n  \"pulumi\",  # the runtime\n]\n";
    let listed = before.replace("\n]", "\n  \"pulumi-shop\",\n]");
    for (lock, table, switch) in [("uv", "uv.sources", "editable"), ("poetry", "poetry.dependencies", "develop")] {
        let repo = project("python", &[("app/pyproject.toml", before), (&format!("app/{lock}.lock"), "")]);
        link(&repo);
        let source = format!("pulumi-shop = {{ path = \"../sdk/shop/python\", {switch} = true }}");
        assert_eq!(repo.read("app/pyproject.toml"), format!("{listed}\n[tool.{table}]\n{source}\n"));
    }
}

#[test]
fn go_replaces_a_module_and_follows_it_when_it_moves() {
    let repo = project("go", &[("app/go.mod", "module example.com/app\n")]);
    link(&repo);
    let expected = "module example.com/app\n\nrequire shop v0.0.0\n\nreplace shop => ../sdk/shop/go\n";
    assert_eq!(repo.read("app/go.mod"), expected);

    repo.write("app/go.mod", "module example.com/app\nrequire (\n\tshop v0.0.0\n)\nreplace (\n\tshop => ../old\n)\n");
    link(&repo);
    assert!(repo.read("app/go.mod").ends_with("v0.0.0\n)\nreplace (\n\tshop => ../sdk/shop/go\n)\n"));
}

#[test]
fn a_go_sdk_inside_the_programs_module_needs_no_edit() {
    let repo = project("go", &[("go.mod", "module example.com/all\n")]);
    let files = repo.files();
    assert!(repo.ok("crdsmith link").contains("already depends on example.com/all/sdk/shop/go"));
    assert_eq!(repo.files(), files);
}

#[test]
fn dotnet_gets_a_project_reference() {
    let repo = project("dotnet", &[("app/App.csproj", "<Project>\n\n    <PropertyGroup />\n\n</Project>\n")]);
    link(&repo);
    let reference = "<ProjectReference Include=\"../sdk/shop/dotnet/Pulumi.Shop.csproj\" />";
    let expected = format!(
        "<Project>\n\n    <PropertyGroup />\n    <ItemGroup>\n        {reference}\n    </ItemGroup>\n\n</Project>\n"
    );
    assert_eq!(repo.read("app/App.csproj"), expected);
}

#[test]
fn maven_adds_the_sources_and_only_the_libraries_that_are_missing() {
    let dependency = |artifact: &str| {
        format!(
            "<dependencies><dependency><groupId>com.pulumi</groupId><artifactId>{artifact}</artifactId></dependency></dependencies>"
        )
    };
    let (inherited, managed) = (dependency("pulumi"), dependency("kubernetes"));
    let parent = format!("<project>{inherited}<dependencyManagement>{managed}</dependencyManagement></project>");
    let repo = project(
        "java",
        &[("pom.xml", &parent), ("app/pom.xml", "<project>\n  <parent/>\n  <dependencies/>\n</project>")],
    );
    link(&repo);
    let pom = repo.read("app/pom.xml");
    assert!(pom.contains("<source>../sdk/shop/java/src/main/java</source>"), "{pom}");
    assert!(pom.contains("      <artifactId>kubernetes</artifactId>\n    </dependency>"), "{pom}");
    assert!(pom.contains("jsr305") && !pom.contains("<artifactId>pulumi<"), "{pom}");
}

#[test]
fn only_the_named_projects_are_linked() {
    let repo =
        project("python", &[("other/Pulumi.yaml", "runtime: python\nmain: src/\n"), ("other/src/__main__.py", "")]);
    repo.ok_in("other", "crdsmith link .");
    assert_eq!(repo.read("other/src/requirements.txt"), "-e ../../sdk/shop/python\n");
    assert!(!repo.path("app/requirements.txt").exists());
}

#[test]
fn a_broken_project_does_not_stop_the_others() {
    let repo = project("python", &[("a/Pulumi.yaml", "runtime: python"), ("a/pyproject.toml", "[project")]);
    let ran = repo.run_in("", "crdsmith link");
    assert!(ran.code == 1 && ran.text.contains("invalid-project-file"), "{ran:?}");
    assert!(repo.path("app/requirements.txt").exists());
}

#[test]
fn what_cannot_be_linked_is_explained_and_left_alone() {
    let repo = project("nodejs", &[("jobs/Pulumi.yaml", "runtime: python")]);
    repo.fails("crdsmith link crds", &["no-project"]);
    repo.fails("crdsmith link jobs", &["no-sdk-for-project"]);
    repo.fails("crdsmith link app", &["cannot-link", "no package.json"]);
    repo.write("app/package.json", "{ \"name\": ");
    repo.fails("crdsmith link app", &["invalid-project-file", "app/package.json"]);
    repo.write("app/package.json", "{}");
    repo.write("crdsmith.toml", "[package.shop]\nsources = [\"crds\"]\nnodejs.compiled = false\n");
    repo.fails("crdsmith link app", &["needs `nodejs.compiled = true`"]);
    fs::remove_dir_all(repo.path("sdk")).unwrap();
    repo.fails("crdsmith link app", &["sdk-not-generated", "crdsmith regen"]);
}
