//! What a run says and does when the system, or its input, keeps it from writing everything.

use crate::support::{Repo, crd};

#[test]
#[cfg(target_os = "linux")]
fn lost_standard_output_fails_the_run_and_a_closed_pipe_does_not() {
    let repo = Repo::new();
    repo.write("ant.yaml", &crd("Ant", "size"));
    for line in ["config-schema", "--help", "list ant.yaml", "-n ant.yaml --format json", "-n --watch ant.yaml"] {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        let output = repo.command("crdsmith", "").args(line.split(' ')).stdout(full).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && said.contains("standard output cannot be"), "{line}: {output:?}");
    }
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert!(repo.command("crdsmith", "").arg("config-schema").stdout(writer).status().unwrap().success());
}

#[test]
#[ignore = "needs bash"]
fn a_run_may_have_more_outputs_than_file_descriptors() {
    let repo = Repo::new();
    repo.write("ant.yaml", &crd("Ant", "size"));
    let packages = (0..140).map(|number| format!("[package.p{number}]\nsources = ['ant.yaml']\ngo = true\n"));
    repo.write("crdsmith.toml", &packages.collect::<String>());
    let script = "ulimit -n 128 && \"$0\" regen --jobs 2 && \"$0\" regen --check --jobs 2";
    let output = repo.command("bash", "").args(["-c", script, env!("CARGO_BIN_EXE_crdsmith")]).output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

#[test]
fn a_run_that_skipped_input_never_says_up_to_date() {
    let repo = Repo::new();
    repo.write("crds/ant.yaml", &crd("Ant", "size"));
    repo.write("crds/bee.yaml", &crd("Bee", "size"));
    repo.ok("crdsmith --schema-path schema.json crds");
    repo.write("crds/bee.yaml", &(crd("Bee", "size") + "  a: ["));
    for check in ["", "--check"] {
        let line = format!("crdsmith --schema-path schema.json crds --keep-going {check}");
        assert!(!repo.fails(&line, &["schema is left as it was", "Incomplete"]).contains("Up to date"));
    }
}

#[test]
#[ignore = "needs helm"]
fn a_chart_that_is_read_in_part_does_not_shrink_the_schema() {
    let repo = Repo::new();
    let line = "crdsmith --schema-path schema.json helm:zoo";
    repo.chart("zoo", "1.0.0", "size");
    repo.write("zoo/templates/bee.yaml", &crd("Bee", "{{ \"size\" }}"));
    repo.ok(line);
    repo.write("zoo/templates/map.yaml", "name: {{ required \"name it\" .Values.name }}\n");
    repo.fails(line, &["the schema would lose kubernetes:bee.example.com/v1:Bee", "read only in part"]);

    std::fs::remove_file(repo.path("schema.json")).unwrap();
    repo.ok(line);
    repo.chart("zoo", "1.0.0", "legs");
    repo.ok(line);
    assert!(repo.read("schema.json").contains("legs"));
}
